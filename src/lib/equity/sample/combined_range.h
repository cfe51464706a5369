/* All the ways in which a few narrow ranges can hold their cards together, to be drawn as one. That
 * saves draws, and these ranges never clash. A wide range stays by itself. */
#pragma once

#include "lib/equity/range.h"
#include "lib/equity/sample/alias_table.h"

enum { HR_MOST_WAYS = 16384 }; /* small enough to stay in cache */

typedef struct {
    unsigned ranges;
    hr_alias_table aliases;
    uint64_t sets[HR_MOST_WAYS]; /* the cards of each way */
    /* The same in order, two a range. */
    hr_card cards[HR_MOST_WAYS][2 * HR_MAX_EQUITY_PLAYERS];
    double weights[HR_MOST_WAYS];
} hr_combined_range;

/* Takes in the first of these ranges, which must leave a deal, and as many more as there is room
 * for. NULL if there is no memory. */
hr_combined_range *hr_combine_ranges(const hr_range *const *ranges, unsigned count);
void hr_free_combined_range(hr_combined_range *combined);
