/* The part of a kernel that reads tables: it finds the cells, and then the cards in them. */
#pragma once

#include <handrank/base.h>

#include <stdbool.h>

enum {
    HR_NO_CARD = UINT8_MAX,     /* in a column, where a row has fewer cards than others */
    HR_INDEX_BYTES = 32 * 1024, /* the most text in one index */
    HR_INDEX_ROWS = 512,        /* and the most lines */
    HR_CELL_BYTES = 96,         /* the longest cell that vectors read */
    HR_UPCOMING_CELL_BYTES = 16,
    HR_JSON = 0 /* in place of a delimiter */
};

/* The structure of a table's lines: the offsets of their ends and of their delimiters, both outside
 * quotes. The delimiters of JSON are {}[],: */
typedef struct {
    size_t lines, count;
    bool may_have_inner_breaks;          /* line breaks inside quotes */
    uint16_t marks[HR_INDEX_BYTES + 64]; /* with room to spare, which a kernel may fill */
} hr_cell_index;

/* The kinds of byte that may stand between cards, as bits. */
enum {
    HR_GAP_BLANK = 1, /* a space or an apostrophe */
    HR_GAP_QUOTE = 2,
    HR_GAP_COMMA = 4,
    HR_GAP_SEMICOLON = 8,
    HR_GAP_DASH = 16,
    HR_GAP_PARENTHESIS = 32,
    HR_GAP_BRACKET = 64, /* square or curly */
    HR_GAP_BAR = 128,
    HR_GAP_ONLY_ONCE = HR_GAP_COMMA | HR_GAP_SEMICOLON | HR_GAP_DASH,
    HR_GAP_GROUPS = HR_GAP_PARENTHESIS | HR_GAP_BRACKET | HR_GAP_BAR
};

/* A byte's kind is the bit that the entries for both of its nibbles have. */
extern const uint8_t hr_gaps_by_low_nibble[16], hr_gaps_by_high_nibble[16];

#define HR_EMOJI_SELECTOR "\xEF\xB8\x8F" /* U+FE0F */

/* A column of cells. Each should be cards, with gaps before, between and after them.
 *
 * The cards are letters, with "10" for a ten and symbols for suits, all face first or all suit
 * first; or else numbers, which need a gap between them. A dash must stand alone between two cards.
 */
typedef struct {
    const char *text;
    size_t readable;               /* bytes of the text */
    const uint16_t *starts, *ends; /* HR_INDEX_ROWS of each */
    size_t count;
    bool are_numbers;
    bool has_escapes; /* as "\u2660" in JSON */
    /* Brackets, or a change in the gaps, make groups, which can move a card to another hand. A cell
     * is read only if no group starts before the card with this index. 1 allows any. */
    size_t groups_from;
    /* The address of text that the caller will read next, or 0. Memory would stand idle meanwhile,
     * so a kernel may prefetch HR_UPCOMING_CELL_BYTES of it for each cell. */
    uintptr_t upcoming;
} hr_card_cells;

typedef struct {
    /* Indexes whole lines, up to the first that only the slow path can divide. In CSV that is one
     * with a quote in the middle of a cell, and in JSON one that ends inside a string or has a
     * backslash outside one. */
    void (*index)(const char *text, size_t length, char delimiter, hr_cell_index *index);
    /* Fills `room` card columns, HR_INDEX_ROWS apart, with HR_NO_CARD after a cell's last card.
     * Sets `unread` to 1 for a cell with more cards or other text, whose cards then mean nothing,
     * and otherwise to 0. It may write up to HR_INDEX_ROWS entries of each. */
    void (*decode)(const hr_card_cells *cells, size_t room, hr_card *cards, uint8_t *unread);
} hr_cell_decoder;

extern const hr_cell_decoder hr_scalar_cells;

/* `decode` for one cell. False if it is unread. */
bool hr_read_cell(const hr_card_cells *cells, size_t row, size_t room, hr_card *cards);
