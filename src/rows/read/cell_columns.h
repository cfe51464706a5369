/* Where the chosen cells of a batch's rows are, from a kernel's index of a table. */
#pragma once

#include "rows/read/reader.h"

/* One column's cells, as offsets in the batch's text. */
typedef struct {
    uint16_t starts[BATCH_ROWS], ends[BATCH_ROWS];
    bool is_present; /* in JSON, whether any row has the key */
} cell_column;

enum { REMEMBERED_KEYS = 32, KEY_BYTES = 48, MARKS_A_STEP = 8 };

/* Objects nearly always list their keys alike, so each position remembers its last one. Start from
 * zeros. */
typedef struct {
    char spelling[KEY_BYTES]; /* with its quotes, its blanks and its colon */
    size_t length;            /* 0 if none is remembered */
    size_t column;
} known_key;

/* A batch's text, and its index. */
typedef struct {
    const read_plan *plan;
    size_t length;   /* of the text that may be read */
    buffer *ignored; /* NULL unless the plan reports such columns */
    known_key *keys; /* REMEMBERED_KEYS of them */
    hr_cell_index index;
    uint16_t evened_marks[HR_INDEX_BYTES + MARKS_A_STEP]; /* for rows of different widths */
} indexed_text;

/* Sets the batch's count and places, and which rows are unread: those that are too wide, are no
 * objects, or have cards in a column that is not yet among the `ignored`. Fills one of `found` for
 * each chosen column. Of `text`, only `keys` must be set. */
void find_cell_columns(const reader *self, const chunk *rest, buffer *ignored, indexed_text *text,
                       batch *rows, cell_column *found);

/* The same for each format, once the batch has at most the count of the indexed lines. */
void find_csv_columns(indexed_text *in, batch *rows, cell_column *found);
void find_json_columns(const indexed_text *in, batch *rows, cell_column *found);

/* Marks the first row with cards in each column that is neither chosen nor known to be ignored. The
 * rows have so many `marks` each. */
void find_ignored_columns(const indexed_text *in, const uint16_t *marks, size_t cells, batch *rows);

/* Row i ends at this offset. Returns the number of marks to step over: after CR CR LF the index has
 * a spare, empty line, which is no row. */
static inline size_t end_row(const indexed_text *in, size_t i, uint32_t end, batch *rows) {
    const size_t size = hr_line_end_length(rows->text + end, in->length - end);
    rows->ends[i] = end;
    rows->starts[i + 1] = end + (uint32_t)size;
    if (size == 3 && i + 1 < rows->count) {
        rows->count--;
        return 2;
    }
    return 1;
}
