/* The equity of many deals of known hands, one at a time and from any number of threads. */
#pragma once

#include "lib/equity/rows/draws.h"

typedef struct hr_solver hr_solver;

/* For about so many deals of 1 to `players` hands. The options are those of hr_equity_batch, and
 * their `progress` is called on this thread alone. NULL after a failure. */
hr_solver *hr_new_solver(const hr_kernel *kernel, hr_game game, size_t players, size_t deals,
                         const hr_equity_options *options, hr_error *error);
void hr_free_solver(hr_solver *solver);

/* `cards` is each hand and then the board. Stores an equity for each player, or NaN if the deal is
 * invalid. A single player meets a random hand. */
hr_status hr_solve_deal(hr_solver *solver, const hr_card *cards, unsigned players,
                        unsigned hand_size, unsigned board_size, double *equities, hr_error *error);

/* `cards` is two and then the board. NaN if they are invalid, or the board is short of a flop. */
double hr_solve_strength(const hr_solver *solver, const hr_card *cards, unsigned board_size);
