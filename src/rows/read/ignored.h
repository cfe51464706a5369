/* The columns that hold cards though they were not chosen. */
#pragma once

#include "rows/read/cell_content.h"
#include "rows/read/table.h"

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
