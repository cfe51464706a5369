#include "check/cases/questions.h"

#include "lib/core/combinations.h"

#include <handrank/cards.h>

question_series edges_then_deals(const edge_cases *edges, size_t hands, uint64_t seed,
                                 uint64_t deals) {
    return (question_series){.scoring = edges->scoring,
                             .hands = hands,
                             .edges = edges,
                             .seed = seed,
                             .total = edges->rows + deals};
}

question_series every_hand(hr_scoring scoring) {
    const hr_card lowest = hr_lowest_card(&hr_games[scoring.game]);
    question_series series = {.scoring = scoring,
                              .hands = 1,
                              .total = hr_count_combinations(hand_width(scoring), lowest)};
    hr_first_combination(series.combination, hand_width(scoring), lowest);
    return series;
}

size_t next_question(question_series *series, hr_card *row) {
    const hr_scoring scoring = series->scoring;
    const size_t width = series->hands * scoring.hand + scoring.board;
    const uint64_t index = series->taken++;
    if (series->edges == NULL) {
        memcpy(row, series->combination, width);
        hr_next_combination(series->combination, width);
    } else if (index >= series->edges->rows) {
        hr_deal(scoring.game, series->seed, index - series->edges->rows, width, 1, row, NULL);
    } else if (series->hands == 1) {
        copy_hand(scoring, series->edges->cards + index * pair_width(scoring), 0, row);
    } else {
        memcpy(row, series->edges->cards + index * width, width);
    }
    return width;
}

#define IN_EACH_SUIT(face) face "C ", face "D ", face "H ", face "S "

size_t spell_row(const hr_card *cards, size_t count, char *text) {
    static const char names[HR_DECK][4] = {IN_EACH_SUIT("2"), IN_EACH_SUIT("3"), IN_EACH_SUIT("4"),
                                           IN_EACH_SUIT("5"), IN_EACH_SUIT("6"), IN_EACH_SUIT("7"),
                                           IN_EACH_SUIT("8"), IN_EACH_SUIT("9"), IN_EACH_SUIT("T"),
                                           IN_EACH_SUIT("J"), IN_EACH_SUIT("Q"), IN_EACH_SUIT("K"),
                                           IN_EACH_SUIT("A")};
    for (size_t i = 0; i + 1 < count; i++) {
        memcpy(text + 3 * i, names[cards[i]], sizeof names[0]);
    }
    memcpy(text + 3 * (count - 1), names[cards[count - 1]], 2);
    text[3 * count - 1] = '\0';
    return 3 * count - 1;
}
