#include "run/scan.h"

#include "run/chunk.h"
#include "run/pipeline.h"
#include "run/top.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 512 * 1024,         /* its output stays in the second-level cache */
    NUMBERED_CHUNK_BYTES = 64 * 1024, /* numbered output is many times its input */
    RELEASE_BYTES = 4 * 1024 * 1024 /* releasing pages interrupts every thread, so not too often */
};

typedef struct {
    source *input;
    const scan_job *job;
    const scan_options *options;
    const scan_listener *listener;
    uint64_t shard_from, shard_to; /* the lines that start in this range are ours */

    /* The taking side. */
    cutter cutter;
    top_reader top;
    uint64_t lines_cut; /* how many came before the next chunk, where that is known */
    bool lines_are_cut; /* false after a jump to the shard, until they are counted */
    uint64_t released;
    failure take_failure;

    /* The committing side. */
    uint64_t lines_before; /* the first chunk */
    bool any_committed, lines_before_known;
    uint64_t first_offset, lines_done, invalid;
    _Atomic uint64_t committed_offset;
    failure commit_failure;
} scan;

static uint64_t units_in(const scan *s, const char *text, size_t length) {
    if (s->job->record_bytes != 0) {
        return length / s->job->record_bytes;
    }
    const bool unfinished = length > 0 && whole_lines_length(text + length - 1, 1) == 0;
    return count_line_ends(text, length) + unfinished;
}

static bool count_units_before(const scan *s, uint64_t offset, uint64_t *count, failure *why) {
    if (s->job->record_bytes != 0) {
        *count = (offset - s->job->records_start) / s->job->record_bytes;
        return true;
    }
    return count_lines_before(s->input, offset, count, why);
}

static void trim_to_shard(scan *s, piece *text) {
    if (s->shard_to < text->offset + text->length) {
        const uint64_t kept = s->shard_to > text->offset ? s->shard_to - text->offset : 0;
        text->length = next_line_start(text->text, text->length, (size_t)kept);
    }
    if (s->shard_from > text->offset) {
        const uint64_t before = s->shard_from - text->offset;
        const size_t start = next_line_start(text->text, text->length,
                                             before < text->length ? (size_t)before : text->length);
        s->lines_cut += units_in(s, text->text, start);
        advance_piece(text, start);
    }
}

/* Looks at the piece's text where the taking side has to: at the top, and to count or trim it. */
static bool prepare(scan *s, chunk *work) {
    piece *text = &work->rest;
    const bool at_top = !s->top.settled;
    if (!at_top && !s->job->numbered && !s->input->is_stream) {
        return true;
    }
    const uint64_t skipped = s->top.lines_skipped;
    if (!load_piece(&s->cutter, text, &s->take_failure) ||
        (at_top && !read_top(&s->top, text, &s->take_failure))) {
        return false;
    }
    s->lines_cut += s->top.lines_skipped - skipped;
    trim_to_shard(s, text);
    if (s->job->numbered && !s->lines_are_cut && text->length > 0) {
        s->lines_are_cut = true;
        if (!count_units_before(s, text->offset, &s->lines_cut, &s->take_failure)) {
            return false;
        }
    }
    work->first_line = s->lines_are_cut ? s->lines_cut + 1 : 0;
    if (s->job->numbered) {
        s->lines_cut += units_in(s, text->text, text->length);
    }
    return true;
}

/* Once the top is read, only the shard's own range is left to cut. */
static void narrow_to_shard(scan *s) {
    cutter *from = &s->cutter;
    from->end = s->shard_to < from->end ? s->shard_to : from->end;
    if (!s->input->is_stream && from->position < s->shard_from) {
        from->position = s->shard_from;
        s->lines_are_cut = false;
    }
}

static void assign_release(scan *s, chunk *work) {
    /* The chunk that follows a committed one looks one byte back. */
    const uint64_t done = s->committed_offset;
    work->release_from = s->released;
    work->release_to = s->released = done > 0 ? (done - 1) / RELEASE_BYTES * RELEASE_BYTES : 0;
}

