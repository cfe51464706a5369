/* What a cell holds. */
#pragma once

#include "rows/plan/plan.h"
#include "rows/read/cells.h"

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

/* As "AK", "T9s", "XxXx", "??" and "AsKx" are. */
bool is_like_a_hand(const char *text);

/* Whether the cell's first word is. */
bool starts_like_cards(const char *text, cell value);
