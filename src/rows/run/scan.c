#include "rows/run/scan.h"

#include "rows/read/ignored.h"
#include "rows/run/chunk_work.h"
#include "rows/run/pipeline.h"
#include "rows/source/quotes.h"
#include "rows/source/shards.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LARGEST_CHUNK = 512 * 1024, /* its output stays in the second-level cache */
    SMALLEST_CHUNK = 64 * 1024,
    CHUNK_OF_SLOW_ROWS = 4 * 1024,
    DRY_RUN_CHUNK = 4 * 1024,
    BYTES_IN_WORK = 4 * 1024 * 1024, /* among all threads, so that more cores need no more memory */
    RELEASE_BYTES = 4 * 1024 * 1024  /* releasing pages interrupts every thread */
};

/* Taking and committing can run at the same time, so each has its own fields. */
typedef struct {
    const scan_job *job;
    scan_options options;
    const scan_listener *listener;
    bool is_dry_run;
    uint64_t start; /* the lines that start from here to the chunker's end are ours */
    atomic_bool is_shape_fixed;
    _Atomic uint64_t committed_offset;

    /* The taking side. */
    chunker chunker;
    uint64_t lines_taken, released;
    failure take_failure;

    /* The committing side. */
    uint64_t lines_done;
    bool counted_to_start; /* whether `lines_done` has the lines of earlier shards */
    uint64_t faults_told;
    buffer ignored;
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
    answer_chunk(s->job, s->options.on_error, work);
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
            answer_chunk(s->job, s->options.on_error, work);
        }
        buffer_add_bytes(&s->open_line, work->rest.text,
                         work->ends_in_quotes ? work->rest.length : 0);
    }
    if (!s->is_shape_fixed) {
        s->is_shape_fixed = *s->job->is_shape_fixed;
    }
    return s->open_line.failed ? fail_no_memory(&work->why) : work->why.kind != FAILURE_SYSTEM;
}

static void work_on_chunk(void *context, void *slot) {
    const scan *s = context;
    chunk_work *work = slot;
    source_release(s->chunker.input, work->release_from, work->release_to);
    work->is_answered = false;
    if (load_chunk(&s->chunker, &work->whole, &work->why) && s->is_shape_fixed) {
        answer_chunk(s->job, s->options.on_error, work);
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

static void tell_ignored(scan *s, const chunk_work *work) {
    const table_column *column = NULL;
    for (size_t i = 0; (column = ignored_at(&work->ignored, i)) != NULL; i++) {
        if (list_as_ignored(&s->ignored, column->at, column->name, column->cards) &&
            !s->ignored.failed && s->listener->ignored != NULL) {
            s->listener->ignored(s->listener->context, s->job->plan, ignored_at(&s->ignored, 0),
                                 s->ignored.length / sizeof *column);
        }
    }
}

static void add_totals(row_totals *all, const row_totals *part, on_error policy) {
    all->invalid += policy != ON_ERROR_STOP ? part->invalid : 0;
    all->scored += part->scored;
    all->in_batches += part->in_batches;
    all->shared += part->shared;
    all->possible_boards += part->possible_boards;
    all->unfinished_boards += part->unfinished_boards;
    all->comments_with_cards += part->comments_with_cards;
    for (size_t i = 0; i < HR_COUNT_OF(all->outcomes); i++) {
        all->outcomes[i] += part->outcomes[i];
    }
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
    if (s->is_dry_run) {
        return !s->is_shape_fixed && work->why.kind == FAILURE_NONE;
    }
    add_totals(s->totals, &work->totals, s->options.on_error);
    if (work->output.length > 0 && listener->write != NULL &&
        !listener->write(listener->context, work->output.bytes, work->output.length)) {
        return fail_cancelled(&s->commit_failure);
    }
    tell_ignored(s, work);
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
           fail_cancelled(&s->commit_failure);
}

static bool run_scan(scan *s, failure *why) {
    const pipeline_steps steps = {
        s, sizeof(chunk_work), take_chunk, work_on_chunk, commit_chunk, free_chunk_work};
    const int cause = run_pipeline(&steps, s->options.threads);
    *why = s->commit_failure.kind != FAILURE_NONE ? s->commit_failure : s->take_failure;
    if (cause != 0) {
        fail_system(why, "cannot start the threads", cause);
    } else if (why->kind == FAILURE_NONE && s->open_line.length > 0 && !s->is_dry_run) {
        size_t open_quote = 0;
        const line text = first_table_line(s->open_line.bytes, s->open_line.length,
                                           delimiter_of(s->job), &open_quote);
        if (count_to_start(s)) {
            fail_open_quote(&s->commit_failure, &text, open_quote, s->lines_done + 1);
        }
        *why = s->commit_failure;
    }
    buffer_free(&s->open_line);
    buffer_free(&s->ignored);
    return why->kind == FAILURE_NONE && source_is_whole(s->chunker.input, why);
}

static size_t choose_chunk_bytes(const scan_job *job, const scan_options *options) {
    const size_t share = BYTES_IN_WORK / (options->threads > 0 ? options->threads : 1);
    /* Numbered output is many times its input. */
    const size_t usual = job->numbered || share < SMALLEST_CHUNK ? SMALLEST_CHUNK
                         : share < LARGEST_CHUNK                 ? share
                                                                 : LARGEST_CHUNK;
    const size_t wanted = options->chunk_bytes != 0 ? options->chunk_bytes
                          : job->has_slow_rows      ? CHUNK_OF_SLOW_ROWS
                                                    : usual;
    return job->largest_chunk != 0 && job->largest_chunk < wanted ? job->largest_chunk : wanted;
}

static uint64_t end_of_input(const source *input, const scan_job *job) {
    return job->row_bytes != 0 ? input->position + job->row_count * job->row_bytes
           : input->is_stream  ? UINT64_MAX
                               : input->size;
}

static scan start_scan(source *input, const scan_job *job, const scan_options *options) {
    return (scan){.job = job,
                  .options = *options,
                  .start = input->position,
                  .is_shape_fixed = job->is_shape_fixed == NULL || *job->is_shape_fixed,
                  .chunker = {.input = input,
                              .chunk_bytes = choose_chunk_bytes(job, options),
                              .row_bytes = job->row_bytes,
                              .longest_line = longest_line_of(job),
                              .keeps_line_ends = is_table(job),
                              .starts_small = job->has_slow_rows,
                              .first_line = input->position,
                              .end = end_of_input(input, job)},
                  .lines_done = input->lines};
}

/* A dry run over the first lines, to infer the shape of a row. */
static bool infer_shape(source *input, const scan_job *job, failure *why) {
    const scan_options quietly = {.on_error = ON_ERROR_SKIP, .chunk_bytes = DRY_RUN_CHUNK};
    scan dry_run = start_scan(input, job, &quietly);
    dry_run.is_dry_run = true;
    return dry_run.is_shape_fixed || run_scan(&dry_run, why);
}

static bool narrow_to_shard(scan *s, failure *why) {
    source *input = s->chunker.input;
    shard_choice wanted = {s->options.shard, s->options.shards, delimiter_of(s->job), 0};
    if (!make_divisible(input, &wanted.span, why)) {
        return false;
    }
    if (input->is_stream) { /* and so is empty */
        return true;
    }
    s->chunker.end = end_of_input(input, s->job);
    if (!infer_shape(input, s->job, why) || !cut_to_shard(&s->chunker, &wanted, why)) {
        return false;
    }
    s->start = input->position;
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
