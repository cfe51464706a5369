#include "lib/board/lists.h"

#include "lib/core/combinations.h"

#include <stdlib.h>

/* The holding's place among all of its size. */
static size_t number_of(const hr_holding_list *list, size_t place, unsigned hand_size) {
    const hr_card *cards = list->cards + place * hand_size;
    const size_t a = cards[0], b = cards[1];
    if (hand_size == 2) {
        return a + b * (b - 1) / 2;
    }
    const size_t c = cards[2], d = cards[3];
    return a + b * (b - 1) / 2 + c * (c - 1) * (c - 2) / 6 + d * (d - 1) * (d - 2) * (d - 3) / 24;
}

bool hr_match_holdings(unsigned hand_size, const hr_holding_list *ours,
                       const hr_holding_list *theirs, uint32_t *matches) {
    /* Counted from the end, so that 0 stands for none. */
    uint32_t *places = calloc(hr_count_combinations(hand_size, HR_DECK), sizeof *places);
    if (places == NULL) {
        return false;
    }
    for (size_t i = theirs->count; i-- > 0;) {
        places[number_of(theirs, i, hand_size)] = (uint32_t)(theirs->count - i);
    }
    for (size_t i = 0; i < ours->count; i++) {
        matches[i] = (uint32_t)theirs->count - places[number_of(ours, i, hand_size)];
    }
    free(places);
    return true;
}

void hr_sort_lists(const hr_kernel *kernel, const hr_scoring *scoring, const hr_card *board,
                   hr_rank *ranks, hr_sorted_list sorted[2], hr_levels *levels) {
    hr_rank *const by_list[] = {ranks, ranks + sorted[0].list->count};
    for (size_t i = 0; i < 2; i++) {
        kernel->rank->holdings(scoring, sorted[i].list->cards, sorted[i].list->count, board,
                               by_list[i]);
    }
    hr_find_levels(ranks, sorted[0].list->count + sorted[1].list->count, levels);
    for (size_t i = 0; i < 2; i++) {
        hr_sort_by_level(levels, by_list[i], sorted[i].list->count, sorted[i].order,
                         sorted[i].starts);
    }
}
