#include "rows/run/scan.h"

#include "rows/run/pipeline.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_CHUNK = 512 * 1024, /* its output stays in the second-level cache */
    SMALLEST_CHUNK = 64 * 1024,
    SETTLING_CHUNK = 4 * 1024,
    BYTES_IN_WORK = 4 * 1024 * 1024, /* among all threads, so that more cores need no more memory */
    RELEASE_BYTES = 4 * 1024 * 1024  /* releasing pages interrupts every thread */
};

/* Taking and committing can run at the same time, so each has its own fields. */
typedef struct scan {
    const scan_job *job;
    scan_options options;
    const scan_listener *listener;
    bool only_settling;
    uint64_t start; /* the lines that start from here to the chunker's end are ours */
    atomic_bool settled;
    _Atomic uint64_t committed_offset;

    /* The taking side. */
    chunker chunker;
    uint64_t lines_taken, released;
    failure take_failure;

    /* The committing side. */
    uint64_t lines_done;
    bool counted_to_start; /* whether `lines_done` has the lines of earlier shards */
    uint64_t faults_told;
    row_totals *totals;
    failure commit_failure;
} scan;

static take_result take_chunk(void *context, void *slot, bool may_wait) {
    scan *s = context;
    chunk_work *work = slot;
    chunk *text = &work->rest;
    const cut_result cut = cut_chunk(&s->chunker, may_wait, text, &s->take_failure);
    if (cut != CUT_MADE) {
        return cut == CUT_WOULD_WAIT ? TAKE_WOULD_WAIT : TAKE_ENDED;
    }
    work->first_line = s->lines_taken + 1;
    if (s->job->numbered) {
        if (!load_chunk(&s->chunker, text, &s->take_failure)) {
            return TAKE_ENDED;
        }
        s->lines_taken += s->job->row_bytes != 0 ? text->length / s->job->row_bytes
                                                 : count_lines(text->text, text->length);
    }
    /* The chunk that follows a committed one looks one byte back. */
    const uint64_t done = s->committed_offset;
    work->release_from = s->released;
    work->release_to = s->released = done > 0 ? (done - 1) / RELEASE_BYTES * RELEASE_BYTES : 0;
    return TAKE_DONE;
}

static bool reject_line(chunk_work *work, const line *text, located_fault *bad) {
    const scan *s = work->scan;
    if (work->totals.invalid++ < MAX_FAULTS_TOLD) {
        if (bad->column == 0) {
            locate_fault(bad, text->text, text->length, 0);
        }
        bad->line += work->lines; /* within the chunk; its commit adds the lines before */
        buffer_add_bytes(&work->faults, bad, sizeof *bad);
    }
    if (s->options.on_error == ON_ERROR_MARK && s->job->mark != NULL) {
        s->job->mark(s->job->context, work, text, &bad->fault);
    }
    return s->options.on_error != ON_ERROR_STOP;
}

bool answer_next_line(chunk_work *work) {
    const scan_job *job = work->scan->job;
    chunk *rest = &work->rest;
    line text = job->row_bytes != 0
                    ? (line){.text = rest->text, .length = job->row_bytes, .whole = job->row_bytes}
                    : first_line_of(rest->text, rest->length);
    text.number = work->first_line + work->lines;
    text.offset = rest->offset;
    advance_chunk(rest, text.whole);

    located_fault bad;
    bad.column = 0;
    line_outcome outcome = LINE_BAD;
    if (text.length > MAX_LINE_BYTES) {
        hr_refuse(&bad.fault, HR_ERROR_SYNTAX, 0, "the line is longer than 64 KiB");
    } else {
        outcome = job->answer(job->context, work, &text, &bad);
    }
    if (outcome == LINE_BLANK && job->blank_is_bad) {
        hr_refuse(&bad.fault, HR_ERROR_COUNT, 0, "no cards on this line");
        outcome = LINE_BAD;
    }
    const bool goes_on = outcome != LINE_BAD || reject_line(work, &text, &bad);
    work->lines++;
    return goes_on;
}

