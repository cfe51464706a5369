/* Who wins, given two ranks. Branch-free, so that loops over these vectorise. */
#pragma once

#include <handrank/eval.h>
#include <stdbool.h>

/* Not for HR_NO_LOW: it compares signed numbers, as the baseline x86 vectors do. */
static inline uint8_t hr_verdict_of_valid(hr_rank black, hr_rank white) {
    const int16_t first = (int16_t)black;
    const int16_t second = (int16_t)white;
    return (uint8_t)((first < second ? HR_BLACK_WINS : 0) | (second < first ? HR_WHITE_WINS : 0));
}

/* Pair i is black[i * step] and white[i * step]. Returns how many verdicts are HR_INVALID, which
 * it looks for only if some rank may be 0. */
static inline size_t hr_judge_pairs(const hr_rank *black, const hr_rank *white, size_t step,
                                    size_t pairs, bool all_valid, uint8_t *restrict verdicts) {
    for (size_t i = 0; i < pairs; i++) {
        verdicts[i] = hr_verdict_of_valid(black[i * step], white[i * step]);
    }
    size_t invalid = 0;
    for (size_t i = 0; !all_valid && i < pairs; i++) {
        const bool is_invalid = (black[i * step] == 0) | (white[i * step] == 0);
        verdicts[i] |= is_invalid ? HR_INVALID : 0;
        invalid += is_invalid;
    }
    return invalid;
}
