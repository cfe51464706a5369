#include "lib/core/games.h"
#include "lib/eval/verdict.h"

#include <string.h>

hr_verdict hr_compare(hr_game game, const hr_card *black, const hr_card *white, size_t count) {
    if (!hr_has_one_winner(game)) {
        return HR_INVALID;
    }
    const hr_rank ranks[] = {hr_eval(game, black, count), hr_eval(game, white, count)};
    uint8_t verdict = 0;
    hr_judge_pairs(&ranks[0], &ranks[1], 1, 1, false, &verdict);
    return (hr_verdict)verdict;
}

size_t hr_compare_batch(hr_game game, const hr_card *cards, size_t cards_per_hand, size_t pairs,
                        uint8_t *verdicts) {
    enum { STRETCH = 2048 };
    if (verdicts == NULL) {
        return pairs;
    }
    if (cards == NULL || cards_per_hand > HR_MAX_CARDS || !hr_has_one_winner(game)) {
        memset(verdicts, HR_INVALID, pairs);
        return pairs;
    }
    size_t invalid = 0;
    for (size_t done = 0; done < pairs; done += STRETCH) {
        const size_t stretch = pairs - done < STRETCH ? pairs - done : STRETCH;
        hr_rank ranks[2 * STRETCH];
        const size_t invalid_hands = hr_eval_batch(game, cards + done * 2 * cards_per_hand,
                                                   cards_per_hand, 2 * stretch, ranks);
        invalid +=
            hr_judge_pairs(ranks, ranks + 1, 2, stretch, invalid_hands == 0, verdicts + done);
    }
    return invalid;
}
