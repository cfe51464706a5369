/* From a column of cells, of a table or in memory, to card columns. */
#pragma once

#include "rows/read/cell_columns.h"

typedef struct {
    const hr_cell_decoder *decoder;
    const row_format *format; /* NULL unless the cells are read as a table's */
    hr_card_cells cells;      /* except their starts and ends */
} cell_source;

/* Fills `room` card columns, BATCH_ROWS apart, with HR_NO_CARD after a cell's last card. Sets
 * `is_unread` for a cell that has more cards, or anything else that needs the slow path. */
void decode_column(const cell_source *from, cell_column *places, size_t room, hr_card *cards,
                   uint8_t *is_unread);

/* The `groups_from` of the chosen column with this index. Groups mean nothing in a seat's own
 * column, and a board may be written street by street. */
static inline size_t first_group_allowed(const read_plan *plan, size_t index) {
    const table_column *columns = plan->chosen.columns;
    if (columns[index].part == THE_BOARD) {
        return columns[0].part < ANY_CARDS ? 1 : HR_MIN_BOARD;
    }
    return columns[index].part < ANY_CARDS && !plan->hand_may_hold_board ? 1 : SIZE_MAX;
}
