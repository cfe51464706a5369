#include "engine_job.h"

#include <string.h>

/* A table's rows come back with their results. */
static size_t room_for_results(const job *self) {
    return self->input.size + self->items * 2 * sizeof ",pocket pair below top,backdoor flush draw";
}

void allocate_output(job *self) {
    self->results = allocate(room_for_results(self));
}

/* The copy is timed, and stands for the one that a write to a pipe or a file makes. */
static bool keep_output(void *context, const char *bytes, size_t length) {
    job *self = context;
    require(self->results.size + length <= room_for_results(self), "too much output");
    memcpy((char *)self->results.bytes + self->results.size, bytes, length);
    self->results.size += length;
    return true;
}

void score_input(job *self, const row_format *format, row_writer writer) {
    const engine_options options = {
        .rows = *format, .kernel = self->kernel != hr_fastest_kernel() ? self->kernel : NULL};
    const scan_listener listener = {.context = self, .write = keep_output};
    source input = source_of_memory(self->input.bytes, self->input.size);
    row_totals totals = {0};
    failure why = {0};
    self->results.size = 0;
    require(run_engine(&input, &options, &writer, &listener, &totals, &why),
            "the text was refused");
    source_close(&input);
}
