/* Runs the history engine on bytes in memory, for the unit test and the fuzz targets. */
#pragma once

#include "rows/history/history.h"

#include <stdlib.h>

typedef struct {
    buffer output, notices; /* the notices end with any failure */
    history_totals totals;
} transcript;

static inline bool record_output(void *context, const char *bytes, size_t length) {
    buffer_add_bytes(&((transcript *)context)->output, bytes, length);
    return true;
}

static inline void record_fault(transcript *to, const located_fault *what) {
    buffer_format(&to->notices, "%u: %s\n", (unsigned)what->line, what->fault.message);
}

static inline void record_notice(void *context, const history_notice *notice) {
    record_fault(context, &notice->what);
}

/* Reads `step` bytes at a call. */
static inline transcript transcribe(span text, const history_options *options, uint64_t step) {
    transcript made = {.output = {0}};
    history_inputs inputs = {0};
    failure why;
    const history_listener listener = {&made, record_output, record_notice, NULL};
    history_run *run = add_history_bytes(&inputs, "memory", text.at, span_length(text), &why)
                           ? open_history(&inputs, options, &listener)
                           : NULL;
    if (run == NULL) {
        abort();
    }
    const history_status *status = read_history(run, step);
    while (!status->is_done) {
        status = read_history(run, step);
    }
    record_fault(&made, &status->why.what);
    made.totals = status->totals;
    close_history(run);
    free_history_inputs(&inputs);
    buffer_add_bytes(&made.output, "", 1);
    return made;
}

static inline void free_transcript(transcript *which) {
    buffer_free(&which->output);
    buffer_free(&which->notices);
}

static inline bool same_buffers(const buffer *one, const buffer *other) {
    return one->length == other->length && memcmp(one->bytes, other->bytes, one->length) == 0;
}

/* Whether chunks of that size, taken one at a call, give what the whole text gives. */
static inline bool is_the_same_in_chunks(span text, history_options options, size_t chunk_bytes) {
    transcript whole = transcribe(text, &options, UINT64_MAX);
    options.chunk_bytes = chunk_bytes;
    transcript cut = transcribe(text, &options, options.threads > 1 ? UINT64_MAX : 1);
    const bool is_same = same_buffers(&whole.output, &cut.output) &&
                         same_buffers(&whole.notices, &cut.notices) &&
                         memcmp(&whole.totals, &cut.totals, sizeof cut.totals) == 0;
    free_transcript(&whole);
    free_transcript(&cut);
    return is_same;
}
