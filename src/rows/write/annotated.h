/* Writes a table back: each row's own bytes, and then the added columns. */
#pragma once

#include "rows/write/spelled_values.h"

/* It lasts for all the inputs of one output. Start from zeros. It is too large for the stack. */
typedef struct {
    column_request request;
    const hr_kernel *kernel;              /* NULL for the fastest */
    void (*write_header)(buffer *header); /* takes the buffer; NULL to leave the header out */

    /* The writer's own. */
    const read_plan *plan; /* of the input at hand */
    buffer signature;      /* of the first, which all must share */
    char line_end[sizeof "\r\r\n"];
    added_columns added;
    buffer keys; /* what comes before each value in JSON */
    size_t key_ends[MAX_ADDED_COLUMNS];
    spelled_values spelled;
} annotator;

row_writer annotating_writer(annotator *self);
void close_annotator(annotator *self);
