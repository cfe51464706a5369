/* Hands a finished chunk to the listener: its output, then its faults under their true numbers. */
#include "rows/run/scan_state.h"

#include <string.h>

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

bool commit_chunk(void *context, void *slot) {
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
