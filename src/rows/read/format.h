/* What the user says about the rows of an input, and the sizes that follow from it. */
#pragma once

#include "lib/core/fault.h"
#include "lib/kernel/kernel.h"

typedef enum { INPUT_TEXT, INPUT_IDS, INPUT_UCI } input_kind;

enum { MAX_COLUMNS = HR_MAX_ROW_CARDS };

typedef struct {
    size_t count;           /* 0 for all fields, in order */
    size_t at[MAX_COLUMNS]; /* from 0 */
} column_list;

/* Reads "6-9,1-5". */
hr_status parse_columns(const char *text, column_list *columns, hr_fault *fault);

/* A game and a number of hands are enough; zeros are the defaults for the rest. */
typedef struct {
    hr_game game;
    unsigned hands; /* in each row; 0 for a showdown's seats, of which there may be any number */
    input_kind input;
    column_list columns;
    unsigned hand_size; /* 0 if not given */
    bool board_size_given;
    unsigned board_size;
    bool one_deck, mixed;
    bool fixed_header; /* skip exactly `header_lines`, and detect no titles */
    uint64_t header_lines;
    bool every_line; /* skip nothing: a blank line is a bad line */
} row_format;

/* A row is so many hands of one size, and then the board. */
typedef struct {
    unsigned hands, hand, board;
} row_shape;

static inline size_t board_start(row_shape shape) {
    return (size_t)shape.hands * shape.hand;
}

static inline size_t cards_in_row(row_shape shape) {
    return board_start(shape) + shape.board;
}

/* The sizes that the format gives, and otherwise the largest board and the smallest hand that suit
 * them. Fails if the game has none. */
hr_status choose_row_shape(const row_format *format, row_shape *shape, hr_fault *fault);

/* The first valid row of an input fixes the sizes, so that a dropped card is caught. */
typedef struct {
    bool settled;
    row_shape shape;
} first_shape;

/* Settles the shape, or holds this one to it. The caller places the fault. */
hr_status check_shape(const row_format *format, first_shape *first, row_shape shape,
                      hr_fault *fault);
