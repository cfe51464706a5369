/* All the ways in which a few narrow ranges can hold their cards together, to be drawn as one. That
 * saves draws, and these ranges never clash. A wide range stays by itself. */
#pragma once

#include "lib/equity/range.h"
#include "lib/equity/sample/disjoint_sets.h"

typedef struct {
    unsigned ranges;
    unsigned width; /* the cards of a way */
    size_t ways;
    hr_card_sets choices; /* the cards of each way */
    double *weights;
    /* The same cards, range by range, each from its highest card down. A spare word
     * follows, so that a way can be copied in whole words. */
    hr_card *cards;
} hr_combined_range;

/* Takes in the first of these ranges, and as many more as there is room for. NULL if there is no
 * memory. */
hr_combined_range *hr_combine_ranges(const hr_range *const *ranges, unsigned count);
void hr_free_combined_range(hr_combined_range *combined);
