/* Runs the whole scoring path on bytes in memory, and records all that it says. Shared by the unit
 * tests and the fuzz targets. */
#ifndef HANDRANK_TESTS_SCORED_H
#define HANDRANK_TESTS_SCORED_H

#include "rows/run/engine.h"
#include "rows/write/annotated.h"
#include "rows/write/results.h"

#include <string.h>

typedef struct {
    row_format rows;
    output_format format;
    scan_options scan;
    const hr_kernel *kernel;
    const char *added; /* where the rows are annotated; NULL for the default */
} score_options;

typedef struct {
    buffer transcript; /* output, then each fault with its place, then the totals */
    buffer faults, ignored;
    row_totals totals;
    failure why;
} scored;

static inline bool record_output(void *context, const char *bytes, size_t length) {
    buffer_add_bytes(&((scored *)context)->transcript, bytes, length);
    return true;
}

static inline void record_fault(void *context, const located_fault *what) {
    buffer *faults = &((scored *)context)->faults;
    buffer_add_number(faults, what->line);
    buffer_add(faults, ":");
    buffer_add_number(faults, what->column);
    buffer_add(faults, ": ");
    buffer_add(faults, what->fault.message);
    buffer_add_number(faults, what->fault.hint);
    buffer_add(faults, what->excerpt);
    buffer_add(faults, "\n");
}

static inline void record_ignored(void *context, const read_plan *plan, const table_column *columns,
                                  size_t count) {
    (void)plan;
    const table_column *last = &columns[count - 1];
    buffer_format(&((scored *)context)->ignored, "ignored %zu %s\n", last->at, last->name);
}

static inline bool annotate_into(scored *result, source *input, const engine_options *run,
                                 const char *added, const scan_listener *listener) {
    static annotator self;
    self = (annotator){.request.marks = run->scan.on_error == ON_ERROR_MARK};
    if (added != NULL) {
        parse_kinds(added, &self.request.kinds, &(hr_fault){0});
    }
    const row_writer writer = annotating_writer(&self);
    const bool done = run_engine(input, run, &writer, listener, &result->totals, &result->why);
    close_annotator(&self);
    return done;
}

/* Adds the output and the faults to the result. */
static inline bool score_into(scored *result, source *input, const score_options *options) {
    const scan_listener listener = {.context = result,
                                    .write = record_output,
                                    .fault = record_fault,
                                    .ignored = record_ignored};
    const engine_options run = {
        .rows = options->rows, .scan = options->scan, .kernel = options->kernel};
    if (run.rows.task == TASK_ANNOTATE) {
        return annotate_into(result, input, &run, options->added, &listener);
    }
    result_style style = {
        .game = run.rows.game, .hands = run.rows.hands, .format = options->format};
    const row_writer writer = result_writer(&style);
    return run_engine(input, &run, &writer, &listener, &result->totals, &result->why);
}

/* The caller frees the transcript. */
static inline scored score_and_record(source *input, const score_options *options) {
    scored result = {0};
    if (!score_into(&result, input, options)) {
        record_fault(&result, &result.why.what);
    }
    buffer_add_bytes(&result.transcript, result.faults.bytes, result.faults.length);
    buffer_add_bytes(&result.transcript, result.ignored.bytes, result.ignored.length);
    buffer_free(&result.faults);
    buffer_free(&result.ignored);
    buffer_add_number(&result.transcript, result.totals.scored);
    buffer_add(&result.transcript, " scored, passed over ");
    buffer_add_number(&result.transcript, result.totals.comments_with_cards);
    buffer_add(&result.transcript, ", shared ");
    buffer_add_number(&result.transcript, result.totals.shared);
    return result;
}

static inline scored score_memory(const char *bytes, size_t length, const score_options *options) {
    source input = source_of_memory(bytes, length);
    const scored result = score_and_record(&input, options);
    source_close(&input);
    return result;
}

static inline bool same_transcript(const scored *a, const scored *b) {
    return a->transcript.length == b->transcript.length &&
           memcmp(a->transcript.bytes, b->transcript.bytes, a->transcript.length) == 0;
}

#endif
