#include "check/reference/reference.h"

#include <string.h>

static size_t rank_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                        hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++, cards += scoring->hand + scoring->board) {
        ranks[i] =
            reference_rank(scoring->game, scoring->side, cards, scoring->hand, scoring->board);
        invalid += ranks[i] == 0;
    }
    return invalid;
}

static size_t rank_columns(const hr_scoring *scoring, const hr_columns *columns, size_t hands,
                           hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++) {
        hr_card cards[HR_MAX_CARDS];
        for (size_t position = 0; position < scoring->hand + scoring->board; position++) {
            cards[position] = columns->at[position][i];
        }
        invalid += rank_rows(scoring, cards, 1, &ranks[i]);
    }
    return invalid;
}

static size_t rank_holdings(const hr_scoring *scoring, const hr_card *holdings, size_t hands,
                            const hr_card *board, hr_rank *ranks) {
    hr_card cards[HR_MAX_CARDS];
    memcpy(cards + scoring->hand, board, scoring->board);
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++) {
        memcpy(cards, holdings + i * scoring->hand, scoring->hand);
        invalid += rank_rows(scoring, cards, 1, &ranks[i]);
    }
    return invalid;
}

static const hr_ranker reference_ranker = {
    .rows = rank_rows, .columns = rank_columns, .holdings = rank_holdings};

/* With no decoder, every line goes through the general tokenizer. */
const hr_kernel reference_kernel = {"reference", &reference_ranker, NULL};

const hr_kernel *kernel_or_reference_at(size_t index) {
    if (hr_kernel_at(index) != NULL) {
        return hr_kernel_at(index);
    }
    return hr_kernel_at(index - 1) != NULL ? &reference_kernel : NULL;
}
