/* A writer turns scored rows into output. */
#pragma once

#include "lib/eval/hand_words.h"
#include "rows/read/reader.h"
#include "rows/read/top.h"
#include "rows/write/record.h"

/* By seat and row. A hand that is out of the deal, or still awaits its board, has a rank of 0. */
typedef struct {
    _Alignas(64) hr_rank high[MAX_HANDS][BATCH_ROWS];
    _Alignas(64) hr_rank low[MAX_HANDS][BATCH_ROWS]; /* in hi-lo games */
    _Alignas(64) uint8_t verdicts[BATCH_ROWS];       /* of two hands */
    uint8_t is_bad[BATCH_ROWS];
} batch_scores;

/* The valid rows of a batch from `from` up to `to`. */
typedef struct {
    hr_game game;
    const batch *rows;
    const batch_scores *scores;
    uint64_t first_line; /* of the batch's row 0 */
    size_t from, to;
} scored_rows;

/* Its calls come in parallel. */
typedef struct {
    void *context;
    bool numbered; /* needs true line numbers */
    void (*write)(void *context, const scored_rows *part, buffer *out);
    /* Appends what stands for a bad row, which comes as a batch of one with no cards. */
    void (*mark)(void *context, const batch *row, uint64_t line_number, const hr_fault *fault,
                 buffer *out);
    /* Sees a text's layout before its rows, alone. May be NULL. */
    bool (*start)(void *context, const text_layout *layout, failure *why);
    size_t largest_chunk; /* of text; 0 for any */
} row_writer;

/* hr_word_hand for a seat of a batch's row. */
static inline bool word_hand_in_row(hr_game game, hr_side side, const batch *rows, size_t seat,
                                    size_t index, hr_hand_words *words) {
    hr_card cards[HR_MAX_HAND + HR_MAX_BOARD];
    hr_scoring sizes;
    return take_seat_cards(game, side, rows, seat, index, cards, &sizes) &&
           hr_word_hand(game, side, cards, sizes.hand, cards + sizes.hand, sizes.board, words);
}
