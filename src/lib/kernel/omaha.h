/* The steps of Omaha that scalar and vector code share. They know only HR_ORDER_HIGH, so
 * gen/games.c refuses any other. */
#pragma once

#include "lib/core/tally.h"

HR_INLINE unsigned hr_highest_faces(unsigned faces, unsigned count) {
    unsigned highest = 0;
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        highest |= 1U << (31 - __builtin_clz(faces ^ highest));
    }
    return highest;
}

/* The best flush from one suit's faces: at least two in the hand and three on the board. */
static inline hr_rank hr_omaha_flush(unsigned hand, unsigned board) {
    const hr_rank *flushes = hr_orders[HR_ORDER_HIGH].by_mask;
    if (HR_UNLIKELY(flushes[hand | board] <= HR_WORST_STRAIGHT_FLUSH)) {
        for (unsigned top = HR_ACE; top >= HR_FIVE; top--) {
            const unsigned run = top == HR_FIVE ? 1U << HR_ACE | 0xFU : 0x1FU << (top - 4);
            if (((hand | board) & run) == run && __builtin_popcount(hand & run) == 2) {
                return flushes[run];
            }
        }
    }
    return flushes[hr_highest_faces(hand, 2) | hr_highest_faces(board, 3)];
}

/* Improves a rank that ignored suits, if hand and board make a flush. */
HR_INLINE hr_rank hr_omaha_with_flush(hr_rank rank, hr_tally hand, hr_tally board) {
    const unsigned marks = hr_tally_suits_with(hand, 2) & hr_tally_suits_with(board, 3);
    if (marks == 0) {
        return rank;
    }
    const unsigned suit = hr_marked_suit(marks);
    const hr_rank flush =
        hr_omaha_flush(hr_suit_faces(hand.bits, suit), hr_suit_faces(board.bits, suit));
    return flush < rank ? flush : rank;
}

/* A valid board's ranks, by hr_pair_index of two faces from the hand. */
HR_INLINE const hr_rank *hr_omaha_row(hr_tally board, size_t count) {
    return hr_omaha_rows[count - 3] + (size_t)hr_tally_index(board, count) * HR_FACE_PAIRS;
}

/* The faces from ace (bit 0) to eight (bit 7) among these cards. */
HR_INLINE unsigned hr_low_mask(hr_tally tally) {
    uint64_t faces = tally.bits | tally.bits >> 32;
    faces = (faces | faces >> 16) & (HR_FACE_MASKS - 1);
    return (unsigned)(faces << 1 | faces >> HR_ACE) % HR_LOW_MASKS;
}
