/* Who wins, given two ranks. */
#ifndef HANDRANK_EVAL_VERDICT_H
#define HANDRANK_EVAL_VERDICT_H

#include <handrank/eval.h>

/* Branch-free, so that loops over it vectorise. */
static inline uint8_t hr_verdict_of(hr_rank black, hr_rank white) {
    const uint8_t invalid = (uint8_t) - ((black == 0) | (white == 0));
    return (uint8_t)((black < white) * HR_BLACK_WINS | (white < black) * HR_WHITE_WINS | invalid);
}

#endif
