/* Who wins, given two ranks. Branch-free, so that loops over these vectorise. */
#ifndef HANDRANK_LIB_EVAL_VERDICT_H
#define HANDRANK_LIB_EVAL_VERDICT_H

#include <handrank/eval.h>

/* Not for HR_NO_LOW: it compares signed numbers, as the baseline x86 vectors do. */
static inline uint8_t hr_verdict_of_valid(hr_rank black, hr_rank white) {
    const int16_t first = (int16_t)black;
    const int16_t second = (int16_t)white;
    return (uint8_t)((first < second ? HR_BLACK_WINS : 0) | (second < first ? HR_WHITE_WINS : 0));
}

static inline uint8_t hr_verdict_of(hr_rank black, hr_rank white) {
    return hr_verdict_of_valid(black, white) | (black == 0 ? HR_INVALID : 0) |
           (white == 0 ? HR_INVALID : 0);
}

#endif
