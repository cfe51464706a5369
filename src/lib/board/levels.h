/* Holdings on one board have few different ranks. Numbered from the worst, these are their levels,
 * by which one counting pass sorts them. */
#pragma once

#include "lib/core/tables.h"

/* Two cards play, with at most 91 pairs of faces and 56 ways to join a flush. */
enum { HR_MOST_LEVELS = 160, HR_RANK_WORDS = HR_MOST_RANKS / 64 + 1 };

typedef struct {
    uint64_t present[HR_RANK_WORDS]; /* a bit for each rank */
    uint8_t of_rank[HR_MOST_RANKS + 1];
    hr_rank ranks[HR_MOST_LEVELS];
    unsigned count; /* Rank 0 gets this level, which is one past the best. */
} hr_levels;

void hr_find_levels(const hr_rank *ranks, size_t rank_count, hr_levels *levels);

/* Level i is order[starts[i]] up to order[starts[i + 1]]. Those of rank 0 follow the last. */
typedef uint32_t hr_level_starts[HR_MOST_LEVELS + 2];

/* Lists the places of the ranks from the worst to the best. */
void hr_sort_by_level(const hr_levels *levels, const hr_rank *ranks, size_t count, uint32_t *order,
                      hr_level_starts starts);
