/* Which columns of a table hold the cards: those that the user names, or those whose names are
 * roles. It serves text and columns in memory alike. */
#pragma once

#include "rows/read/ignored.h"

/* What the first rows hold in one column. */
typedef struct {
    size_t rows, with_text, with_cards;
    size_t weight; /* the cards, but at most two of each row */
    size_t fewest; /* in a row that has any */
} column_tally;

static inline void add_to_tally(column_tally *tally, cell_content content, size_t cards) {
    tally->rows++;
    tally->with_text += content == CELL_TEXT;
    if (content == CELL_CARDS) {
        tally->fewest = tally->with_cards++ == 0 || cards < tally->fewest ? cards : tally->fewest;
        tally->weight += cards < 2 ? cards : 2;
    }
}

static inline bool is_all_text(column_tally tally) {
    return tally.rows > 0 && tally.with_text == tally.rows;
}

/* With `while_text`, it may stop at the first row that has no such text. */
typedef column_tally tally_function(void *context, const table_column *column, bool while_text);

typedef enum {
    CHOICE_NONE,  /* the header does not have what is needed */
    CHOICE_GIVEN, /* by the user */
    CHOICE_ROLES,
    CHOICE_ALL /* but ids */
} column_choice;

typedef struct {
    column_choice choice;
    size_t names_found; /* of those that the user gave */
    bool has_named_id;  /* which is left out of all */
    hr_fault fault;     /* an unknown name (HR_ERROR_ARGUMENT), or two columns that could serve */
} choice_report;

/* Fills in a plan that has its format, delimiter and names. Rows are asked about only where names
 * cannot decide. */
choice_report choose_columns(read_plan *plan, tally_function *tally, void *context);

/* Whether the names have a role for each hand. */
bool names_the_hands(const read_plan *plan);

/* Whether the user gave no hands, so that roles must. */
static inline bool needs_roles(const row_format *format) {
    return format->columns == NULL || format->columns->columns[0].part == THE_BOARD;
}

/* Whether the user named a column. A board that could be cards does not count. */
bool needs_names(const row_format *format);
