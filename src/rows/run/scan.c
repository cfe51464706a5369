#include "rows/run/scan.h"

#include "rows/run/pipeline.h"
#include "rows/source/quotes.h"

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
    buffer open_line; /* the start of a line whose quotes go on in the next chunk */
    row_totals *totals;
    failure commit_failure;
} scan;

static take_result take_chunk(void *context, void *slot, bool may_wait) {
    scan *s = context;
    chunk_work *work = slot;
    chunk *text = &work->whole;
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

static line_outcome answer_line(const scan_job *job, chunk_work *work, const line *text,
                                located_fault *bad) {
    if (text->length > work->scan->chunker.longest_line) {
        hr_refuse(&bad->fault, HR_ERROR_SYNTAX, 0, "the line is longer than %s",
                  job->is_table ? "1 MiB" : "64 KiB");
        if (job->copies_lines) {
            fail_in_text(&work->why, &bad->fault, text->text, text->length, work->lines);
        }
        return LINE_BAD;
    }
    const line_outcome outcome = job->answer(job->context, work, text, bad);
    if (outcome == LINE_BLANK && job->blank_is_bad) {
        hr_refuse(&bad->fault, HR_ERROR_COUNT, 0, "no cards on this line");
        return LINE_BAD;
    }
    return outcome;
}

bool answer_next_line(chunk_work *work) {
    const scan_job *job = work->scan->job;
    chunk *rest = &work->rest;
    size_t open_quote = NOWHERE;
    line text = job->row_bytes != 0
                    ? (line){.text = rest->text, .length = job->row_bytes, .whole = job->row_bytes}
                    : first_table_line(rest->text, rest->length, job->delimiter, &open_quote);
    if (open_quote != NOWHERE) {
        work->ends_in_quotes = text.length <= MAX_TABLE_LINE_BYTES;
        return !work->ends_in_quotes && fail_open_quote(&work->why, &text, open_quote, work->lines);
    }
    text.number = work->first_line + work->lines;
    text.offset = rest->offset;
    advance_chunk(rest, text.whole);

    located_fault bad;
    bad.column = 0;
    const bool goes_on = answer_line(job, work, &text, &bad) != LINE_BAD ||
                         (work->why.kind == FAILURE_NONE && reject_line(work, &text, &bad));
    work->lines += job->delimiter != 0 ? count_lines(text.text, text.whole) : 1;
    return goes_on;
}

/* Answers `work->whole`. */
static void answer_chunk(const scan *s, chunk_work *work) {
    const scan_job *job = s->job;
    work->scan = s;
    work->is_answered = true;
    work->ends_in_quotes = false;
    work->why.kind = FAILURE_NONE;
    work->lines = work->output.length = work->faults.length = 0;
    work->totals = (row_totals){0};
    work->rest = work->whole;
    if (work->state == NULL) {
        work->state = calloc(1, job->state_size + 1);
    }
    while (work->state != NULL && work->rest.length > 0 &&
           (job->answer_some != NULL ? job->answer_some(job->context, work)
                                     : answer_next_line(work))) {
    }
    if (work->state == NULL || work->output.failed || work->faults.failed) {
        fail_system(&work->why, "cannot go on", ENOMEM);
    }
}

/* A worker guesses that its chunk starts outside quotes. If it does not, it is answered again, from
 * the start of the line that is open. */
static void answer_with_open_line(scan *s, chunk_work *work) {
    buffer *text = &s->open_line;
    const chunk own = work->whole;
    const size_t carried = text->length;
    buffer_add_bytes(text, own.text, own.length);
    work->whole.text = text->bytes;
    work->whole.length = text->failed ? 0 : text->length;
    work->whole.offset -= carried;
    work->first_line = s->lines_done + 1;
    answer_chunk(s, work);
    buffer_drop_front(text, text->length - (work->ends_in_quotes ? work->rest.length : 0));
}

static bool finish_chunk(scan *s, chunk_work *work) {
    if (work->whole.text == NULL) {
        return false;
    }
    if (s->open_line.length > 0) {
        answer_with_open_line(s, work);
    } else {
        if (!work->is_answered) {
            answer_chunk(s, work);
        }
        buffer_add_bytes(&s->open_line, work->rest.text,
                         work->ends_in_quotes ? work->rest.length : 0);
    }
    if (!s->settled) {
        s->settled = *s->job->settled;
    }
    return s->open_line.failed ? fail_system(&work->why, "cannot go on", ENOMEM)
                               : work->why.kind != FAILURE_SYSTEM;
}

static void work_on_chunk(void *context, void *slot) {
    const scan *s = context;
    chunk_work *work = slot;
    source_release(s->chunker.input, work->release_from, work->release_to);
    work->is_answered = false;
    if (load_chunk(&s->chunker, &work->whole, &work->why) && s->settled) {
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
    all->possible_boards += part->possible_boards;
    all->comments_with_cards += part->comments_with_cards;
    for (size_t i = 0; i < HR_COUNT_OF(all->outcomes); i++) {
        all->outcomes[i] += part->outcomes[i];
    }
}

static bool was_cancelled(scan *s) {
    return fail_input(&s->commit_failure, FAILURE_CANCELLED, HR_HINT_NONE, "cancelled");
}

static bool fail_in_chunk(scan *s, const failure *why) {
    s->commit_failure = *why;
    s->commit_failure.what.line += s->lines_done + 1;
    return false;
}

static bool commit_chunk(void *context, void *slot) {
    scan *s = context;
    chunk_work *work = slot;
    const scan_listener *listener = s->listener;
    const source *input = s->chunker.input;
    if (!finish_chunk(s, work)) {
        s->commit_failure = work->why;
        return false;
    }
    if (work->totals.invalid > 0 && !source_is_whole(input, &s->commit_failure)) {
        return false;
    }
    if (s->only_settling) {
        return !s->settled && work->why.kind == FAILURE_NONE;
    }
    add_totals(s->totals, &work->totals, s->options.on_error);
    if (work->output.length > 0 && listener->write != NULL &&
        !listener->write(listener->context, work->output.bytes, work->output.length)) {
        return was_cancelled(s);
    }
    if (!tell_faults(s, work)) {
        return false;
    }
    if (work->why.kind != FAILURE_NONE) {
        return count_to_start(s) && fail_in_chunk(s, &work->why);
    }
    s->lines_done += work->lines;
    s->committed_offset = work->whole.to;
    return listener->progress == NULL ||
           listener->progress(listener->context, work->whole.to - s->start,
                              input->is_stream ? 0 : s->chunker.end - s->start) ||
           was_cancelled(s);
}

static void free_chunk(void *slot) {
    chunk_work *work = slot;
    buffer_free(&work->whole.storage);
    buffer_free(&work->output);
    buffer_free(&work->faults);
    free(work->state);
}

static bool run_scan(scan *s, failure *why) {
    const pipeline_steps steps = {
        s, sizeof(chunk_work), take_chunk, work_on_chunk, commit_chunk, free_chunk};
    const int cause = run_pipeline(&steps, s->options.threads);
    *why = s->commit_failure.kind != FAILURE_NONE ? s->commit_failure : s->take_failure;
    if (cause != 0) {
        fail_system(why, "cannot start the threads", cause);
    } else if (why->kind == FAILURE_NONE && s->open_line.length > 0 && !s->only_settling) {
        size_t open_quote = 0;
        const line text = first_table_line(s->open_line.bytes, s->open_line.length,
                                           s->job->delimiter, &open_quote);
        if (count_to_start(s)) {
            fail_open_quote(&s->commit_failure, &text, open_quote, s->lines_done + 1);
        }
        *why = s->commit_failure;
    }
    buffer_free(&s->open_line);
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
                              .longest_line = job->is_table ? MAX_TABLE_LINE_BYTES : MAX_LINE_BYTES,
                              .keeps_line_ends = job->is_table,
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
                fail_input(why, FAILURE_USAGE,
                           input->unpacker.program != NULL ? HR_HINT_UNDIVIDED
                                                           : HR_HINT_WHOLE_INPUT,
                           "%s cannot be divided",
                           input->unpacker.program != NULL ? "a compressed file" : "a pipe"));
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
    uint64_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = shard_start(s, span, s->options.shard - 1 + i);
        if (s->job->delimiter != 0 && ends[i] < s->chunker.end &&
            !leave_quotes(input, s->chunker.first_line, s->job->delimiter, &ends[i], why)) {
            return false;
        }
    }
    input->position = s->start = ends[0];
    s->chunker.end = ends[1];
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
