/* The first step on card columns: rank every hand, judge pairs, and find the rows that fail. */
#pragma once

#include "lib/eval/hand_words.h"
#include "rows/read/batch.h"

/* By seat and row. A hand that is out of the deal, or still awaits its board, has a rank of 0. It
 * is too large for the stack. */
typedef struct {
    _Alignas(64) uint8_t verdicts[BATCH_ROWS]; /* of two hands */
    uint8_t is_bad[BATCH_ROWS];
    hr_rank high[MAX_HANDS][BATCH_ROWS];
    hr_rank low[MAX_HANDS][BATCH_ROWS]; /* in hi-lo games */
} batch_scores;

/* Fills `out`, and returns whether every row is valid. If not, `out->is_bad` says which. */
bool score_batch(const row_format *format, const hr_kernel *kernel, const batch *rows,
                 batch_scores *out);

/* The rank of one seat in one row, or 0. */
hr_rank rank_seat(hr_game game, hr_side side, const hr_ranker *ranker, const batch *rows,
                  size_t seat, size_t index);

/* How many of these valid rows have a card in both of their two hands. */
size_t count_shared_cards(const hr_kernel *kernel, const batch *rows, size_t from, size_t to);

/* hr_word_hand for a seat of a batch's row. */
static inline bool word_hand_in_row(hr_game game, hr_side side, const batch *rows, size_t seat,
                                    size_t index, hr_hand_words *words) {
    hr_card cards[HR_MAX_HAND + HR_MAX_BOARD];
    hr_scoring sizes;
    return take_seat_cards(game, side, rows, seat, index, cards, &sizes) &&
           hr_word_hand(game, side, cards, sizes.hand, cards + sizes.hand, sizes.board, words);
}
