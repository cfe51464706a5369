/* Stepping through every hand of a size. */
#pragma once

#include "lib/core/deck.h"

#include <stdbool.h>

static inline void hr_first_combination(hr_card *cards, size_t count, hr_card lowest_card) {
    for (size_t i = 0; i < count; i++) {
        cards[i] = (hr_card)(lowest_card + i);
    }
}

static inline uint64_t hr_count_combinations(size_t count, size_t deck_size) {
    uint64_t total = 1;
    for (size_t i = 0; i < count; i++) {
        total = total * (deck_size - i) / (i + 1);
    }
    return total;
}

/* The next ascending hand in dictionary order. False after the last. */
static inline bool hr_next_combination(hr_card *cards, size_t count, hr_card deck_end) {
    for (size_t i = count; i-- > 0;) {
        if (cards[i] < deck_end - (count - i)) {
            hr_first_combination(cards + i, count - i, (hr_card)(cards[i] + 1));
            return true;
        }
    }
    return false;
}
