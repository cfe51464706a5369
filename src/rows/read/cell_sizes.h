/* The fast path of every table, in text or in memory: each chosen column is decoded in turn, into
 * as many card columns as the slow path has found in it. */
#pragma once

#include "rows/read/batch.h"
#include "rows/read/table.h"

/* Zeros until a row has been learned. */
typedef struct {
    row_shape shape;
    raggedness ragged;
    uint8_t cards[MAX_PLACES];
} cell_sizes;

/* How the rows of a table may differ from this one. */
raggedness raggedness_of_table(const read_plan *plan, const row *accepted);

void learn_cell_sizes(const read_plan *plan, const row *accepted, raggedness ragged,
                      cell_sizes *sizes);

/* Fills `room` of the batch's card columns from the chosen column with this index, and marks the
 * rows that it cannot read. */
typedef void column_decoder(void *context, size_t index, size_t room, hr_card *cards, batch *rows);

/* The batch has its count, and `is_unread` is set for each row. */
void fill_batch(const read_plan *plan, const cell_sizes *sizes, column_decoder *decode,
                void *context, batch *rows);
