/* Writes a table back: each row's own bytes, and then the added columns. */
#pragma once

#include "rows/write/fractions.h"
#include "rows/write/spelled_values.h"

/* It lasts for all the inputs of one output. Start from zeros. */
typedef struct {
    addition_list wanted;
    char hand_names[MAX_HANDS][MAX_NAME_BYTES];
    bool marks;
    const hr_kernel *kernel;              /* NULL for the fastest */
    void (*write_header)(buffer *header); /* takes the buffer; NULL to leave the header out */

    /* The writer's own. */
    bool has_started;
    char delimiter;
    const char *line_end;
    buffer header_names;
    added_columns added;
    hr_solver *solver; /* NULL if no fraction is wanted */
    buffer keys;       /* what comes before each value in JSON */
    size_t key_ends[MAX_ADDED_COLUMNS];
    spelled_values spelled;
} annotator;

row_writer annotating_writer(annotator *self);
void close_annotator(annotator *self);
