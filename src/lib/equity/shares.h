/* Shares of the pot, as whole numbers. */
#pragma once

#include "lib/equity/spot.h"

enum {
    HR_POT = 2520, /* divides evenly among any number of players up to ten */
    HR_BATCH = 512 /* deals at a time: their ranks stay in cache, and their sums within 31 bits */
};

typedef struct {
    int16_t of[HR_SEATS][HR_BATCH];
} hr_shares;

typedef struct {
    int64_t wins, ties, shares;
} hr_score;
