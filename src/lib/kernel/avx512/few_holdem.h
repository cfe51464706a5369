/* A few hold'em holdings on one board. Each has 32 bits of a vector, which become its place in
 * hr_hand_tables_v1. No branch depends on a holding. */
#pragma once

#include "lib/kernel/avx512/operations.h"
#include "lib/kernel/scalar.h"
#include "lib/kernel/vector/transpose.h"

enum { FEWEST_IN_A_VECTOR = 4, MOST_IN_A_VECTOR = VEC_BYTES / 4 };

/* For the two cards' bytes. Read from memory they cost nothing, but GCC would build each. */
typedef struct {
    vec32 last_number, lowest_bits, first_card, suit_of[2];
} pair_masks;

#define SIXTEEN(n)                                                                                 \
    { n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n }

HR_INLINE const pair_masks *find_pair_masks(void) {
    static const pair_masks masks = {
        SIXTEEN(0x3F3F), SIXTEEN(0x0101), SIXTEEN(0xFF), {SIXTEEN(3), SIXTEEN(0x300)}};
    return (const pair_masks *)opaque((const uint8_t *)&masks);
}

HR_INLINE __mmask16 where_no_bits32(vec32 v, vec32 bits) {
    return _mm512_testn_epi32_mask(WIDE(v), WIDE(bits));
}

/* Only the lowest four bits of a face count. */
HR_INLINE vec32 steps_of(const uint32_t steps[16], vec32 faces) {
    return (vec32)_mm512_permutexvar_epi32(WIDE(faces), WIDE(vec_load(steps)));
}

HR_INLINE __mmask16 find_valid_pairs(const pair_masks *masks, hr_hand board, vec32 pairs) {
    const vec64 taken = (vec64){0} + (board.cards | BEYOND_DECK);
    const vec numbers = vec_min((vec)pairs, (vec)masks->last_number);
    const vec32 is_taken = (vec32)_mm512_multishift_epi64_epi8(WIDE(numbers), WIDE(taken));
    return _mm512_mask_test_epi32_mask(where_no_bits32(is_taken, masks->lowest_bits),
                                       WIDE(pairs ^ pairs >> 8), WIDE(masks->first_card));
}

/* The suit of which a valid board has three or more, if there is one: two more cards of every suit
 * would mark it as a flush. The product turns the mark into its number. */
HR_INLINE unsigned likely_suit_of_board(hr_hand board) {
    const uint32_t marks = ((uint32_t)(board.key >> 40) + 2 * 7 * 0x41041) & (HR_HAND_FLUSH_ >> 40);
    return marks * (0x1083000 >> 5) >> 30;
}

/* The places of the hands' flushes, or lower ones than their faces have. */
HR_INLINE vec32 find_flush_places(const pair_masks *masks, hr_hand board, vec32 pairs) {
    const unsigned suit = likely_suit_of_board(board);
    const uint32_t faces = faces_in_suit(board.cards, suit);
    const uint32_t on_board =
        HR_EMPTY_SUIT_PLACE + faces + (uint32_t)__builtin_popcount(faces) * HR_SUITED_ROW_STEP;
    const vec32 off_suit = (vec32)((vec)pairs ^ (uint8_t)suit);
    __m512i places = _mm512_set1_epi32((int)on_board);
    HR_UNROLL
    for (unsigned card = 0; card < 2; card++) {
        const vec32 steps = steps_of(hr_steps_by_face.suited, pairs >> (8 * card + 2));
        places = _mm512_mask_add_epi32(places, where_no_bits32(off_suit, masks->suit_of[card]),
                                       places, WIDE(steps));
    }
    return (vec32)places;
}

/* Straight from the register: through memory, the wait would be longer. */
HR_INLINE void look_up_places(vec64 places, size_t hands, hr_rank *ranks) {
    HR_UNROLL
    for (size_t i = 0; i < MOST_IN_A_VECTOR; i++) {
        if (i >= FEWEST_IN_A_VECTOR && i == hands) {
            return;
        }
        uint64_t two = places[i / 2];
        __asm__("" : "+r"(two)); /* or the compiler takes them out one by one */
        ranks[i] = hr_hand_plain_((hr_hand){.key = two >> i % 2 * 32});
    }
}

SHARED_STEP size_t rank_few_holdem(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                                   const hr_card *board_cards, hr_rank *ranks) {
    const hr_hand board = hr_hand_of_board(board_cards, scoring->board);
    if (HR_UNLIKELY((unsigned)__builtin_popcountll(board.cards) != scoring->board) ||
        HR_UNLIKELY(board.key & HR_HAND_TOO_MANY_)) {
        return hr_all_invalid(hands, ranks);
    }
    const vec32 pairs =
        (vec32)_mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16((__mmask16)first_bits(hands), cards));
    const pair_masks *masks = find_pair_masks();
    const __mmask16 valid = find_valid_pairs(masks, board, pairs);
    const vec32 plain = steps_of(hr_steps_by_face.plain, pairs >> 2) +
                        steps_of(hr_steps_by_face.plain, pairs >> 10) + (uint32_t)board.key;
    const __m512i places =
        _mm512_maskz_max_epu32(valid, WIDE(plain), WIDE(find_flush_places(masks, board, pairs)));
    look_up_places((vec64)places, hands, ranks);
    return hands - (size_t)__builtin_popcount(valid);
}
