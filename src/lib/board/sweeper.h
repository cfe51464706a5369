/* A sweep goes through holdings from the worst to the best. It keeps the weight of theirs that it
 * has passed: in all, and of those with each card. What one of ours beats is then the whole, less
 * the parts that its cards block. docs/algorithm.md has more. The code is in sweeps/, and is
 * compiled once for each instruction set. */
#pragma once

#include "lib/board/fixed_point.h"
#include "lib/board/prepared.h"

#include <float.h>

HR_INLINE bool hr_is_weight(double weight) {
    return weight >= 0 && weight <= DBL_MAX;
}

/* For each of our holdings. A sweep adds to those that are not NULL. */
typedef struct {
    hr_units *wins, *ties, *totals;
} hr_unit_values;

/* The same for hr_board_values, which stores them. */
typedef struct {
    float *wins, *ties, *totals;
} hr_float_values;

/* A weight may be rounded by half a unit. Beside this many, that does not show. */
#define HR_ENOUGH_UNITS (UINT64_C(1) << 40)

typedef struct hr_sweeper {
    /* Each array has HR_PADDED_COMBOS numbers, and the tiles' holdings are both ours and theirs.
     * Without `ties`, `wins` gets half pots: twice the weight that is beaten, and once the tied. */
    void (*add_tiles)(const hr_tiles *tiles, const hr_units *weights, hr_unit_values sums);
    /* For four cards. The weights end with one more, which is 0. */
    void (*add_lists)(const hr_list_pair *pair, const hr_units *weights, hr_units *scratch,
                      hr_unit_values sums);
    hr_status (*values)(const hr_board *board, const float *weights, size_t vectors,
                        hr_float_values values);

    /* These take HR_MAX_COMBOS numbers. `convert` returns how many weights above 0 got less than
     * HR_ENOUGH_UNITS. Twice the sum of all fits in 64 bits. */
    bool (*are_weights)(const double *weights);
    size_t (*convert)(const double *weights, hr_units *converted);
    void (*divide)(const hr_units *halves, const hr_units *totals, double *shares);
} hr_sweeper;

enum { HR_CARD_TRIPLES = 22100, HR_SUBSETS = HR_DECK + HR_MAX_COMBOS + HR_CARD_TRIPLES };

/* The numbers that a sweep through lists keeps, for each vector. */
static inline size_t hr_list_scratch(unsigned hand_size, size_t our_count) {
    return (hand_size == 2 ? HR_DECK : HR_SUBSETS) + our_count;
}

extern const hr_sweeper hr_portable_sweeper, hr_avx2_sweeper;

const hr_sweeper *hr_sweeper_of(const hr_kernel *kernel);
