/* Rows of cards: one hand or two, and then the board that they share. */
#ifndef HANDRANK_CHECK_CASES_SHAPE_H
#define HANDRANK_CHECK_CASES_SHAPE_H

#include "lib/kernel/kernel.h"

#include <stdlib.h>
#include <string.h>

/* The sizes are ones that the game takes; `board` is 0 where there is none. */
typedef struct {
    hr_game game;
    size_t hand, board;
} deal_shape;

static inline size_t hand_width(deal_shape shape) {
    return shape.hand + shape.board;
}

static inline size_t pair_width(deal_shape shape) {
    return 2 * shape.hand + shape.board;
}

/* A hi-lo game has two sides, the high and the low. */
static inline unsigned side_count(deal_shape shape) {
    return hr_games[shape.game].hi_lo ? 2 : 1;
}

static inline hr_scoring scoring_of(deal_shape shape, hr_side side) {
    hr_scoring scoring = {0};
    if (!hr_make_scoring(shape.game, side, shape.hand, shape.board, &scoring)) {
        abort(); /* a deal_shape has only sizes that its game takes */
    }
    return scoring;
}

/* Copies a hand of the pair, Black's for seat 0 and White's for 1, and then the board. */
static inline void copy_hand(deal_shape shape, const hr_card *pair, size_t seat, hr_card *hand) {
    memcpy(hand, pair + seat * shape.hand, shape.hand);
    memcpy(hand + shape.hand, pair + 2 * shape.hand, shape.board);
}

#endif
