/* What a cell holds, and the columns that hold cards though they were not chosen. */
#pragma once

#include "rows/read/table.h"

/* CELL_MISSING is a placeholder, or a word such as "fold". */
typedef enum { CELL_BLANK, CELL_MISSING, CELL_TEXT, CELL_CARDS } cell_content;

/* Stores how many cards there are, unless `cards` is NULL. */
cell_content content_of_cell(const read_plan *plan, const char *text, cell value, size_t *cards);

/* By a cell's first byte and by its second: the spellings of a card that may start so. */
extern const uint8_t first_byte_spellings[256], second_byte_spellings[256];

/* A quick test, which all cards in text pass, and little else. */
static inline bool may_hold_cards(const char *text, size_t start, size_t end) {
    const uint8_t *first = (const uint8_t *)text + start;
    if (end - start < 2) {
        return false;
    }
    first += first[0] == '"' && end - start > 2;
    return (first_byte_spellings[first[0]] & second_byte_spellings[first[1]]) != 0;
}

/* A list of ignored columns is a buffer of table_column. */
enum { MOST_IGNORED = 100 };

static inline const table_column *ignored_at(const buffer *list, size_t index) {
    return index < list->length / sizeof(table_column)
               ? (const table_column *)(const void *)list->bytes + index
               : NULL;
}

bool is_ignored(const buffer *list, size_t at, const char *name);

/* Adds the column, unless it is there or the list is full. Returns whether it did. */
bool list_as_ignored(buffer *list, size_t at, const char *name, size_t cards);

/* Any number could be a card, so among card numbers only a column with a role counts, and in the
 * UCI data set none does. */
bool may_be_ignored(const read_plan *plan, const char *name);

/* Lists the value of a JSON key, or those within it, where they hold cards and are not among the
 * `chosen` cells. Returns whether the list grew. */
bool find_ignored_value(const read_plan *plan, const char *text, const char *key, cell value,
                        const cell *chosen, buffer *list);

/* The same for all cells of a table's line, if the plan reports such columns. */
void find_ignored_cells(const read_plan *plan, const line *text, buffer *list);
