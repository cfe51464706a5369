/* Which cards of a deal are equally likely to be any that is left. loops/stub.h deals them. */
#pragma once

#include "lib/equity/batch.h"

typedef struct {
    unsigned deck_end, gone_count, taken_count, open_count;
    hr_card gone[HR_LARGEST_DECK];  /* the same in every deal; ascending */
    uint8_t taken[HR_LARGEST_DECK]; /* the columns that ranges fill */
    uint8_t open[HR_LARGEST_DECK];  /* the columns to fill */
} hr_stub_dealer;

void hr_open_stub_dealer(const hr_spot *spot, const unsigned *ranged_seats, unsigned ranged_count,
                         hr_stub_dealer *dealer);
