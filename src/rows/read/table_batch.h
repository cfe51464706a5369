/* A table's rows in batches: a kernel finds the cells, and each chosen column is decoded in turn.
 */
#pragma once

#include "rows/read/reader.h"

/* How many cards each chosen column has, as far as the rows read with care have shown. */
typedef struct {
    bool is_known;
    row_shape shape;
    uint8_t cards[MAX_PLACES];
} cell_sizes;

void learn_cell_sizes(const reader *self, const row *accepted, cell_sizes *sizes);

void read_table_batch(const reader *self, const cell_sizes *sizes, const chunk *rest, batch *rows);
