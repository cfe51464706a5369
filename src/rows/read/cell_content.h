/* What a cell holds. */
#pragma once

#include "rows/plan/plan.h"
#include "rows/read/cells.h"

/* CELL_MISSING is a placeholder, or a word such as "fold". */
typedef enum { CELL_BLANK, CELL_MISSING, CELL_TEXT, CELL_CARDS } cell_content;

/* In any letter case. */
bool is_among(const char *word, size_t length, const char *const *words, size_t count);

/* NA, NaN, null, None, fold or muck, in any case. */
bool means_no_cards(const char *word, size_t length);

/* Whether a cell's whole text is a placeholder such as "-" or "N/A", or one of the user's. */
bool is_placeholder(const row_format *format, const char *text, size_t length);

/* Stores how many cards there are, unless `cards` is NULL. */
cell_content content_of_cell(const read_plan *plan, const char *text, cell value, size_t *cards);

/* The spellings of a card that a cell's first and second byte allow, and that its third rules out.
 */
extern const uint8_t first_byte_spellings[256], second_byte_spellings[256],
    third_byte_excludes[256];

/* A quick test, which all cards in text pass, and little else. It reads up to four bytes. */
static inline bool may_start_cards(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text + (text[0] == '"');
    return (first_byte_spellings[bytes[0]] & second_byte_spellings[bytes[1]] &
            ~third_byte_excludes[bytes[2]]) != 0;
}

/* The same for a cell, past which nothing is read. */
static inline bool may_hold_cards(const char *text, size_t start, size_t end) {
    if (end - start >= 4) {
        return may_start_cards(text + start);
    }
    char padded[4] = {0};
    for (size_t i = start; i < end; i++) {
        padded[i - start] = text[i];
    }
    return may_start_cards(padded);
}

/* As "AK", "T9s", "XxXx", "??" and "AsKx" are. */
bool is_like_a_hand(const char *text);

/* Whether the cell's first word is. */
bool starts_like_cards(const char *text, cell value);
