/* Ranking one hand. */
#pragma once

#include "lib/core/tally.h"
#include "lib/kernel/kernel.h"

#include <string.h>

/* `cards` is the hand and then its board. */
hr_rank hr_scalar_rank(const hr_scoring *scoring, const hr_card *cards);

/* hr_ranker.holdings for hold'em. Kernels call it directly for a few, where each step shows. */
size_t hr_rank_holdem_singly(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                             const hr_card *board, hr_rank *ranks);

/* hr_ranker.find_bad_deals and hr_ranker.seats. */
size_t hr_scalar_find_bad_deals(const hr_deck_check *deals, size_t first, size_t rows,
                                uint8_t *is_bad);
size_t hr_scalar_rank_seats(const hr_scoring *scoring, const hr_columns *deals, size_t seats,
                            size_t first, size_t rows, hr_rank *const *ranks);

/* For up to 65535 ranks. A loop of its own, which compilers vectorise. */
size_t hr_count_invalid(const hr_rank *ranks, size_t count);

static inline size_t hr_all_invalid(size_t hands, hr_rank *ranks) {
    if (ranks != NULL) {
        memset(ranks, 0, hands * sizeof *ranks);
    }
    return hands;
}

/* The usual order has tables of its own, those of handrank/hand.h, which save a look-up. */
HR_INLINE bool hr_is_high(const hr_order *order) {
    return order == &hr_orders[HR_ORDER_HIGH];
}

HR_INLINE hr_hand hr_hand_with(hr_hand hand, const hr_card *cards, size_t count) {
    HR_UNROLL
    for (size_t i = 0; i < count; i++) {
        hand = hr_hand_add(hand, cards[i]);
    }
    return hand;
}

/* Laid out for the river, the usual case. */
HR_INLINE hr_hand hr_hand_of_board(const hr_card *cards, size_t count) {
    const hr_hand flop = hr_hand_with(hr_hand_empty(), cards, HR_MIN_BOARD);
    if (HR_UNLIKELY(count < HR_MAX_BOARD)) {
        return count > HR_MIN_BOARD ? hr_hand_add(flop, cards[HR_MIN_BOARD]) : flop;
    }
    return hr_hand_with(flop, cards + HR_MIN_BOARD, 2);
}

/* Whether a hand of up to seven cards has one twice, by one test for them all.
 *
 * Modulo 15, a card's bit is 1, 2, 4 or 8, by its suit. So the key's counts of the suits predict
 * the set of cards modulo 15. A repeat is missing from the set, and it takes eight cards for the
 * missing bits to add up to 0. Each product is 8/15 of one side, as a fraction of 2^64; the second
 * falls short by less than 1/32. */
HR_INLINE bool hr_has_repeat(hr_hand hand) {
    const uint64_t of_set = hand.cards * UINT64_C(0x8888888888888888);
    const uint64_t of_counts = hand.key * 1275687;
    return of_set - of_counts > UINT64_MAX / 16;
}

/* hr_hand_rank for a hand that was given 5 to 7 numbers. It adds 1 to `invalid` for a bad one,
 * which costs a good one nothing. */
HR_INLINE hr_rank hr_rank_and_count(hr_hand hand, size_t *invalid) {
    if (HR_HAND_RARELY_(hand.key & (HR_HAND_FLUSH_ | HR_HAND_TOO_MANY_))) {
        if ((hand.key & HR_HAND_TOO_MANY_) == 0 && !hr_has_repeat(hand)) {
            return hr_hand_flush_(hand);
        }
    } else if (!HR_HAND_RARELY_(hr_has_repeat(hand))) {
        return hr_hand_plain_(hand);
    }
    ++*invalid;
    return 0;
}

HR_INLINE hr_rank hr_rank_high(const hr_card *cards, size_t count) {
    return hr_rank_and_count(hr_hand_with(hr_hand_empty(), cards, count), &(size_t){0});
}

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
