/* In place of few.h, deals.h and wild.h, for a kernel that leaves those to a narrower one. */
#pragma once

#include "lib/kernel/vector/holdings.h"
#include "lib/kernel/vector/rank.h"

static size_t rank_few_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            hr_rank *ranks) {
    return NARROWER_RANKER->rows(scoring, cards, hands, ranks);
}

static size_t rank_wild_hands(const hr_scoring *scoring, hand_source source, size_t hands,
                              hr_rank *ranks) {
    return source.in_rows ? NARROWER_RANKER->rows(scoring, source.rows, hands, ranks)
                          : NARROWER_RANKER->columns(scoring, source.columns, hands, ranks);
}

static size_t rank_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                        hr_rank *ranks) {
    return (hands > VEC_BYTES ? rank_many_rows : rank_few_rows)(scoring, cards, hands, ranks);
}

static size_t rank_holdings(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            const hr_card *board, hr_rank *ranks) {
    enum { FEWEST_WORTH_A_VIEW = 256 };
    const bool is_many = hands >= FEWEST_WORTH_A_VIEW && scoring->side == HR_SIDE_HIGH;
    return (is_many ? rank_many_holdings : NARROWER_RANKER->holdings)(scoring, cards, hands, board,
                                                                      ranks);
}

static size_t find_bad_deals(const hr_deck_check *deals, size_t rows, uint8_t *is_bad,
                             size_t *bad) {
    return NARROWER_RANKER->find_bad_deals(deals, rows, is_bad, bad);
}

static size_t rank_seats(const hr_scoring *scoring, const hr_columns *deals, size_t seats,
                         size_t rows, hr_rank *const *ranks) {
    return NARROWER_RANKER->seats(scoring, deals, seats, rows, ranks);
}

static size_t find_winners(const hr_rank *const *ranks, size_t seats, size_t rows,
                           uint64_t *winners) {
    return NARROWER_RANKER->winners(ranks, seats, rows, winners);
}
