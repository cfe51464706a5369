/* From lists of ranks, one list a player and one column a deal, to shares of the pot. The loops are
 * plain and free of branches, so that the compiler turns them into vector code. */
#pragma once

#include "lib/equity/spot.h"

enum {
    HR_POT = 2520, /* divides evenly among any number of players up to ten */
    HR_BATCH = 512 /* deals at a time: their ranks stay in cache, and their sums within 31 bits */
};

typedef struct {
    int16_t of[HR_SEATS][HR_BATCH];
} hr_shares;

/* Splits HR_POT among the best ranks in each of up to HR_BATCH deals. Nobody gets anything where
 * all have HR_NO_LOW. */
void hr_split_pots(const hr_rank *const *ranks, unsigned players, size_t deals, hr_shares *shares);

typedef struct {
    int64_t wins, ties, shares;
} hr_score;

/* Adds each player's score, times `sign`, where column i stands for ways[i] <= 1024 deals. */
void hr_score_columns(const hr_rank *const *ranks, unsigned players, const int16_t *ways,
                      size_t columns, int64_t sign, hr_score *scores);
