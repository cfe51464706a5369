/* Two lists of holdings, of two or four cards each, and their order on a board. */
#pragma once

#include "lib/board/levels.h"
#include "lib/kernel/kernel.h"

typedef struct {
    size_t count;
    const hr_card *cards; /* ascending within each holding */
} hr_holding_list;

typedef struct {
    const hr_holding_list *list;
    uint32_t *order; /* has room for the list */
    hr_level_starts starts;
} hr_sorted_list;

/* For each of our holdings, stores the place of the first of theirs that has the same cards, or
 * else the number of theirs. False if there is no memory. */
bool hr_match_holdings(unsigned hand_size, const hr_holding_list *ours,
                       const hr_holding_list *theirs, uint32_t *matches);

/* Sorts both lists by the same levels. `ranks` is room for both. The board must be valid. */
void hr_sort_lists(const hr_kernel *kernel, const hr_scoring *scoring, const hr_card *board,
                   hr_rank *ranks, hr_sorted_list sorted[2], hr_levels *levels);

/* What a sweep through the lists needs to know. */
typedef struct {
    unsigned hand_size, levels;
    const hr_sorted_list *ours, *theirs;
    const uint32_t *matches;
} hr_list_pair;
