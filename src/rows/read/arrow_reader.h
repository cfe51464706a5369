/* Reads a table whose chosen columns are in Arrow's layout. */
#pragma once

#include "rows/read/arrow.h"
#include "rows/read/ignored.h"
#include "rows/read/reader.h"

/* The rows of a column from `first` on. */
typedef struct {
    const data_column *cells;
    size_t first;
} column_slice;

typedef enum {
    READ_AS_TABLE, /* as the cells of a file are, in which a word such as "fold" is no cards */
    READ_AS_CARDS, /* every cell must be cards, and groups mean nothing */
    READ_AS_LINES  /* there is one column, whose text is a free-form line */
} cell_reading;

typedef struct {
    cell_reading reading;
    column_slice at[MAX_PLACES + 1]; /* as the plan's chosen columns, and then any of opponents */
} arrow_rows;

/* A scan counts in bytes, so each row is one byte of a source, and its offset is its index. */
enum { MOST_ARROW_ROWS = 1 << 16 };
source source_of_rows(size_t count);

/* A fault's column is that in the cell's text, or NOWHERE. */
reader arrow_reader(const read_plan *plan, const arrow_rows *columns, size_t count);

/* The slow path. */
hr_status read_arrow_row(const reader *from, void *state, const line *text, row *out,
                         located_fault *bad);

/* content_of_cell for a value. */
cell_content content_of_value(const read_plan *plan, cell_value value, size_t *cards);
