/* Remembers the equities of deals that are the same up to suits, in bounded memory. */
#pragma once

#include "lib/equity/rows/draws.h"

#include <pthread.h>

enum { HR_DEAD_SET, HR_BOARD_SET, HR_FIRST_HAND_SET };

/* A deal with its suits and seats in a standard order. */
typedef struct {
    unsigned players, random_opponents;
    uint64_t sets[HR_FIRST_HAND_SET + HR_SEATS]; /* by hr_tally_bit; 0 after the last player's */
    unsigned seats[HR_SEATS];                    /* where each hand came from */
    uint64_t hash;
} hr_standard_deal;

/* A hand may be a starting hand. With `keeps_suits`, only the seats change. */
void hr_standardize(const hr_known_deal *deal, uint64_t dead, bool keeps_suits,
                    hr_standard_deal *standard);

/* Any thread may use it. */
typedef struct {
    pthread_mutex_t lock;
    unsigned players; /* the most in a deal */
    size_t slots;
    uint64_t *words; /* for each slot, the sets, the random opponents and then the equities */
} hr_memo;

/* Close it even after a failure, which means that there is no memory. */
bool hr_open_memo(hr_memo *memo, unsigned players, size_t deals);
void hr_close_memo(hr_memo *memo);

bool hr_recall(hr_memo *memo, const hr_standard_deal *deal, double *equities);
void hr_remember(hr_memo *memo, const hr_standard_deal *deal, const double *equities);
