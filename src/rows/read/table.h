/* A table: CSV, TSV or JSON Lines, which is read as cells first, and only the chosen cells as
 * cards. This is the slow path, which validates. */
#pragma once

#include "rows/plan/plan.h"
#include "rows/read/cells.h"
#include "rows/read/row.h"

typedef struct {
    bool has_words[MAX_PLACES]; /* though perhaps no card, as a UCI face has not */
    cell at[MAX_PLACES]; /* as the plan's chosen columns; empty at the line's end if it lacks one */
    size_t count;        /* all that the line has */
    size_t filled;       /* up to the last that is not empty */
    size_t last_start;   /* of the cell in the table's last column */
    size_t table_end;    /* where cells would be added */
} row_cells;

hr_status find_cells(const read_plan *plan, const line *text, row_cells *cells, hr_fault *fault);

static inline size_t count_missing_cells(const read_plan *plan, const row_cells *cells) {
    const size_t width = plan->delimiter != HR_JSON ? full_width(plan) : 0;
    return width > cells->count ? width - cells->count : 0;
}

/* Whether a cell added at this offset needs a delimiter. In JSON it may follow a brace or a comma.
 */
static inline bool needs_delimiter(const read_plan *plan, const line *text, size_t end) {
    const size_t last = trim_cell(text->text, (cell){0, end}).end;
    return plan->delimiter != HR_JSON ||
           (last > 0 && text->text[last - 1] != '{' && text->text[last - 1] != ',');
}

/* How a JSON key serves a column: not at all (NULL), as a whole (""), or by the rest of a path. */
const char *path_below_key(const char *key, const table_column *wanted);

/* Collects the words of a row's cells. Start it from zeros, but for the first two. */
typedef struct {
    const row_format *format;
    word_list *list;
    bool as_seats, keeps_folds; /* so labels, "fold" and "muck" are words like any other */
    hr_label label;
    size_t group;
} word_lister;

/* Adds the words of a cell in the list's text, but for those that mean no cards. A word's `cell` is
 * the place of its column among the chosen. */
hr_status list_words_of_cell(word_lister *lister, size_t place, cell value, hr_fault *fault);

/* The same for all chosen cells. `spare` holds the text where JSON's escapes had to be replaced. */
hr_status list_cell_words(const read_plan *plan, const line *text, const row_cells *cells,
                          word_lister lister, buffer *spare, hr_fault *fault);

/* Divides the cards of a row's cells among the hands and the board, and checks them. `cells` gives
 * faults their place, and may be NULL. */
hr_status deal_cells(const read_plan *plan, const row_cells *cells, row *dealt, hr_fault *fault);

/* Refuses a turn without a flop of three, and a river without a turn. `cards` counts those of each
 * chosen column. The fault's offset is the column's place among them. */
hr_status check_streets(const read_plan *plan, const uint8_t *cards, hr_fault *fault);

/* Whether the line is a comment, a repeat of the header, or has nothing in its cells. */
bool is_passed_over(const read_plan *plan, const line *text);

/* A line that starts with "#" and no space is a comment only if it is no valid row. */
bool may_be_a_comment(const line *text);

/* Whether a line that was passed over deserves a note, as it may have been meant as a row. */
bool may_be_a_lost_row(const read_plan *plan, const line *text);

/* Reads a line as a row of the table, or as free-form text. */
typedef hr_status line_parser(const read_plan *plan, bool as_cells, const line *text, void *out,
                              hr_fault *fault);

/* Reads the line in the way that the plan says. If it is to be passed over, `out` is a blank one.
 */
hr_status read_planned_line(const read_plan *plan, line_parser *parse, const line *text, void *out,
                            hr_fault *fault);

/* The parser whose `out` is a row. */
line_parser parse_deal_line;
