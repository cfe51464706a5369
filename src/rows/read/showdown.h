/* A showdown as people write it: players such as "AsAh", "As Ah=10.42", "muck=50" and "fold=20",
 * and boards with "/" between them. */
#pragma once

#include "lib/eval/hand_words.h"
#include "lib/showdown/amounts.h"
#include "lib/showdown/seats.h"
#include "rows/read/table.h"

enum { MAX_WRITTEN_CARDS = 2 * HR_DECK }; /* room to find which card is dealt twice */

enum { MOST_BLOCKS = 1 + HR_MAX_BOARDS };

/* The amounts that belong to no seat. */
typedef enum { THE_ANTES, THE_RAKE, TABLE_AMOUNTS } table_amount;

/* Points into itself, so it cannot be copied. Offsets count bytes of the text that was read. */
typedef struct {
    hr_seating seating;
    hr_player players[HR_MAX_SEATS];
    size_t player_offsets[HR_MAX_SEATS], board_offset;
    /* The last board so far; the seating counts the cards of the first. */
    size_t last_board_count, last_board_offset;
    uint64_t seats_with_chips;
    /* As they were written; check_written turns them into the seating's chips. */
    hr_amount stakes[HR_MAX_SEATS], table_amounts[TABLE_AMOUNTS];
    unsigned decimals;  /* a chip is 10^-decimals */
    bool has_fractions; /* some amount is not whole */
    hr_card cards[MAX_WRITTEN_CARDS];
    size_t card_offsets[MAX_WRITTEN_CARDS], card_count;

    /* What settle_written adds. */
    hr_outcome outcomes[MOST_BLOCKS * HR_MAX_SEATS];
    hr_pot pots[MOST_BLOCKS * HR_MAX_SEATS];
    size_t pot_count;
    bool is_undecided; /* hands meet before the flop, so there are no winners or payouts yet */

    /* What expect_written adds. */
    bool has_expected;
    double expected[HR_MAX_SEATS]; /* in chips */
} written_showdown;

void start_written(written_showdown *written, hr_game game);

/* Each of these takes one text, and its faults have an offset in that text. */
hr_status read_player(written_showdown *written, const char *text, size_t length, hr_fault *fault);
hr_status read_board(written_showdown *written, const char *text, size_t length, hr_fault *fault);

/* Reads an amount that stands at this place of the text into one of the showdown's. */
hr_status read_amount(written_showdown *written, const char *text, cell place, hr_amount *amount,
                      hr_fault *fault);

/* Gives the seating its chips, in the finest unit that an amount needs. */
hr_status count_in_chips(written_showdown *written, hr_fault *fault);

/* Where no game was named and there is no board, hands too small for high are hold'em. */
void guess_preflop_game(written_showdown *written);

/* Counts the chips, and checks the table. A fault's offset is in the text of its seat. */
hr_status check_written(written_showdown *written, hr_fault *fault);

/* The parser whose `out` is a written_showdown. A free-form line has the players and then the
 * board, between bars, or else between commas, semicolons or tabs. Players written as one word each
 * need nothing but a space between them. A blank line gives no players. */
line_parser parse_showdown_line;

/* The same for a free-form line, which needs no plan. */
hr_status read_showdown(const row_format *format, const line *text, written_showdown *written,
                        hr_fault *fault);

static inline row_shape shape_of_showdown(const written_showdown *checked) {
    const hr_seating *seating = &checked->seating;
    const hr_player *hand = hr_first_shown_hand(seating);
    return (row_shape){(unsigned)seating->player_count,
                       hand != NULL ? (unsigned)hand->card_count : 0,
                       (unsigned)seating->board_count};
}

/* For a showdown that passed the check. */
void settle_written(written_showdown *written, const hr_kernel *kernel);

/* Whether chips were paid by hands that cards to come could still change. */
bool is_paid_too_early(const written_showdown *settled);

/* Adds the expected payouts. `cache` may be NULL. */
hr_status expect_written(written_showdown *settled, const hr_kernel *kernel, hr_payout_cache *cache,
                         hr_fault *fault);

/* Amounts in the unit in which they were written: spell_chips(settled, chips).text. */
typedef struct {
    char text[HR_AMOUNT_SIZE + 8];
} spelled_amount;
spelled_amount spell_chips(const written_showdown *settled, uint64_t chips);
/* With at least two decimals. */
spelled_amount spell_expected(const written_showdown *settled, size_t seat);

/* A settled showdown as a whole, or on one of its several boards. */
typedef struct {
    const written_showdown *settled;
    size_t boards; /* that it is made of; 0 if it has its own ranks */
    const hr_card *board;
    const hr_outcome *outcomes;
    const hr_pot *pots;
} showdown_view;

showdown_view view_whole(const written_showdown *settled);
/* From 0. If there is only one, this is the whole. */
showdown_view view_board(const written_showdown *settled, size_t board);

static inline bool is_whole(const showdown_view *view) {
    return view->outcomes == view->settled->outcomes;
}

/* False if the seat has no rank, or no such side, or a hand on each of several boards. */
bool word_seat(const showdown_view *view, size_t seat, hr_side side, hr_hand_words *words);

typedef struct {
    char text[HR_MAX_BOARDS * (HR_REASON_SIZE + sizeof " / ")];
} pot_reason;
pot_reason explain_pot(const showdown_view *view, size_t pot);