static void answer_chunk(const scan *s, chunk_work *work) {
    const scan_job *job = s->job;
    work->scan = s;
    work->is_answered = true;
    work->lines = work->output.length = work->faults.length = 0;
    work->totals = (row_totals){0};
    if (work->state == NULL) {
        work->state = calloc(1, job->state_size + 1);
    }
    if (work->state != NULL && load_chunk(&s->chunker, &work->rest, &work->why)) {
        while (work->rest.length > 0 &&
               (job->answer_some != NULL ? job->answer_some(job->context, work)
                                         : answer_next_line(work))) {
        }
    }
    if (work->state == NULL || work->output.failed || work->faults.failed) {
        fail_system(&work->why, "cannot go on", ENOMEM);
    }
}

static void work_on_chunk(void *context, void *slot) {
    const scan *s = context;
    chunk_work *work = slot;
    source_release(s->chunker.input, work->release_from, work->release_to);
    work->is_answered = false;
    if (s->settled) {
        answer_chunk(s, work);
    }
}

/* A shard's earlier lines are counted only when a number has to be shown. */
static bool count_to_start(scan *s) {
    const bool was_counted = s->counted_to_start;
    s->counted_to_start = true;
    return was_counted ||
           count_lines_before(&s->chunker, s->start, &s->lines_done, &s->commit_failure);
}

static bool tell_faults(scan *s, const chunk_work *work) {
    for (size_t at = 0; at < work->faults.length && s->faults_told < MAX_FAULTS_TOLD;
         at += sizeof(located_fault), s->faults_told++) {
        if (!count_to_start(s)) {
            return false;
        }
        located_fault what;
        memcpy(&what, work->faults.bytes + at, sizeof what);
        what.line += s->lines_done + 1;
        if (s->options.on_error == ON_ERROR_STOP) {
            s->commit_failure = (failure){.kind = FAILURE_DATA, .what = what};
            return false;
        }
        if (s->listener->fault != NULL) {
            s->listener->fault(s->listener->context, &what);
        }
    }
    return true;
}

static void add_totals(row_totals *all, const row_totals *part, on_error policy) {
    all->invalid += policy != ON_ERROR_STOP ? part->invalid : 0;
    all->scored += part->scored;
    all->in_batches += part->in_batches;
    all->shared += part->shared;
    for (size_t i = 0; i < HR_COUNT_OF(all->outcomes); i++) {
        all->outcomes[i] += part->outcomes[i];
    }
}

static bool was_cancelled(scan *s) {
    return fail_input(&s->commit_failure, FAILURE_CANCELLED, HR_HINT_NONE, "cancelled");
}

static bool commit_chunk(void *context, void *slot) {
    scan *s = context;
    chunk_work *work = slot;
    const scan_listener *listener = s->listener;
    const source *input = s->chunker.input;
    if (!work->is_answered) {
        answer_chunk(s, work);
        s->settled = *s->job->settled;
    }
    s->commit_failure = work->why;
    if (work->why.kind != FAILURE_NONE ||
        (work->totals.invalid > 0 && !source_is_whole(input, &s->commit_failure))) {
        return false;
    }
    if (s->only_settling) {
        return !s->settled;
    }
    add_totals(s->totals, &work->totals, s->options.on_error);
    if (work->output.length > 0 && listener->write != NULL &&
        !listener->write(listener->context, work->output.bytes, work->output.length)) {
        return was_cancelled(s);
    }
    if (!tell_faults(s, work)) {
        return false;
    }
    s->lines_done += work->lines;
    s->committed_offset = work->rest.to;
    return listener->progress == NULL ||
           listener->progress(listener->context, work->rest.to - s->start,
                              input->is_stream ? 0 : s->chunker.end - s->start) ||
           was_cancelled(s);
}

static void free_chunk(void *slot) {
    chunk_work *work = slot;
    buffer_free(&work->rest.storage);
    buffer_free(&work->output);
    buffer_free(&work->faults);
    free(work->state);
}

