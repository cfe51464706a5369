/* Where the chosen cells of a batch's rows are, from a kernel's index of a table. */
#pragma once

#include "rows/read/reader.h"

/* One column's cells, as offsets in the batch's text. They may have lost their quotes. */
typedef struct {
    uint16_t starts[BATCH_ROWS], ends[BATCH_ROWS];
    bool is_present; /* in JSON, whether any row has the key */
} cell_column;

/* Sets the batch's count and places, and which rows are unread: those that are not as wide as they
 * should be, are no objects, or have cards in a column that is not yet among the `ignored`. Fills
 * one of `found` for each chosen column. */
void find_cell_columns(const reader *self, const chunk *rest, buffer *ignored, hr_cell_index *index,
                       batch *rows, cell_column *found);

/* Marks the first row with cards in each column that is neither chosen nor known to be ignored. The
 * `count` rows from `from` on have so many cells each, and their marks start at `marks`. */
void find_ignored_columns(const read_plan *plan, const uint16_t *marks, size_t cells, size_t from,
                          size_t count, buffer *ignored, batch *rows);
