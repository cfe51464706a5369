/* Rows of cards: one hand or two, and then the board that they share. */
#pragma once

#include "check/cases/draw.h"
#include "lib/kernel/kernel.h"

#include <handrank/eval.h>
#include <stdlib.h>
#include <string.h>

static inline size_t hand_width(hr_scoring scoring) {
    return scoring.hand + scoring.board;
}

static inline size_t pair_width(hr_scoring scoring) {
    return 2 * scoring.hand + scoring.board;
}

static inline const hr_rules *rules_in(hr_scoring scoring) {
    return &hr_games[scoring.game];
}

/* A bit for each card number. */
static inline uint64_t wild_cards(hr_scoring scoring) {
    const hr_rules *rules = rules_in(scoring);
    return rules->wild == HR_WILD_DEUCES
               ? hr_cards_of_face(HR_DEUCE)
               : hr_deck_cards(rules) & hr_cards_of_face(hr_face(HR_JOKER));
}

/* For a side and sizes that the game is known to take. */
static inline hr_scoring scoring_of(hr_game game, hr_side side, size_t hand, size_t board) {
    hr_scoring made = {0};
    if (!hr_make_scoring(game, side, hand, board, &made)) {
        abort();
    }
    return made;
}

static inline hr_scoring on_side(hr_scoring scoring, hr_side side) {
    return scoring_of(scoring.game, side, scoring.hand, scoring.board);
}

static inline hr_rank rank_on(const hr_kernel *kernel, const hr_scoring *scoring,
                              const hr_card *hand) {
    hr_rank rank = 0;
    kernel->rank->rows(scoring, hand, 1, &rank);
    return rank;
}

static inline hr_rank rank_beside(const hr_scoring *scoring, const hr_card *hand,
                                  const hr_card *board) {
    return (scoring->side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(
        scoring->game, hand, scoring->hand, board, scoring->board);
}

/* Copies a hand of the pair, Black's for seat 0 and White's for 1, and then the board. */
static inline void copy_hand(hr_scoring scoring, const hr_card *pair, size_t seat, hr_card *hand) {
    memcpy(hand, pair + seat * scoring.hand, scoring.hand);
    memcpy(hand + scoring.hand, pair + 2 * scoring.hand, scoring.board);
}
