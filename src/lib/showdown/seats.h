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
    uint64_t antes;
} hr_seating;

static inline const hr_card *hr_board_at(const hr_seating *seating, size_t index) {
    return index == 0 ? seating->board : seating->board + index * seating->board_count;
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

static inline hr_rank hr_side_rank(const hr_outcome *outcome, hr_side side) {
    return side == HR_SIDE_LOW ? outcome->low_rank : outcome->rank;
}

/* NULL if all have folded. */
const hr_player *hr_first_shown_hand(const hr_seating *seating);

/* For a known game. Points `*culprit` at the card at fault, if one is. */
hr_status hr_check_seating(const hr_seating *seating, const hr_card **culprit, hr_fault *fault);

/* The part of that check which needs no cards. */
hr_status hr_check_stakes(const hr_seating *seating, hr_fault *fault);

/* Settles a table that passed the check, and returns the number of pots. */
size_t hr_settle_seating(const hr_kernel *kernel, const hr_seating *seating, hr_outcome *outcomes,
                         hr_pot *pots);

/* The last step of that: each board's outcomes hold their ranks and are otherwise zero. */
size_t hr_pay_seating(const hr_seating *seating, hr_outcome *outcomes, hr_pot *pots);
