/* Turns a scoring's sizes into constants, so that each kernel's loops unroll for each size. */
#ifndef HANDRANK_LIB_KERNEL_SHAPES_H
#define HANDRANK_LIB_KERNEL_SHAPES_H

#include "lib/core/games.h"

typedef struct {
    hr_play play;
    unsigned hand, board; /* where any five play, the board counts as part of the hand */
} hr_shape;

#define HR_SHAPE_KEY(play, hand, board) ((play) << 8U | (hand) << 4U | (board))

static inline unsigned hr_shape_key(const hr_scoring *scoring) {
    if (scoring->play == HR_PLAY_TWO_AND_THREE) {
        return HR_SHAPE_KEY(scoring->play, scoring->hand, scoring->board);
    }
    return HR_SHAPE_KEY(scoring->play, scoring->hand + scoring->board, 0U);
}

#define HR_SHAPE_CASE(play, hand, board, function, ...)                                            \
    case HR_SHAPE_KEY(play, hand, board):                                                          \
        return function((hr_shape){play, hand, board}, __VA_ARGS__)

#define HR_OMAHA_CASES(hand, ...)                                                                  \
    HR_SHAPE_CASE(HR_PLAY_TWO_AND_THREE, hand, 3, __VA_ARGS__);                                    \
    HR_SHAPE_CASE(HR_PLAY_TWO_AND_THREE, hand, 4, __VA_ARGS__);                                    \
    HR_SHAPE_CASE(HR_PLAY_TWO_AND_THREE, hand, 5, __VA_ARGS__)

/* return function(the scoring's shape as a constant, arguments...) */
#define HR_RETURN_FOR_SHAPE(scoring, ...)                                                          \
    switch (hr_shape_key(scoring)) {                                                               \
        HR_SHAPE_CASE(HR_PLAY_ANY_FIVE, 5, 0, __VA_ARGS__);                                        \
        HR_SHAPE_CASE(HR_PLAY_ANY_FIVE, 6, 0, __VA_ARGS__);                                        \
        HR_SHAPE_CASE(HR_PLAY_ANY_FIVE, 7, 0, __VA_ARGS__);                                        \
        HR_OMAHA_CASES(4, __VA_ARGS__);                                                            \
        HR_OMAHA_CASES(5, __VA_ARGS__);                                                            \
        HR_OMAHA_CASES(6, __VA_ARGS__);                                                            \
        HR_SHAPE_CASE(HR_PLAY_BADUGI, 4, 0, __VA_ARGS__);                                          \
        HR_SHAPE_CASE(HR_PLAY_BADUGI, 5, 0, __VA_ARGS__);                                          \
    default:                                                                                       \
        __builtin_trap();                                                                          \
    }

#endif
