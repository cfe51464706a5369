/* Known hold'em hands with at most two cards to draw, straight from the look-up tables. */
#pragma once

#include "lib/equity/spot.h"

/* One valid deal. Its sets of cards are by hr_tally_bit. */
typedef struct {
    unsigned players, hand_size, board_size;
    const hr_card *hands, *board;
    uint64_t stub; /* the cards of the deck that are neither in the deal nor dead */
} hr_known_deal;

/* For two or more players, on a board of three to five cards. */
bool hr_can_count_draws(const hr_spot *shape);
void hr_draw_equities(const hr_order *order, const hr_known_deal *deal, double *equities);

/* The share of the stub's two-card holdings that the first hand beats on the board as it is. */
double hr_strength(const hr_order *order, const hr_known_deal *deal);

/* On the river, a single hand's equity against a random one is its strength. */
bool hr_can_use_strength(const hr_spot *shape);
void hr_river_equity(const hr_order *order, const hr_known_deal *deal, double *equities);
