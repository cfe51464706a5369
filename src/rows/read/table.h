/* A table: CSV, TSV or JSON Lines, which is read as cells first, and only the chosen cells as
 * cards. */
#pragma once

#include "rows/read/cells.h"
#include "rows/read/row.h"

/* When a line that is no valid row of the table is read as free-form text, as all once were. */
typedef enum {
    NO_FALLBACK,
    FALLBACK_IF_ONE_CELL,    /* its fields are then its words */
    FALLBACK_IF_OTHER_WIDTH, /* the header names every column, in the order of a free-form line */
    FALLBACK_ALWAYS          /* JSON whose keys are labels too */
} fallback;

typedef struct {
    char delimiter; /* or HR_JSON */
    column_list
        chosen;   /* the hands' columns in order, then the board's; named if there is a header */
    size_t width; /* the most cells that a row may fill; 0 for any number */
    line header;  /* of no length if there is none. In JSON, the first object */
    size_t antes_column; /* in CSV, the one that the header names so; or NOWHERE */
    fallback falls_back;
} table;

typedef struct {
    cell
        at[MAX_PLACES]; /* as the table's chosen columns; empty at the line's end if it lacks one */
    size_t count;       /* all that the line has */
    size_t filled;      /* up to the last that is not empty */
    size_t table_end;   /* where cells would be added */
} row_cells;

hr_status find_cells(const table *layout, const line *text, row_cells *cells, hr_fault *fault);

/* Whether this key of a JSON object is the column's. */
bool key_is_named(const char *text, cell key, const table_column *wanted);

/* The chosen cells' words, but for those that mean no cards; a word's `cell` is the place of its
 * column among the chosen. With `as_seats`, labels and "fold" are words like any other. `spare`
 * holds the text where JSON's escapes had to be replaced. */
hr_status list_cell_words(const table *layout, const line *text, const row_cells *cells,
                          bool as_seats, word_list *list, buffer *spare, hr_fault *fault);

/* Whether the line is a comment, a repeat of the header, or has nothing in its cells. */
bool is_passed_over(const table *layout, const line *text);

/* For a line that is no valid row. */
bool may_fall_back(const table *layout, const line *text);
bool is_a_comment_after_all(const line *text);

/* As parse_row. */
hr_status parse_table_row(const row_format *format, const table *layout, const line *text, row *out,
                          hr_fault *fault);

/* How many cells a row should have before any are added. */
size_t full_width(const table *layout);
