#include "verify/questions.h"

#include "core/combinations.h"

#include <handrank/cards.h>

question_series edges_then_deals(const edge_cases *edges, size_t hands, uint64_t seed,
                                 uint64_t deals) {
    return (question_series){.shape = edges->shape,
                             .hands = hands,
                             .edges = edges,
                             .seed = seed,
                             .total = edges->rows + deals};
}

question_series every_hand(deal_shape shape) {
    const hr_card lowest = hr_lowest_card(&hr_games[shape.game]);
    question_series series = {.shape = shape, .hands = 1, .total = 1};
    for (size_t i = 0; i < hand_width(shape); i++) {
        series.total = series.total * (HR_DECK - lowest - i) / (i + 1);
    }
    hr_first_combination(series.combination, hand_width(shape), lowest);
    return series;
}

size_t next_question(question_series *series, hr_card *row) {
    const deal_shape shape = series->shape;
    const size_t width = series->hands * shape.hand + shape.board;
    const uint64_t index = series->taken++;
    if (series->edges == NULL) {
        memcpy(row, series->combination, width);
        hr_next_combination(series->combination, width);
    } else if (index >= series->edges->rows) {
        hr_deal(shape.game, series->seed, index - series->edges->rows, width, 1, row, NULL);
    } else if (series->hands == 1) {
        copy_hand(shape, series->edges->cards + index * pair_width(shape), 0, row);
    } else {
        memcpy(row, series->edges->cards + index * width, width);
    }
    return width;
}

size_t spell_row(const hr_card *cards, size_t count, char *text) {
    for (size_t i = 0; i < count; i++) {
        text[3 * i] = HR_FACE_LETTERS[hr_face(cards[i])];
        text[3 * i + 1] = "CDHS"[hr_suit(cards[i])];
        text[3 * i + 2] = i + 1 < count ? ' ' : '\0';
    }
    return 3 * count - 1;
}
