#include "rows/compute/label_columns.h"

#include "lib/equity/range.h"
#include "lib/labels/labels.h"

#include <handrank/index.h>

_Static_assert((int)BATCH_ROWS == HR_LABEL_ROWS, "a batch is a block");

static hr_label_block block_of(const column_context *context, const batch *rows,
                               const batch_scores *scores) {
    return (hr_label_block){context->game,     rows->count, rows->shape.hands, rows->shape.hand,
                            rows->shape.board, rows->cards, rows->stride,      scores->high};
}

static bool fill_seats(void (*label)(const hr_label_block *, hr_label_column *),
                       hr_label_block block, void *values) {
    if (block.hand >= 2) {
        label(&block, values);
    } else { /* every hand is out of the deal */
        memset(values, 0, block.seats * sizeof(hr_label_column));
    }
    return true;
}

bool fill_made(const column_context *context, const batch *rows, const batch_scores *scores,
               void *values) {
    return fill_seats(hr_label_made, block_of(context, rows, scores), values);
}

bool fill_draw(const column_context *context, const batch *rows, const batch_scores *scores,
               void *values) {
    return fill_seats(hr_label_draws, block_of(context, rows, scores), values);
}

bool fill_nut_rank(const column_context *context, const batch *rows, const batch_scores *scores,
                   void *values) {
    return fill_seats(hr_label_nut_ranks, block_of(context, rows, scores), values);
}

bool fill_same_face(const column_context *context, const batch *rows, const batch_scores *scores,
                    void *values) {
    const hr_label_block block = block_of(context, rows, scores);
    hr_count_same_face(&block, values);
    return true;
}

bool fill_same_suit(const column_context *context, const batch *rows, const batch_scores *scores,
                    void *values) {
    const hr_label_block block = block_of(context, rows, scores);
    hr_count_same_suit(&block, values);
    return true;
}

bool fill_in_straight(const column_context *context, const batch *rows, const batch_scores *scores,
                      void *values) {
    const hr_label_block block = block_of(context, rows, scores);
    hr_count_in_straight(&block, values);
    return true;
}

/* Short deck is also played with five to seven cards and no board. */
static bool has_two_cards(const batch *rows, size_t seat, size_t index) {
    const size_t hand = rows->shape.hand;
    return hand >= 2 && (hand == 2 || column_of_seat(rows, seat, 2)[index] == HR_NO_CARD);
}

/* A value is one more than the place in the grid. */
static void label_starting_hands(const batch *rows, size_t seat, uint16_t *hands) {
    for (size_t i = 0; i < rows->count; i++) {
        const unsigned hand = has_two_cards(rows, seat, i)
                                  ? hr_starting_hand_of(column_of_seat(rows, seat, 0)[i],
                                                        column_of_seat(rows, seat, 1)[i])
                                  : HR_STARTING_HANDS;
        hands[i] = (uint16_t)(hand < HR_STARTING_HANDS ? hand + 1 : 0);
    }
}

bool fill_starting_hand(const column_context *context, const batch *rows,
                        const batch_scores *scores, void *values) {
    (void)context;
    (void)scores;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        label_starting_hands(rows, seat, (uint16_t *)values + seat * BATCH_ROWS);
    }
    return true;
}

/* A hand that is out of the deal and a board of one or two cards have no index. The call gives them
 * UINT32_MAX, which becomes the 0 of an empty cell. */
static uint32_t index_of_seat(const batch *rows, size_t seat, size_t row) {
    hr_card cards[2 + HR_MAX_BOARD];
    size_t count = 0;
    while (count < 2 + rows->shape.board &&
           (cards[count] = column_of_seat(rows, seat, count)[row]) != HR_NO_CARD) {
        count++;
    }
    uint32_t index = UINT32_MAX;
    if (count >= 2) {
        hr_index_batch(cards, count - 2, 1, &index);
    }
    return index + 1;
}

bool fill_index(const column_context *context, const batch *rows, const batch_scores *scores,
                void *values) {
    (void)context;
    uint32_t(*indices)[BATCH_ROWS] = values;
    for (size_t seat = 0; seat < rows->shape.hands; seat++) {
        for (size_t i = 0; i < rows->count; i++) {
            indices[seat][i] = !scores->is_bad[i] && has_two_cards(rows, seat, i)
                                   ? index_of_seat(rows, seat, i)
                                   : 0;
        }
    }
    return true;
}

static bool copy_word(const char *word, char text[HR_TEXT_SIZE]) {
    hr_text copy = hr_text_in(text, HR_TEXT_SIZE);
    hr_text_add(&copy, word != NULL ? word : "");
    return word != NULL;
}

bool word_made(hr_game game, uint16_t made, char text[HR_TEXT_SIZE]) {
    (void)game;
    return copy_word(hr_made_name((hr_made_label)made), text);
}

bool word_draw(hr_game game, uint16_t draw, char text[HR_TEXT_SIZE]) {
    (void)game;
    return copy_word(hr_draw_name((hr_draw_label)draw), text);
}

bool word_starting_hand(hr_game game, uint16_t hand, char text[HR_TEXT_SIZE]) {
    (void)game;
    return copy_word(hr_starting_hand_name(hand - 1U), text);
}
