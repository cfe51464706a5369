/* All the ways in which a few narrow ranges can hold their cards together, to be drawn as one. That
 * saves draws, and these ranges never clash. A wide range stays by itself. */
#pragma once

#include "lib/equity/range.h"
#include "lib/equity/sample/alias_table.h"

typedef struct {
    unsigned ranges;
    unsigned width; /* the cards of a way */
    size_t ways;
    hr_alias_table aliases;
    uint64_t *sets; /* the cards of each way */
    double *weights;
    hr_card *cards; /* the same as `sets`, range by range, each from its highest card down */
} hr_combined_range;

/* Takes in the first of these ranges, and as many more as there is room for. NULL if there is no
 * memory. */
hr_combined_range *hr_combine_ranges(const hr_range *const *ranges, unsigned count);
void hr_free_combined_range(hr_combined_range *combined);
