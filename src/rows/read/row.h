/* A line of text as hands and a board. */
#ifndef HANDRANK_ROWS_READ_ROW_H
#define HANDRANK_ROWS_READ_ROW_H

#include "lib/kernel/kernel.h"
#include "lib/text/tokenizer.h"

typedef enum { INPUT_TEXT, INPUT_IDS, INPUT_UCI } input_kind;

enum { MAX_COLUMNS = 2 * HR_MAX_PAIR_CARDS }; /* UCI takes two fields a card */

typedef struct {
    size_t count;           /* 0 for all fields, in order */
    size_t at[MAX_COLUMNS]; /* from 0 */
} column_list;

/* Reads "6-9,1-5". */
hr_status parse_columns(const char *text, column_list *columns, hr_error *error);

typedef struct {
    hr_game game;
    unsigned hands; /* on each line: 1 or 2 */
    input_kind input;
    column_list columns;
    unsigned hand_size; /* 0 if not given */
    bool board_size_given;
    unsigned board_size;
    bool one_deck, mixed;
} row_format;

typedef struct {
    unsigned hand, board;
} row_shape;

static inline size_t cards_in_row(const row_format *format, row_shape shape) {
    return (size_t)format->hands * shape.hand + shape.board;
}

typedef struct {
    hr_spelled_card spelled; /* offsets count from the start of the line */
    size_t group;
    bool follows_empty_cell;
    hr_label label;
} row_card;

/* Black's cards, then White's, then the board. */
typedef struct {
    size_t count;
    row_card cards[HR_MAX_PAIR_CARDS];
    row_shape shape;
    bool shares_a_card; /* between the two hands */
} row;

/* Reads, divides and checks a line. A blank line succeeds with no cards. */
hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_error *error);

/* Stores the shape of a line that is valid and not blank. False, storing nothing, for any other. */
bool learn_row_shape(const row_format *format, const char *text, size_t length, row_shape *shape);

/* The steps of parse_row. The first leaves the cards as they were written. */
hr_status read_row_cards(const row_format *format, const char *text, size_t length, row *out,
                         hr_error *error);
hr_status divide_row(const row_format *format, const char *text, row *cards, hr_error *error);

/* How `count` cards divide when nothing on the line says. */
hr_status divide_count(const row_format *format, size_t count, row_shape *shape, hr_error *error);

/* The sizes that the format gives, and otherwise the largest board and the smallest hand that suit
 * them. Fails if the game has none. */
hr_status choose_row_shape(const row_format *format, row_shape *shape, hr_error *error);

/* Where the card with this index starts, or past the last card; in characters from 1. */
size_t column_of_card(const char *text, const row *cards, size_t index);

#endif