static take_result take_chunk(void *context, void *slot, bool may_wait) {
    scan *s = context;
    chunk *work = slot;
    if (s->top.settled) {
        narrow_to_shard(s);
    }
    const cut_result cut = cut_piece(&s->cutter, may_wait, &work->rest, &s->take_failure);
    if (cut == CUT_WOULD_WAIT) {
        return TAKE_WOULD_WAIT;
    }
    if (cut == CUT_ENDED) {
        finish_top(&s->top, &s->take_failure);
    }
    work->first_line = 0;
    if (cut != CUT_MADE || !prepare(s, work)) {
        return TAKE_ENDED;
    }
    work->end = work->rest.to;
    assign_release(s, work);
    return TAKE_DONE;
}

/* Zeros, aligned for vectors. */
static void *new_state(size_t size) {
    const size_t rounded = (size / 64 + 1) * 64;
    void *state = aligned_alloc(64, rounded);
    return state != NULL ? memset(state, 0, rounded) : NULL;
}

static void work_on_chunk(void *context, void *slot) {
    const scan *s = context;
    chunk *work = slot;
    source_release(s->input, work->release_from, work->release_to);
    work->lines = work->invalid = work->output.length = work->faults.length = 0;
    if (work->state == NULL) {
        work->state = new_state(s->job->state_size);
    }
    if (work->state != NULL && load_piece(&s->cutter, &work->rest, &work->why)) {
        work->start = work->rest.offset;
        answer_chunk(s->job, s->options, work);
    }
    if (work->state == NULL || work->output.failed || work->faults.failed) {
        fail_system(&work->why, "cannot go on", ENOMEM);
    }
}

/* A shard's earlier lines are counted only now, when a number has to be shown. */
static bool place_fault(scan *s, fault *what) {
    if (!s->lines_before_known) {
        s->lines_before_known = true;
        if (!count_units_before(s, s->first_offset, &s->lines_before, &s->commit_failure)) {
            return false;
        }
    }
    what->line += s->lines_before + s->lines_done + 1;
    return true;
}

static bool tell_faults(scan *s, const chunk *work) {
    for (uint64_t i = 0; i < work->invalid && s->invalid + i < MAX_FAULTS_TOLD; i++) {
        fault what;
        memcpy(&what, work->faults.bytes + i * sizeof what, sizeof what);
        if (!place_fault(s, &what)) {
            return false;
        }
        if (s->options->on_error == ON_ERROR_STOP) {
            s->commit_failure = (failure){.kind = FAILURE_DATA, .what = what};
            return false;
        }
        if (s->listener->fault != NULL) {
            s->listener->fault(s->listener->context, &what);
        }
    }
    s->invalid += work->invalid;
    return true;
}

static bool tell_progress(const scan *s, uint64_t offset) {
    const uint64_t end = s->shard_to < s->input->size ? s->shard_to : s->input->size;
    const uint64_t done = offset > s->shard_from ? offset - s->shard_from : 0;
    const uint64_t total = s->input->is_stream ? 0 : end - s->shard_from;
    return s->listener->progress == NULL ||
           s->listener->progress(s->listener->context, total != 0 && done > total ? total : done,
                                 total);
}

