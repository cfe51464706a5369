/* Where the chosen cells of a batch's rows are, from a kernel's index of a table. */
#pragma once

#include "rows/read/reader.h"

/* One column's cells, as offsets in the batch's text. They may have lost their quotes. */
typedef struct {
    uint16_t starts[BATCH_ROWS], ends[BATCH_ROWS];
} cell_column;

/* Sets the batch's count and places, and which rows are unread because they are not as wide as they
 * should be, or are no objects. Fills one of `found` for each chosen column. */
void find_cell_columns(const table *layout, const hr_cell_decoder *decoder, const chunk *rest,
                       batch *rows, cell_column *found);
