/* Ranking one hand. */
#pragma once

#include "lib/core/games.h"
#include "lib/core/tally.h"

#include <string.h>

/* `cards` is the hand and then its board. */
hr_rank hr_scalar_rank(const hr_scoring *scoring, const hr_card *cards);

/* Whether 5 to 7 numbers below 128 all differ. Packed in one word, each byte meets every other
 * within count / 2 rotations; adding 0x7F to a difference sets its top bit unless it is zero. */
HR_INLINE bool hr_all_differ(const hr_card *cards, size_t count) {
    const uint64_t ones = UINT64_C(0x0101010101010101) >> (64 - 8 * count);
    uint32_t first_four = 0;
    memcpy(&first_four, cards, sizeof first_four);
    uint64_t packed = first_four;
    HR_UNROLL
    for (size_t i = 4; i < count; i++) {
        packed |= (uint64_t)cards[i] << (8 * i);
    }
    uint64_t top_bits = 0x80 * ones;
    HR_UNROLL
    for (size_t turn = 1; turn <= count / 2; turn++) {
        const uint64_t twice = packed | packed << (8 * count);
        const uint64_t rotated = count + turn <= 8
                                     ? twice >> (8 * turn)
                                     : packed >> (8 * turn) | packed << (8 * (count - turn));
        top_bits &= (packed ^ rotated) + 0x7F * ones;
    }
    return top_bits == 0x80 * ones;
}

/* The best five of 5 to 7 cards, or 0. Loads limit scalar code, so the usual hand gets by on one
 * for each card's key, and only flushes and faults take the whole tally. */
HR_INLINE hr_rank hr_rank_any_five(const hr_order *order, const hr_card *cards, size_t count) {
    const hr_tally keys_only = {.key = hr_tally_cards(cards, count).key};
    if (HR_UNLIKELY(hr_tally_is_unusual(keys_only) || !hr_all_differ(cards, count))) {
        __asm__("" : "+r"(cards)); /* or the compiler keeps every card in a register for this */
        return hr_tally_rank(order, hr_tally_cards(cards, count), count);
    }
    return order->by_faces[count - 5][hr_tally_index(keys_only, count)];
}
