/* From a column of cells, of a table or in memory, to card columns. */
#pragma once

#include "rows/read/cell_columns.h"

typedef struct {
    const hr_cell_decoder *decoder;
    input_kind input;
    const row_format *placeholders; /* NULL if no word stands for an empty cell */
    bool is_json;
    const char *text;
    size_t count;
    size_t loadable; /* how many of the first cells have HR_CELL_BYTES that may be read */
} cell_source;

/* Fills `room` card columns, BATCH_ROWS apart, with HR_NO_CARD after a cell's last card. Sets
 * `is_unread` for a cell that has more cards, groups, or anything else that needs the slow path. */
void decode_column(const cell_source *from, cell_column *cells, size_t room, hr_card *cards,
                   uint8_t *is_unread);
