/* What the user says about the rows of an input, and the sizes that follow from it. */
#pragma once

#include "lib/core/fault.h"
#include "lib/kernel/kernel.h"
#include "lib/text/spelling.h"

enum {
    MAX_HANDS = 23, /* two cards each, and a board */
    /* Seats that are out of the deal have places too, so there can be more than the deck has. */
    MAX_PLACES = MAX_HANDS * HR_MAX_HAND + HR_MAX_BOARD,
    MAX_NAME_BYTES = 128
};

/* What a column holds, if it is not the hand of the seat with that number, from 0. */
enum { ANY_CARDS = MAX_HANDS, SOME_HAND, THE_BOARD };

typedef struct {
    size_t at;                 /* from 0 */
    char name[MAX_NAME_BYTES]; /* if this is not empty, the header decides `at` */
    uint8_t part;
} table_column;

typedef struct {
    size_t count;
    table_column columns[MAX_PLACES];
} column_list;

/* Appends those of "6-9,1-5" or "hero,flop". */
hr_status parse_columns(const char *text, uint8_t part, column_list *list, hr_fault *fault);
bool has_names(const column_list *list);

bool can_delimit(char mark);
/* Reads one mark of ASCII, or "tab". */
hr_status parse_delimiter(const char *text, char *delimiter, hr_fault *fault);

/* A game and a number of hands are enough; zeros are the defaults for the rest. */
typedef struct {
    hr_game game;
    bool game_may_change; /* to the one that the rows suggest, in showdowns and annotations */
    unsigned hands; /* in each row; 0 for a showdown's seats, of which there may be any number */
    input_kind input;
    const column_list *columns; /* NULL for those that the header names, or else all */
    char delimiter;             /* 0 if not given */
    unsigned hand_size;         /* 0 if not given */
    bool board_size_given;
    unsigned board_size;
    bool one_deck, mixed;
    /* The input is a table, whose columns decide `hands`. Hands may be out of the deal, and the
     * board may be of any size. */
    bool annotating;
    bool fixed_header; /* skip exactly `header_lines`, and detect no titles */
    uint64_t header_lines;
    bool every_line; /* skip nothing: a blank line is a bad line */
} row_format;

/* Whether even a header is a bad line, so that every line has its answer. */
static inline bool skips_no_line(const row_format *format) {
    return format->every_line && !format->annotating && !format->fixed_header;
}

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

/* hr_make_scoring; but in a game without a board, a board's cards join the hand. */
static inline bool scoring_for(hr_game game, hr_side side, size_t hand, size_t board,
                               hr_scoring *scoring) {
    const bool joins = hr_games[game].with_board.most == 0;
    return hr_make_scoring(game, side, joins ? hand + board : hand, joins ? 0 : board, scoring);
}

/* Whether more cards on the board would give this hand a rank. */
bool awaits_board(hr_game game, size_t hand, size_t board);

/* The first valid row of an input fixes the sizes, so that a dropped card is caught. */
typedef struct {
    bool settled;
    row_shape shape;
    uint64_t offset; /* of that row */
} first_shape;

/* Settles the shape, or holds this one to it. The caller places the fault. */
hr_status check_shape(const row_format *format, first_shape *first, row_shape shape,
                      uint64_t offset, hr_fault *fault);

/* Drops advice that would spoil the valid rows above the fault, or that was already taken. */
void keep_sound_advice(const row_format *format, const first_shape *first, uint64_t offset,
                       hr_fault *fault);
