/* Sets of faces and counts of suits in 16 bits. The loops over rows use only these steps, which
 * have no branch, table or variable shift, so that compilers turn them into vector code on any
 * processor. */
#pragma once

#include "lib/core/tally.h"
#include "lib/labels/labels.h"

#include <string.h>

typedef uint16_t hr_lane;

/* All ones if the condition holds, and otherwise 0. */
HR_INLINE hr_lane hr_mask_if(bool condition) {
    return (hr_lane)-condition;
}

HR_INLINE hr_lane hr_pick(hr_lane mask, hr_lane if_set, hr_lane if_clear) {
    return (hr_lane)(if_clear ^ ((if_set ^ if_clear) & mask));
}

/* Shifts by a constant if the card has this bit. */
HR_INLINE hr_lane hr_shift_if(hr_lane value, hr_lane card, hr_lane bit, unsigned shift) {
    return hr_pick(hr_mask_if((hr_lane)(card & bit) == bit), (hr_lane)(value << shift), value);
}

/* 1 << face, or 0 for HR_NO_CARD. The face becomes a float's exponent, which is quicker than four
 * conditional shifts. */
HR_INLINE hr_lane hr_face_bit(hr_lane card) {
    enum { EXPONENT_OF_ONE = 127, FRACTION_BITS = 23 };
    const uint32_t bits = (uint32_t)(hr_lane)((card >> 2 & 15) + EXPONENT_OF_ONE) << FRACTION_BITS;
    float power;
    memcpy(&power, &bits, sizeof power);
    return (hr_lane)(int32_t)power & (HR_FACE_MASKS - 1);
}

/* 1 << 4 * suit, or 0 for HR_NO_CARD. A sum of these has four bits for each suit's count. */
HR_INLINE hr_lane hr_suit_unit(hr_lane card) {
    return hr_shift_if(hr_shift_if(card != HR_NO_CARD, card, 1, 4), card, 2, 8);
}

HR_INLINE hr_lane hr_without_lowest(hr_lane set) {
    return set & (hr_lane)(set - 1);
}

/* The faces in the order of straights: bit 0 is the low ace, and bit 1 the deck's lowest face. */
HR_INLINE hr_lane hr_straight_line(hr_lane faces, bool is_short_deck) {
    const hr_lane from_lowest =
        hr_pick(hr_mask_if(is_short_deck), (hr_lane)(faces >> HR_SIX), faces);
    return (hr_lane)(from_lowest << 1 | faces >> HR_ACE);
}

static inline bool hr_is_short_deck(hr_game game) {
    return hr_lowest_card(&hr_games[game]) != 0;
}

/* The faces that each row's board has at least once, twice, three times and four times. */
typedef struct {
    hr_label_column once, twice, thrice, four_times;
} hr_board_faces;

void hr_find_board_faces(const hr_label_block *block, hr_board_faces *faces);

/* The sum of hr_suit_unit over each row's board. */
void hr_count_board_suits(const hr_label_block *block, hr_lane *suits);

/* A mask for each row whose board has at least so many cards. */
void hr_find_boards_of(const hr_label_block *block, size_t cards, hr_lane *masks);
