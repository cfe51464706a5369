/* What the boards alone hold. */
#include "lib/labels/lanes.h"

#include <string.h>

void hr_find_board_faces(const hr_label_block *block, hr_board_faces *restrict faces) {
    const size_t count = block->count;
    for (size_t i = 0; i < count; i++) {
        faces->once[i] = faces->twice[i] = faces->thrice[i] = faces->four_times[i] = 0;
    }
    for (size_t card = 0; card < block->board; card++) {
        const hr_card *cards = hr_board_cards(block, card);
        for (size_t i = 0; i < count; i++) {
            const hr_lane face = hr_face_bit(cards[i]);
            faces->four_times[i] |= faces->thrice[i] & face;
            faces->thrice[i] |= faces->twice[i] & face;
            faces->twice[i] |= faces->once[i] & face;
            faces->once[i] |= face;
        }
    }
}

void hr_count_board_suits(const hr_label_block *block, hr_lane *restrict suits) {
    memset(suits, 0, block->count * sizeof *suits);
    for (size_t card = 0; card < block->board; card++) {
        const hr_card *cards = hr_board_cards(block, card);
        for (size_t i = 0, count = block->count; i < count; i++) {
            suits[i] += hr_suit_unit(cards[i]);
        }
    }
}

void hr_find_boards_of(const hr_label_block *block, size_t cards, hr_lane *restrict masks) {
    if (block->board < cards) {
        memset(masks, 0, block->count * sizeof *masks);
        return;
    }
    const hr_card *last = hr_board_cards(block, cards - 1);
    for (size_t i = 0, count = block->count; i < count; i++) {
        masks[i] = hr_mask_if(last[i] != HR_NO_CARD);
    }
}

void hr_count_same_face(const hr_label_block *block, uint16_t *counts) {
    hr_board_faces faces;
    hr_find_board_faces(block, &faces);
    hr_find_boards_of(block, HR_MIN_BOARD, counts);
    for (size_t i = 0; i < block->count; i++) {
        counts[i] &=
            1 + (faces.twice[i] != 0) + (faces.thrice[i] != 0) + (faces.four_times[i] != 0);
    }
}

void hr_count_same_suit(const hr_label_block *block, uint16_t *counts) {
    hr_label_column suits;
    hr_count_board_suits(block, suits);
    hr_find_boards_of(block, HR_MIN_BOARD, counts);
    for (size_t i = 0; i < block->count; i++) {
        int16_t most = 0;
        for (unsigned suit = 0; suit < HR_SUITS; suit++) {
            const int16_t cards = (int16_t)(suits[i] >> 4 * suit & 15);
            most = (int16_t)(cards > most ? cards : most);
        }
        counts[i] &= (hr_lane)most;
    }
}

/* Counts in all straights at once: bit n of at_least[k] says that the five places from n up hold k
 * of the faces or more. */
HR_INLINE hr_lane most_in_a_straight(hr_lane line) {
    hr_lane at_least[6] = {UINT16_MAX};
    HR_UNROLL
    for (unsigned place = 0; place < 5; place++) {
        HR_UNROLL
        for (unsigned k = 5; k > 0; k--) {
            at_least[k] |= at_least[k - 1] & line >> place;
        }
    }
    return (hr_lane)((at_least[1] != 0) + (at_least[2] != 0) + (at_least[3] != 0) +
                     (at_least[4] != 0) + (at_least[5] != 0));
}

void hr_count_in_straight(const hr_label_block *block, uint16_t *counts) {
    const bool is_short_deck = hr_is_short_deck(block->game);
    hr_board_faces faces;
    hr_find_board_faces(block, &faces);
    hr_find_boards_of(block, HR_MIN_BOARD, counts);
    for (size_t i = 0; i < block->count; i++) {
        counts[i] &= most_in_a_straight(hr_straight_line(faces.once[i], is_short_deck));
    }
}
