/* The steps of a showdown: check the table, rank its hands, pay the pots. */
#ifndef HANDRANK_LIB_SHOWDOWN_TABLE_H
#define HANDRANK_LIB_SHOWDOWN_TABLE_H

#include "lib/kernel/kernel.h"

#include <handrank/showdown.h>

typedef struct {
    hr_game game;
    const hr_player *players;
    size_t player_count;
    const hr_card *board;
    size_t board_count;
} hr_table;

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

/* The best rank among these seats, or HR_NO_LOW if they have none. */
hr_rank hr_best_rank(const hr_outcome *outcomes, uint64_t seats, hr_side side);

/* Puts the seat, from 1, before the error's message. Seat 0 is the board. */
hr_status hr_blame_seat(hr_error *error, hr_status status, size_t seat);

/* Points `*culprit` at the card at fault, if one is. */
hr_status hr_check_table(const hr_table *table, const hr_card **culprit, hr_error *error);

/* Settles a table that passed the check, and returns the number of pots. */
size_t hr_settle_table(const hr_kernel *kernel, const hr_table *table, hr_outcome *outcomes,
                       hr_pot *pots);

/* The last step of that: `outcomes` hold their ranks and are otherwise zero. */
size_t hr_pay_pots(const hr_player *players, size_t player_count, hr_outcome *outcomes,
                   hr_pot *pots);

#endif