static bool commit_chunk(void *context, void *slot) {
    scan *s = context;
    chunk *work = slot;
    const scan_listener *listener = s->listener;
    if (work->why.kind == FAILURE_SYSTEM) {
        s->commit_failure = work->why;
        return false;
    }
    if (work->invalid > 0 && !source_is_whole(s->input, &s->commit_failure)) {
        return false;
    }
    if (!s->any_committed && work->lines > 0) {
        s->any_committed = true;
        s->first_offset = work->start;
        s->lines_before_known = work->first_line != 0;
        s->lines_before = work->first_line - 1;
    }
    if (s->job->collect != NULL) {
        s->job->collect(s->job->context, work);
    }
    if (work->output.length > 0 && listener->write != NULL &&
        !listener->write(listener->context, work->output.bytes, work->output.length)) {
        return fail_input(&s->commit_failure, FAILURE_CANCELLED, "cancelled");
    }
    if (!tell_faults(s, work)) {
        return false;
    }
    s->lines_done += work->lines;
    s->committed_offset = work->end;
    s->commit_failure = work->why;
    return work->why.kind == FAILURE_NONE &&
           (tell_progress(s, work->end) ||
            fail_input(&s->commit_failure, FAILURE_CANCELLED, "cancelled"));
}

static void free_chunk(void *slot) {
    chunk *work = slot;
    buffer_free(&work->rest.storage);
    buffer_free(&work->output);
    buffer_free(&work->faults);
    free(work->state);
}

static uint64_t share_of(uint64_t whole, uint64_t part, uint64_t parts) {
    return whole / parts * part + whole % parts * part / parts;
}

static bool choose_shard(scan *s, failure *why) {
    const scan_options *options = s->options;
    const scan_job *job = s->job;
    s->shard_to = UINT64_MAX;
    if (options->shards <= 1) {
        return true;
    }
    if (s->input->is_stream && s->input->size == 0 &&
        !(s->input->ended && s->input->ahead.length == 0)) {
        return fail_input(why, FAILURE_USAGE, "--shard needs a file, not a pipe");
    }
    /* A file that is a stream is UTF-16, and its offsets count the text after conversion. */
    const bool in_records = job->record_bytes != 0;
    const uint64_t unit = in_records ? job->record_bytes : 1;
    const uint64_t units =
        in_records ? job->record_count : s->input->size / (s->input->is_stream ? 2 : 1);
    s->shard_from =
        job->records_start + unit * share_of(units, options->shard - 1, options->shards);
    if (options->shard < options->shards) {
        s->shard_to = job->records_start + unit * share_of(units, options->shard, options->shards);
    }
    return true;
}

static void set_up_cutter(scan *s) {
    const scan_job *job = s->job;
    const size_t usual =
        job->numbered && job->record_bytes == 0 ? NUMBERED_CHUNK_BYTES : CHUNK_BYTES;
    s->cutter =
        (cutter){.input = s->input,
                 .piece_bytes = s->options->chunk_bytes != 0 ? s->options->chunk_bytes : usual,
                 .record_bytes = job->record_bytes,
                 .position = s->input->start,
                 .end = s->input->size};
    if (job->record_bytes != 0) {
        s->cutter.position = job->records_start;
        s->cutter.end = job->records_start + job->record_count * job->record_bytes;
        s->top.in_data = s->top.settled = true;
    }
    if (s->input->is_stream) {
        s->cutter.end = UINT64_MAX;
    }
}

bool scan_source(source *input, const scan_job *job, const scan_options *options,
                 const scan_listener *listener, uint64_t *invalid, failure *why) {
    scan s = {.input = input,
              .job = job,
              .options = options,
              .listener = listener,
              .top = {.job = job, .options = options, .listener = listener},
              .lines_are_cut = true};
    if (input->encoding == ENCODING_NPY && job->record_bytes == 0) {
        return fail_input(why, FAILURE_DATA, "this is a .npy array, and this command reads text");
    }
    if (!choose_shard(&s, why)) {
        return false;
    }
    set_up_cutter(&s);
    const pipeline_steps steps = {&s,           sizeof(chunk), take_chunk, work_on_chunk,
                                  commit_chunk, free_chunk};
    const int cause = run_pipeline(&steps, options->threads);
    *invalid += s.invalid;
    if (cause != 0) {
        return fail_system(why, "cannot start the threads", cause);
    }
    *why = s.commit_failure.kind != FAILURE_NONE ? s.commit_failure : s.take_failure;
    return why->kind == FAILURE_NONE && source_is_whole(input, why);
}
