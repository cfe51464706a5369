/* The equity of many deals of known hands, one at a time and from any number of threads. */
#pragma once

#include "lib/equity/rows/opponents.h"

typedef struct hr_solver hr_solver;

/* For about so many deals of 1 to `players` hands. The options are those of hr_equity_batch, and
 * their `progress` is called on this thread alone. NULL after a failure. */
hr_solver *hr_new_solver(const hr_kernel *kernel, hr_game game, size_t players, size_t deals,
                         const hr_equity_options *options, hr_error *error);
void hr_free_solver(hr_solver *solver);

/* Makes it a table's solver, before its first deal. Every row then meets these opponents, which
 * must outlast it, and a row is exact if that is quick, even if the options ask for sampling. */
void hr_solve_for_table(hr_solver *solver, const hr_opponents *opponents);

/* `cards` is each hand and then the board. Stores an equity for each player, or NaN if the deal is
 * invalid. A single player meets a random hand. */
hr_status hr_solve_deal(hr_solver *solver, const hr_card *cards, unsigned players,
                        unsigned hand_size, unsigned board_size, double *equities, hr_error *error);

/* The same for a table's row. Its hands may be starting hands, and meet the table's opponents and
 * so many random ones. NaN also stands for a row that leaves those no deal. */
hr_status hr_solve_row(hr_solver *solver, const hr_card *cards, unsigned players,
                       unsigned hand_size, unsigned board_size, unsigned random_opponents,
                       double *equities);

/* Against the table's first opponent, or else a random hand. `cards` is two and then the board. NaN
 * if they are invalid, or the board is short of a flop. */
double hr_solve_strength(const hr_solver *solver, const hr_card *cards, unsigned board_size);
