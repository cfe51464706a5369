/* Rows of typed values, as CSV, as JSON Lines, or packed for a binding. */
#pragma once

#include "rows/history/hand.h"
#include "rows/write/record.h"

typedef enum {
    TYPE_WORD, /* our own text, which needs no quotes or escapes */
    TYPE_TEXT, /* from the file: any bytes */
    TYPE_COUNT,
    TYPE_MONEY
} cell_type;

typedef struct {
    const char *name;
    cell_type type;
} history_column;

typedef struct {
    const history_column *at;
    size_t count;
} history_columns;

/* An empty cell has no text, or the number NO_MONEY. */
typedef struct {
    const char *text;
    int64_t number; /* for text, its length */
} history_cell;

static inline history_cell text_cell(span text) {
    return (history_cell){text.at, is_empty(text) ? NO_MONEY : (int64_t)span_length(text)};
}

static inline history_cell number_cell(int64_t number) {
    return (history_cell){NULL, number};
}

/* FORMAT_RAW packs each cell as its `number`, in the machine's byte order, and then any text. */
typedef struct {
    output_format format;
    bool is_for_terminal; /* so control characters are escaped in CSV too */
} table_style;

enum { SHOWN_TEXT_SIZE = 6 * MAX_PLAYER_BYTES + 16 };

/* Up to MAX_PLAYER_BYTES from a file, as valid UTF-8: a NUL, or a byte that is no UTF-8, becomes an
 * escape such as \xe9. That keeps different names different, and no encoding is guessed. */
span as_utf8(span text, char room[SHOWN_TEXT_SIZE]);

void add_table_header(history_columns columns, table_style style, buffer *out);

/* Writes rows whose first `shared` cells are the same. Start it with the first five fields. */
typedef struct {
    history_columns columns;
    table_style style;
    buffer *out;
    size_t shared;
    bool with_cents;
    size_t shared_at, shared_length; /* where the first row has them in `out` */
} row_group;

void add_table_row(row_group *group, const history_cell *cells);
