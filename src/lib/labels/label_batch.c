/* The public call: rows of cards, in blocks of columns. */
#include "lib/core/cards.h"
#include "lib/equity/range.h"
#include "lib/labels/labels.h"

#include <handrank/eval.h>

/* Each may be NULL. */
typedef struct {
    uint8_t *made, *draws;
    uint16_t *nut_ranks;
    hr_texture *textures;
    uint8_t *starting_hands;
} outputs;

static void clear_rows(const outputs *out, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        if (out->made != NULL) {
            out->made[i] = HR_MADE_UNLABELLED;
        }
        if (out->draws != NULL) {
            out->draws[i] = HR_DRAW_UNLABELLED;
        }
        if (out->nut_ranks != NULL) {
            out->nut_ranks[i] = 0;
        }
        if (out->textures != NULL) {
            out->textures[i] = (hr_texture){0};
        }
        if (out->starting_hands != NULL) {
            out->starting_hands[i] = HR_STARTING_HANDS;
        }
    }
}

static void store_bytes(const hr_label_block *block,
                        void (*label)(const hr_label_block *, hr_label_column *), uint8_t *out) {
    hr_label_column labels = {0};
    if (hr_has_hole_pairs(&hr_games[block->game])) {
        label(block, &labels);
    }
    for (size_t i = 0, count = block->count; i < count; i++) {
        out[i] = (uint8_t)labels[i];
    }
}

static void store_textures(const hr_label_block *block, hr_texture *out) {
    hr_label_column counts[3];
    hr_count_same_face(block, counts[0]);
    hr_count_same_suit(block, counts[1]);
    hr_count_in_straight(block, counts[2]);
    for (size_t i = 0; i < block->count; i++) {
        out[i] = (hr_texture){(uint8_t)counts[0][i], (uint8_t)counts[1][i], (uint8_t)counts[2][i]};
    }
}

/* The block's rows are those from `first` on. */
static void label_block(const hr_label_block *block, const outputs *out, size_t first) {
    if (out->made != NULL) {
        store_bytes(block, hr_label_made, out->made + first);
    }
    if (out->draws != NULL) {
        store_bytes(block, hr_label_draws, out->draws + first);
    }
    if (out->nut_ranks != NULL) {
        hr_label_column nut_ranks;
        hr_label_nut_ranks(block, &nut_ranks);
        for (size_t i = 0; i < block->count; i++) {
            out->nut_ranks[first + i] = nut_ranks[i];
        }
    }
    if (out->textures != NULL) {
        store_textures(block, out->textures + first);
    }
    for (size_t i = 0; out->starting_hands != NULL && i < block->count; i++) {
        const unsigned hand =
            hr_starting_hand_of(hr_hand_cards(block, 0, 0)[i], hr_hand_cards(block, 0, 1)[i]);
        out->starting_hands[first + i] = (uint8_t)(block->hand == 2 ? hand : HR_STARTING_HANDS);
    }
}

static bool is_hand(const hr_rules *rules, const hr_card *cards, size_t count) {
    uint64_t dealt = 0;
    hr_fault fault;
    size_t taken = 0;
    while (taken < count && hr_take_card(rules, cards[taken], &dealt, &fault) == HR_OK) {
        taken++;
    }
    return taken == count;
}

// NOLINTBEGIN(readability-non-const-parameter): they are written through `out`
size_t hr_label_batch(hr_game game, const hr_card *cards, size_t hand_count, size_t board_count,
                      size_t rows, uint8_t *made, uint8_t *draws, uint16_t *nut_ranks,
                      hr_texture *textures, uint8_t *starting_hands) {
    // NOLINTEND(readability-non-const-parameter)
    const outputs out = {made, draws, nut_ranks, textures, starting_hands};
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL || cards == NULL ||
        !hr_rules_allow(rules, hand_count, board_count > 0 ? board_count : HR_MIN_BOARD)) {
        clear_rows(&out, 0, rows);
        return rows;
    }
    const size_t width = hand_count + board_count;
    hr_card columns[HR_MAX_CARDS][HR_LABEL_ROWS] = {{0}};
    hr_label_column ranks = {0};
    hr_label_block block = {game,
                            0,
                            1,
                            hand_count,
                            board_count,
                            (const hr_card *)columns,
                            HR_LABEL_ROWS,
                            (const hr_label_column *)&ranks};
    size_t invalid = 0;
    for (size_t first = 0; first < rows; first += block.count) {
        const hr_card *own = cards + first * width;
        block.count = rows - first < HR_LABEL_ROWS ? rows - first : HR_LABEL_ROWS;
        for (size_t place = 0; place < width; place++) {
            for (size_t i = 0; i < block.count; i++) {
                columns[place][i] = own[i * width + place];
            }
        }
        if (board_count > 0) {
            hr_eval_board_batch(game, own, hand_count, board_count, block.count, ranks);
        }
        label_block(&block, &out, first);
        for (size_t i = 0; i < block.count; i++) {
            if (ranks[i] == 0 && (board_count > 0 || !is_hand(rules, own + i * width, width))) {
                clear_rows(&out, first + i, first + i + 1);
                invalid++;
            }
        }
    }
    return invalid;
}
