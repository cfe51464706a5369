/* Labels for a block of deals that are already ranked. */
#pragma once

#include "lib/kernel/kernel.h"

#include <handrank/labels.h>

enum { HR_LABEL_ROWS = 512, HR_MADE_COUNT = HR_MADE_NOTHING + 1, HR_DRAW_COUNT = HR_DRAW_NONE + 1 };

/* A value for each row of a block. */
typedef uint16_t hr_label_column[HR_LABEL_ROWS];

/* Deals as card columns: each seat's hand, and then the board. HR_NO_CARD fills up a short hand or
 * board. A hand whose rank is 0 gets labels of 0, and may hold any bytes. */
typedef struct {
    hr_game game;
    size_t count; /* of rows, at most HR_LABEL_ROWS */
    size_t seats;
    size_t hand, board;   /* their numbers of columns */
    const hr_card *cards; /* card p of row i is cards[p * stride + i] */
    size_t stride;
    const hr_label_column *ranks; /* by seat */
} hr_label_block;

static inline const hr_card *hr_hand_cards(const hr_label_block *block, size_t seat, size_t card) {
    return block->cards + (seat * block->hand + card) * block->stride;
}

static inline const hr_card *hr_board_cards(const hr_label_block *block, size_t card) {
    return hr_hand_cards(block, block->seats, card);
}

/* The games that have `made`, `draw` and starting hands. */
static inline bool hr_has_hole_pairs(const hr_rules *rules) {
    return rules->takes_ranges;
}

/* The games that have nut ranks and textures. */
static inline bool hr_has_board(const hr_rules *rules) {
    return rules->with_board.most != 0;
}

/* These fill a column for each seat, with 0 before the flop. */
void hr_label_made(const hr_label_block *block, hr_label_column *made);
void hr_label_draws(const hr_label_block *block, hr_label_column *draws);
void hr_label_nut_ranks(const hr_label_block *block, hr_label_column *nut_ranks);

/* These fill one column, with 0 before the flop. They do not check the board. */
void hr_count_same_face(const hr_label_block *block, uint16_t *counts);
void hr_count_same_suit(const hr_label_block *block, uint16_t *counts);
void hr_count_in_straight(const hr_label_block *block, uint16_t *counts);