static bool run_scan(scan *s, failure *why) {
    const pipeline_steps steps = {
        s, sizeof(chunk_work), take_chunk, work_on_chunk, commit_chunk, free_chunk};
    const int cause = run_pipeline(&steps, s->options.threads);
    if (cause != 0) {
        return fail_system(why, "cannot start the threads", cause);
    }
    *why = s->commit_failure.kind != FAILURE_NONE ? s->commit_failure : s->take_failure;
    return why->kind == FAILURE_NONE && source_is_whole(s->chunker.input, why);
}

static size_t choose_chunk_bytes(const scan_job *job, const scan_options *options) {
    const size_t share = BYTES_IN_WORK / (options->threads > 0 ? options->threads : 1);
    /* Numbered output is many times its input. */
    const size_t usual = job->numbered || share < SMALLEST_CHUNK ? SMALLEST_CHUNK
                         : share < LARGEST_CHUNK                 ? share
                                                                 : LARGEST_CHUNK;
    const size_t wanted = options->chunk_bytes != 0 ? options->chunk_bytes : usual;
    return job->largest_chunk != 0 && job->largest_chunk < wanted ? job->largest_chunk : wanted;
}

static scan start_scan(source *input, const scan_job *job, const scan_options *options) {
    const uint64_t end = job->row_bytes != 0 ? input->position + job->row_count * job->row_bytes
                         : input->is_stream  ? UINT64_MAX
                                             : input->size;
    return (scan){.job = job,
                  .options = *options,
                  .start = input->position,
                  .settled = job->settled == NULL || *job->settled,
                  .chunker = {.input = input,
                              .chunk_bytes = choose_chunk_bytes(job, options),
                              .row_bytes = job->row_bytes,
                              .longest_line = MAX_LINE_BYTES,
                              .first_line = input->position,
                              .end = end},
                  .lines_done = input->lines};
}

/* Where the shard with so many before it starts, if `span` bytes are shared out. */
static uint64_t shard_start(const scan *s, uint64_t span, uint64_t before) {
    const uint64_t shards = s->options.shards;
    const size_t row_bytes = s->job->row_bytes;
    const uint64_t units = row_bytes != 0 ? s->job->row_count : span;
    const uint64_t share = units / shards * before + units % shards * before / shards;
    const uint64_t first = s->chunker.first_line;
    const uint64_t offset = row_bytes != 0 ? first + share * row_bytes : share;
    return before == shards || offset > s->chunker.end ? s->chunker.end
           : offset < first                            ? first
                                                       : offset;
}

static bool narrow_to_shard(scan *s, failure *why) {
    source *input = s->chunker.input;
    /* A file that is a stream is UTF-16, and its offsets count the text after conversion. */
    const uint64_t span = input->size / (input->is_stream ? 2 : 1);
    size_t waiting = 0;
    if (input->is_stream && input->size == 0) {
        return source_peek(input, 1, &waiting, why) != NULL &&
               ((waiting == 0 && input->position == 0) ||
                fail_input(why, FAILURE_USAGE, HR_HINT_WHOLE_INPUT, "a pipe cannot be divided"));
    }
    if (input->is_stream && !source_make_seekable(input, why)) {
        return false;
    }
    const scan_options unheard = {.on_error = ON_ERROR_SKIP, .chunk_bytes = SETTLING_CHUNK};
    scan settling = start_scan(input, s->job, &unheard);
    settling.only_settling = true;
    s->chunker.end = settling.chunker.end;
    if (!s->settled && !run_scan(&settling, why)) {
        return false;
    }
    input->position = s->start = shard_start(s, span, s->options.shard - 1);
    s->chunker.end = shard_start(s, span, s->options.shard);
    return true;
}

bool scan_source(source *input, const scan_job *job, const scan_options *options,
                 const scan_listener *listener, row_totals *totals, failure *why) {
    scan s = start_scan(input, job, options);
    s.listener = listener;
    s.totals = totals;
    if (options->shards > 1 && !narrow_to_shard(&s, why)) {
        return false;
    }
    if (job->numbered && !count_to_start(&s)) {
        *why = s.commit_failure;
        return false;
    }
    s.lines_taken = s.lines_done;
    return run_scan(&s, why);
}
