/* The steps of a showdown: check the table, rank its hands, pay the pots. */
#pragma once

#include "lib/core/fault.h"
#include "lib/kernel/kernel.h"

#include <handrank/showdown.h>

typedef struct {
    hr_game game;
    const hr_player *players;
    size_t player_count;
    const hr_card *board;
    size_t board_count; /* the cards of each */
    size_t extra_boards;
    uint64_t antes, rake;
    uint64_t mucked; /* seats */
    hr_odd_chips odd_chips;
    bool may_be_preflop; /* for expected payouts, hands need no board yet */
} hr_seating;

static inline const hr_card *hr_board_at(const hr_seating *seating, size_t index) {
    return seating->board_count == 0 ? seating->board
                                     : seating->board + index * seating->board_count;
}

/* Which block of outcomes and pots is this board's, counted from 0. Block 0 is the whole hand. */
static inline size_t hr_block_of_board(const hr_seating *seating, size_t board) {
    return seating->extra_boards > 0 ? board + 1 : 0;
}

static inline uint64_t hr_seat_bit(size_t seat) {
    return UINT64_C(1) << seat;
}

static inline size_t hr_first_seat(uint64_t seats) {
    return (size_t)__builtin_ctzll(seats);
}

static inline uint64_t hr_later_seats(uint64_t seats) {
    return seats & (seats - 1);
}

static inline unsigned hr_count_seats(uint64_t seats) {
    return (unsigned)__builtin_popcountll(seats);
}

/* A mask, for loops that must not branch. */
static inline uint64_t hr_all_or_none(bool condition) {
    return -(uint64_t)condition;
}

static inline hr_rank hr_side_rank(const hr_outcome *outcome, hr_side side) {
    return side == HR_SIDE_LOW ? outcome->low_rank : outcome->rank;
}

static inline bool hr_has_mucked(const hr_seating *seating, size_t seat) {
    return (seating->mucked >> seat & 1) != 0;
}

/* The seats that have neither folded nor mucked. */
static inline uint64_t hr_shown_seats(const hr_seating *seating) {
    uint64_t seats = 0;
    for (size_t seat = seating->player_count; seat-- > 0;) {
        seats = 2 * seats + !seating->players[seat].folded;
    }
    return seats & ~seating->mucked;
}

/* Whether there are other seats, but no second hand to compare with. */
static inline bool hr_is_unopposed(const hr_seating *seating) {
    return seating->player_count > 1 && hr_later_seats(hr_shown_seats(seating)) == 0;
}

/* NULL if all have folded or mucked. */
const hr_player *hr_first_shown_hand(const hr_seating *seating);

/* Whether the game, or in short deck the size of the hands, calls for more of a board. */
bool hr_has_cards_to_come(const hr_seating *seating);

/* Adds a public call's options to its seating. */
hr_status hr_take_pot_options(const hr_pot_options *given, hr_seating *seating, hr_error *error);

/* The same, and checks the game, the pointers and the table. */
hr_status hr_accept_seating(const hr_pot_options *options, hr_seating *seating, hr_error *error);

/* For a known game. Points `*culprit` at the card at fault, if one is. */
hr_status hr_check_seating(const hr_seating *seating, const hr_card **culprit, hr_fault *fault);

/* The part of that check which needs no cards. */
hr_status hr_check_stakes(const hr_seating *seating, hr_fault *fault);

/* Settles a table that passed the check, and returns the number of pots. */
size_t hr_settle_seating(const hr_kernel *kernel, const hr_seating *seating, hr_outcome *outcomes,
                         hr_pot *pots);

/* The last step of that: each board's outcomes hold their ranks and are otherwise zero. */
size_t hr_pay_seating(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots);

typedef struct {
    size_t seat;
    uint64_t chips;
} hr_uncalled_bet;

/* What the stakes alone decide: the uncalled bet, and each pot's seats, chips and rake. Returns the
 * number of pots. */
size_t hr_gather_pots(const hr_seating *seating, hr_uncalled_bet *uncalled, hr_pot *pots);

/* hr_expected_payouts for a table that passed the check. */
hr_status hr_expect_seating(const hr_kernel *kernel, const hr_seating *seating,
                            hr_payout_cache *cache, double *expected, hr_error *error);
