/* From columns in memory to card columns, a batch at a time. A part is a hand, a board or a whole
 * row, and may have several columns. Nothing here needs the GIL. */
#pragma once

#include "python/column.h"
#include "rows/read/batch.h"

/* The rows of a column from `first` on. */
typedef struct {
    const data_column *cells;
    size_t first;
    unsigned part;
} column_slice;

typedef struct {
    size_t count;
    column_slice at[MAX_PLACES];
} slice_list;

typedef enum {
    READ_AS_CARDS, /* groups mean nothing */
    READ_AS_LINES, /* groups would divide the row */
    READ_AS_TABLE  /* so would they here, and words such as "fold" are no cards */
} cell_reading;

typedef struct {
    _Alignas(64) hr_card at[HR_MAX_PAIR_CARDS][BATCH_ROWS]; /* HR_NO_CARD after a row's last */
    uint8_t sizes[BATCH_ROWS];
    size_t room; /* the columns in use */
} part_cards;

typedef struct {
    size_t from, count;
    cell_reading reading;
    uint8_t is_unread[BATCH_ROWS]; /* so its cards mean nothing */
    uint8_t has_missing_cell[BATCH_ROWS];
} part_reader;

/* For the rows from `from` on, of so many in all. */
void open_part_reader(part_reader *self, cell_reading reading, size_t from, size_t total);

void read_part(part_reader *self, const slice_list *slices, unsigned part, part_cards *out);

/* Fills so many of a batch's columns from `place` on. */
void place_part(const part_cards *cards, size_t size, size_t place, batch *rows);
