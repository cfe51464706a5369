/* Turns a scoring's sizes into constants, so that each kernel's loops unroll for each size. */
#pragma once

#include "lib/core/games.h"

typedef struct {
    hr_play play;
    unsigned hand, board; /* where any five play, the board counts as part of the hand */
} hr_fixed_sizes;

#define HR_SIZES_KEY(play, hand, board) ((play) << 8U | (hand) << 4U | (board))

static inline unsigned hr_sizes_key(const hr_scoring *scoring) {
    if (scoring->play == HR_PLAY_TWO_AND_THREE) {
        return HR_SIZES_KEY(scoring->play, scoring->hand, scoring->board);
    }
    return HR_SIZES_KEY(scoring->play, scoring->hand + scoring->board, 0U);
}

#define HR_EACH_OMAHA_BOARD(EACH, hand, ...)                                                       \
    EACH(HR_PLAY_TWO_AND_THREE, hand, 3, __VA_ARGS__)                                              \
    EACH(HR_PLAY_TWO_AND_THREE, hand, 4, __VA_ARGS__)                                              \
    EACH(HR_PLAY_TWO_AND_THREE, hand, 5, __VA_ARGS__)

#define HR_EACH_SIZE(EACH, ...)                                                                    \
    EACH(HR_PLAY_ANY_FIVE, 5, 0, __VA_ARGS__)                                                      \
    EACH(HR_PLAY_ANY_FIVE, 6, 0, __VA_ARGS__)                                                      \
    EACH(HR_PLAY_ANY_FIVE, 7, 0, __VA_ARGS__)                                                      \
    HR_EACH_OMAHA_BOARD(EACH, 4, __VA_ARGS__)                                                      \
    HR_EACH_OMAHA_BOARD(EACH, 5, __VA_ARGS__)                                                      \
    HR_EACH_OMAHA_BOARD(EACH, 6, __VA_ARGS__)                                                      \
    EACH(HR_PLAY_BADUGI, 4, 0, __VA_ARGS__)                                                        \
    EACH(HR_PLAY_BADUGI, 5, 0, __VA_ARGS__)

/* Only HR_PLAY_WILD and HR_PLAY_ALL get past it: gen/games.c refuses any other game that would. */
#define HR_SWITCH_ON_SIZES(scoring, CASE, ...)                                                     \
    switch (hr_sizes_key(scoring)) {                                                               \
        HR_EACH_SIZE(CASE, __VA_ARGS__)                                                            \
    default:                                                                                       \
        break;                                                                                     \
    }

#define HR_SIZES_CASE(play, hand, board, function, ...)                                            \
    case HR_SIZES_KEY(play, hand, board):                                                          \
        return function((hr_fixed_sizes){play, hand, board}, __VA_ARGS__);

/* return function(the scoring's sizes as constants, arguments...). */
#define HR_RETURN_FOR_SIZES(scoring, ...) HR_SWITCH_ON_SIZES(scoring, HR_SIZES_CASE, __VA_ARGS__)
