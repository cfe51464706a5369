/* One hold'em hand against a random one, after the flop. A row is worked out by itself, until
 * enough rows have come with the same board up to suits. Then all holdings on that board are worked
 * out at once, and kept for the later rows. Both ways count whole numbers, and give the same bits.
 */
#pragma once

#include "lib/equity/rows/draws.h"

/* Any thread may use it, without a lock. It takes at most 21 MiB. */
typedef struct hr_board_cache hr_board_cache;

/* NULL if there is no memory. */
hr_board_cache *hr_new_board_cache(const hr_kernel *kernel, hr_game game);
void hr_free_board_cache(hr_board_cache *cache);

/* The share of the stub's two-card holdings that the first hand beats on the board as it is. */
double hr_strength(const hr_order *order, const hr_known_deal *deal);

bool hr_can_meet_random_hand(const hr_spot *shape);
void hr_equity_against_random(const hr_order *order, const hr_known_deal *deal, double *equities);
