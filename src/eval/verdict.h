/* Who wins, given two ranks. Branch-free, so that loops over these vectorise. */
#ifndef HANDRANK_EVAL_VERDICT_H
#define HANDRANK_EVAL_VERDICT_H

#include <handrank/eval.h>

/* Ranks are below 2^15, and the baseline x86 vectors compare only signed numbers. */
static inline uint8_t hr_verdict_of_valid(hr_rank black, hr_rank white) {
    const int16_t lead = (int16_t)(white - black);
    return (uint8_t)((lead > 0 ? HR_BLACK_WINS : 0) | (lead < 0 ? HR_WHITE_WINS : 0));
}

static inline uint8_t hr_verdict_of(hr_rank black, hr_rank white) {
    return hr_verdict_of_valid(black, white) | ((black == 0) | (white == 0) ? HR_INVALID : 0);
}

#endif
