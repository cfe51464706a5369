#include "rows/run/scan.h"

#include "rows/run/chunk.h"
#include "rows/run/scan_state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_CHUNK = 512 * 1024, /* its output stays in the second-level cache */
    SMALLEST_CHUNK = 64 * 1024,
    BYTES_IN_WORK = 4 * 1024 * 1024 /* among all threads, so that more cores need no more memory */
};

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

static size_t choose_chunk_bytes(const scan_job *job, const scan_options *options) {
    if (options->chunk_bytes != 0) {
        return options->chunk_bytes;
    }
    const size_t share = BYTES_IN_WORK / (options->threads > 0 ? options->threads : 1);
    if (job->numbered || share < SMALLEST_CHUNK) { /* numbered output is many times its input */
        return SMALLEST_CHUNK;
    }
    return share < LARGEST_CHUNK ? share : LARGEST_CHUNK;
}

static void set_up_cutter(scan *s) {
    const scan_job *job = s->job;
    s->cutter = (cutter){.input = s->input,
                         .piece_bytes = choose_chunk_bytes(job, s->options),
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
