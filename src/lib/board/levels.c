#include "lib/board/levels.h"

#include <string.h>

void hr_find_levels(const hr_rank *ranks, size_t rank_count, hr_levels *levels) {
    memset(levels->present, 0, sizeof levels->present);
    for (size_t i = 0; i < rank_count; i++) {
        levels->present[ranks[i] / 64] |= UINT64_C(1) << ranks[i] % 64;
    }
    levels->present[0] |= 1;
    unsigned count = 0;
    for (unsigned word = HR_RANK_WORDS; word-- > 0;) {
        for (uint64_t rest = levels->present[word]; rest != 0; count++) {
            const unsigned bit = hr_top_card(rest);
            levels->ranks[count] = (hr_rank)(64 * word + bit);
            levels->of_rank[64 * word + bit] = (uint8_t)count;
            rest ^= UINT64_C(1) << bit;
        }
    }
    levels->count = count - 1;
}

void hr_sort_by_level(const hr_levels *levels, const hr_rank *ranks, size_t count, uint32_t *order,
                      hr_level_starts starts) {
    uint32_t next[HR_MOST_LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        next[levels->of_rank[ranks[i]]]++;
    }
    starts[0] = 0;
    for (unsigned level = 0; level <= levels->count; level++) {
        starts[level + 1] = starts[level] + next[level];
        next[level] = starts[level];
    }
    for (size_t i = 0; i < count; i++) {
        order[next[levels->of_rank[ranks[i]]]++] = (uint32_t)i;
    }
}
