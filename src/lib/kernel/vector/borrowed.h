/* In place of few.h, for AVX-512: which code takes a call of which length. The narrower kernel is
 * faster at what fills less than about half a block. */
#pragma once

#include "lib/kernel/avx512/few_holdem.h"
#include "lib/kernel/avx512/many_holdem.h"
#include "lib/kernel/avx512/part_block.h"
#include "lib/kernel/vector/deals.h"
#include "lib/kernel/vector/holdings.h"
#include "lib/kernel/vector/wild.h"

enum { FEWEST_IN_PART_BLOCK = 37, FEWEST_WORTH_A_VIEW = VEC_BYTES + ROWS_THAT_LOADS_OVERRUN };

/* Where any five play, there is at most a block. */
static size_t rank_few_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            hr_rank *ranks) {
    if (hands < FEWEST_IN_PART_BLOCK || scoring->play != HR_PLAY_ANY_FIVE) {
        return NARROWER_RANKER->rows(scoring, cards, hands, ranks);
    }
    return rank_part_block(scoring, cards, hands, ranks);
}

static size_t rank_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                        hr_rank *ranks) {
    return (hands > VEC_BYTES ? rank_many_rows : rank_few_rows)(scoring, cards, hands, ranks);
}

static size_t rank_holdings(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            const hr_card *board, hr_rank *ranks) {
    if (HR_UNLIKELY(scoring->game != HR_GAME_HOLDEM)) {
        const bool is_many = hands >= FEWEST_WORTH_A_VIEW && scoring->side == HR_SIDE_HIGH;
        return (is_many ? rank_many_holdings : NARROWER_RANKER->holdings)(scoring, cards, hands,
                                                                          board, ranks);
    }
    if (hands > MOST_IN_A_VECTOR) {
        return rank_many_holdem(scoring, cards, hands, board, ranks);
    }
    if (hands < FEWEST_IN_A_VECTOR) {
        return hr_rank_holdem_singly(scoring, cards, hands, board, ranks);
    }
    return rank_few_holdem(scoring, cards, hands, board, ranks);
}
