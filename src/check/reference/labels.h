/* The rules of the labels, stated again in the words of the manual. */
#pragma once

#include "check/reference/reference.h"

#include <handrank/equity.h>

/* A board, and every two cards that could join it, best first. */
typedef struct {
    hr_game game;
    hr_card cards[HR_MAX_BOARD];
    size_t count;
    reference_score alone; /* REFERENCE_INVALID below five cards */
    reference_score lowest_straight;
    int same_face, same_suit, in_straight;
    size_t holding_count;
    struct reference_holding {
        reference_score score;
        hr_card cards[2];
        uint16_t next_worse; /* the first holding with a lower score */
    } holdings[HR_MAX_COMBOS];
} reference_board;

/* The board is 3 to 5 valid cards. */
void reference_open_board(hr_game game, const hr_card *cards, size_t count, reference_board *board);

/* These take a valid hand, and its score on the board. */
const char *reference_made(const reference_board *board, const hr_card hole[2],
                           reference_score score);
const char *reference_draw(const reference_board *board, const hr_card hole[2],
                           reference_score score);
unsigned reference_nut_rank(const reference_board *board, const hr_card *hand, size_t hand_count,
                            reference_score score);

void reference_starting_hand(const hr_card hole[2], char name[4]);
