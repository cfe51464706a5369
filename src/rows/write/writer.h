/* A writer turns scored rows into output. */
#pragma once

#include "rows/compute/added.h"
#include "rows/source/failure.h"
#include "rows/write/record.h"

/* The valid rows of a batch from `from` up to `to`. */
typedef struct {
    hr_game game;
    const batch *rows;
    const batch_scores *scores;
    const char *results; /* of the writer's added columns */
    uint64_t first_line; /* that of row `from`, less `from` */
    size_t from, to;
} scored_rows;

/* Its calls come in parallel. */
typedef struct {
    void *context;
    bool numbered; /* needs true line numbers */
    void (*write)(void *context, const scored_rows *part, buffer *out);
    /* Appends what stands for a bad line. */
    void (*mark)(void *context, const line *bad, const hr_fault *fault, buffer *out);
    /* Sees a text's plan before its rows, alone. May be NULL. */
    bool (*start)(void *context, const read_plan *plan, failure *why);
    const added_columns *added; /* to compute, once `start` has filled it in; may be NULL */
} row_writer;
