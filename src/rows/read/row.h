/* The slow path for one row, which validates it. Only it builds error messages. */
#pragma once

#include "lib/text/tokenizer.h"
#include "rows/plan/format.h"

typedef struct {
    hr_spelled_card spelled; /* offsets count from the start of the line */
    size_t cell;
    size_t group; /* changes at labels, bars and brackets */
    size_t run;   /* changes around cards that are run together, or quoted together */
    bool follows_empty_cell, is_number;
    hr_label label;
} written_card;

/* The hands, then the board. */
typedef struct {
    bool is_blank;
    bool is_from_cells; /* so a card's `cell` is its place among the table's chosen columns */
    /* Whether the cells' sizes alone gave the shape, so that rows like it can be read in batches;
     * and whether the columns, and not counting, said where the board starts. */
    bool is_plain, has_parts;
    uint8_t in_cell[MAX_PLACES];
    /* For a line of cells: where more can be added, and how many of the header's it lacks. */
    bool has_end;
    size_t end, missing_cells;
    row_shape shape;
    unsigned opponents;        /* only if the format has a column for them */
    hr_card cards[MAX_PLACES]; /* HR_NO_CARD for a hand that is out of the deal, or short */
    size_t count;              /* of the cards that were written */
    written_card written[HR_MAX_ROW_CARDS];
} row;

/* Reads, divides and checks a free-form line. */
hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_fault *fault);

enum { MOST_WORDS = 6 * HR_MAX_ROW_CARDS }; /* a showdown's have chips between them */

/* The words of a line that should be cards. Each one's label is the last that came before it. */
typedef struct {
    const char *text;
    size_t length, count;
    bool are_chosen; /* by column */
    hr_word words[MOST_WORDS];
} word_list;

/* The steps of parse_row, which tables take too. The second appends to the row's written cards, and
 * only the last fills in `cards`. */
hr_status list_words(const row_format *format, word_list *list, hr_fault *fault);
hr_status read_words(const row_format *format, const word_list *list, row *out, hr_fault *fault);
hr_status divide_row(const row_format *format, row *dealt, hr_fault *fault);
hr_status check_row(const row_format *format, row *dealt, hr_fault *fault);

enum { FEWEST_IN_A_HAND = 4 };

/* Whether the text is much like a hand, though perhaps in a spelling that is not read. */
bool looks_like_a_hand(const char *text, size_t length);

static inline hr_status refuse_too_many_cards(size_t offset, hr_fault *fault) {
    hr_refuse(fault, HR_ERROR_COUNT, offset, "too many cards for any game");
    return hr_advise(fault, HR_HINT_EXTRA_COLUMN);
}

/* Whether a row whose last columns are empty can divide in only one way. */
bool may_stop_short(const row_format *format);

/* divide_row, where the last `board` cards are known to be the board. Checks no sizes. */
hr_status divide_hands(const row_format *format, size_t board, row *dealt, hr_fault *fault);

/* Whether a hand that is shorter than another may be padded to its size. */
bool may_be_uneven(const row_format *format);

/* Fills up each hand that has cards with HR_NO_CARD, to the size of the largest. */
hr_status pad_hands(unsigned *sizes, size_t hands, row *dealt, hr_fault *fault);

/* Checks the labels against the row's shape, and puts Black's hand first. */
hr_status apply_labels(row *dealt, hr_fault *fault);

/* How `count` cards divide when nothing on the line says. */
bool count_divides(const row_format *format, size_t count, row_shape *shape);
hr_status divide_count(const row_format *format, size_t count, row_shape *shape, hr_fault *fault);

/* Fails on a card outside the deck, or one dealt twice; hands may share a card unless the format
 * has one deck. The fault's offset is the card's index. The padding of a short hand is passed over.
 */
hr_status check_deal(const row_format *format, const hr_card *cards, row_shape shape,
                     hr_fault *fault);

/* Appends the cards of the text at `cards[*count]`. Its jokers follow those that are there. */
hr_status append_text_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                            size_t capacity, size_t *count, hr_fault *fault);

/* No hand has as few cards as a row has parts, so ["AsKs", "2c3d4h"] is a hand and its board. */
static inline bool may_be_parts(const row_format *format, size_t items) {
    return (format->hands == 2 || hr_games[format->game].with_board.most != 0) && items >= 2 &&
           items <= format->hands + 1;
}

/* For a row that has its `cards` and their count: gives it its shape, and checks it. `sizes` are
 * those of the hands and the board, or NULL if the count must divide it. */
hr_status deal_numbers(const row_format *format, unsigned sizes[3], row *dealt, hr_fault *fault);

/* Where the card with this index starts; past the last card, where that one does. */
static inline size_t offset_of_card(const row *dealt, size_t index) {
    const size_t last = dealt->count - 1;
    return dealt->count > 0 ? dealt->written[index < last ? index : last].spelled.start : 0;
}
