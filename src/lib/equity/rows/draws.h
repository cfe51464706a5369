/* Known hold'em hands with at most two cards to draw, straight from the look-up tables. */
#pragma once

#include "lib/core/tally.h"
#include "lib/equity/spot.h"

/* One valid deal. Its sets of cards are by hr_tally_bit. */
typedef struct {
    unsigned players, hand_size, board_size;
    const hr_card *hands, *board;
    uint64_t stub; /* the cards of the deck that are neither in the deal nor dead */
    unsigned random_opponents;
    struct hr_board_cache *cache; /* may be NULL, and must be if any card is dead */
} hr_known_deal;

/* For two or more players, on a board of three to five cards. */
bool hr_can_count_draws(const hr_spot *shape);
void hr_draw_equities(const hr_order *order, const hr_known_deal *deal, double *equities);

/* The half pots that a hand wins from the stub's two-card holdings, on the board as it is. */
uint32_t hr_count_halves(const hr_order *order, hr_tally hand, hr_tally board, unsigned board_size,
                         uint64_t stub);
