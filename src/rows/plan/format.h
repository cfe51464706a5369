/* What the user says about the rows of an input, and the sizes that follow from it. */
#pragma once

#include "lib/core/fault.h"
#include "lib/kernel/kernel.h"
#include "lib/text/spelling.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_HANDS = 23, /* two cards each, and a board */
    /* Seats that are out of the deal have places too, so there can be more than the deck has. */
    MAX_PLACES = MAX_HANDS * HR_MAX_HAND + HR_MAX_BOARD,
    MAX_NAME_BYTES = 128
};

/* In any letter case. */
static inline bool is_word(const char *word, size_t length, const char *name) {
    return length > 0 && (word[0] | 0x20) == (name[0] | 0x20) && length == strlen(name) &&
           strncasecmp(word, name, length) == 0;
}

/* What a column holds, if it is not the hand of the seat with that number, from 0. */
enum { ANY_CARDS = MAX_HANDS, SOME_HAND, THE_BOARD };

/* What a column's name says about it. */
typedef enum {
    ROLE_NONE,
    ROLE_ID,
    ROLE_RAKE,
    ROLE_ANTES,
    ROLE_BLACK,
    ROLE_WHITE,
    ROLE_HAND,
    ROLE_BOARD,
    ROLE_FLOP,
    ROLE_TURN,
    ROLE_RIVER
} column_role;

typedef struct {
    const char *name;
    column_role role;
} role_name;

/* Ends with a NULL name. */
extern const role_name role_names[];

/* In any letter case. */
column_role role_of(const char *name, size_t length);

typedef struct {
    size_t at;                 /* from 0 */
    char name[MAX_NAME_BYTES]; /* if this is not empty, the header decides `at` */
    uint8_t part;
    uint8_t role;
    /* JSON's objects may differ in which key they use for a part. Of the alternatives that an
     * object has, the first with cards is read. */
    uint8_t alternative;
    uint8_t cards; /* of an ignored column: how many it was found to hold */
    bool is_spare; /* an alternative key that no object in the sample has */
} table_column;

table_column make_column(size_t at, const char *name, uint8_t part);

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

/* A board for every row, which is used if its text names no column. */
typedef struct {
    size_t count; /* which detection refuses if it is too large */
    hr_card cards[HR_MAX_BOARD];
} fixed_board;

/* The count is 0 if the text is not cards. */
fixed_board parse_fixed_board(hr_game game, const char *text);

/* What the rows are for. Only detection asks. */
typedef enum { TASK_SCORE, TASK_ANNOTATE, TASK_SHOWDOWN } row_task;

/* A game and a number of hands are enough; zeros are the defaults for the rest. */
typedef struct {
    row_task task;
    hr_game game;
    bool game_may_change; /* none was given, so the rows may suggest one */
    unsigned hands;       /* in each row; in an annotation, the columns decide */
    input_kind input;
    const column_list *columns; /* NULL for those that the header names, or else all */
    fixed_board board;
    char delimiter;              /* 0 if not given */
    const char *const *na_texts; /* further spellings of an empty cell */
    size_t na_count;
    unsigned hand_size; /* 0 if not given */
    bool board_size_given;
    unsigned board_size;
    bool one_deck, mixed;
    bool allows_gaps;             /* a hand may be out of the deal, and the board of any size */
    bool may_be_preflop;          /* a showdown's hands need no board yet, for expected payouts */
    bool takes_starting_hands;    /* as "AKs", in place of a hand's two cards */
    const char *opponents_column; /* NULL unless a column has each row's number of them */
    unsigned free_seats;          /* how many seats those opponents and the hands may take */
    bool fixed_header;            /* skip exactly `header_lines`, and detect no titles */
    uint64_t header_lines;
    bool every_line; /* skip nothing: a blank line is a bad line */
} row_format;

static inline row_format for_annotating(row_format format) {
    format.task = TASK_ANNOTATE;
    format.one_deck = format.allows_gaps = true;
    return format;
}

/* False where a game without a board was only the default: joining a board to the hands would then
 * be a guess. */
static inline bool takes_board_cards(const row_format *format) {
    return !format->game_may_change || hr_games[format->game].with_board.most != 0;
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
    bool is_fixed;
    row_shape shape;
    uint64_t offset; /* of that row */
} first_shape;

/* Records the first row's shape, and checks later rows against it. The caller sets the fault's
 * offset. */
hr_status check_shape(const row_format *format, first_shape *first, row_shape shape,
                      uint64_t offset, hr_fault *fault);

/* Drops a hint that would make the earlier valid rows invalid, or that the user already follows. */
void keep_sound_advice(const row_format *format, const first_shape *first, uint64_t offset,
                       hr_fault *fault);
