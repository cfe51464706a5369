/* Many hold'em holdings on one board. Each has 16 bits of a vector, just as it lies in memory, and
 * picks its rank from the board's row, which fits in three registers. */
#pragma once

#include "lib/kernel/avx512/operations.h"
#include "lib/kernel/omaha.h"
#include "lib/kernel/scalar.h"

enum { BLOCK_HOLDINGS = VEC_BYTES / 2, ROW_PIECES = 3 };

/* A board's ranks without flushes, by hr_pair_index, and then zeros. */
typedef struct {
    vec16 pieces[ROW_PIECES];
} holdem_row;

/* The two faces of each hr_pair_index. */
static const uint16_t lower_faces[ROW_PIECES * BLOCK_HOLDINGS] = {
    0, 0, 1, 0, 1, 2, 0, 1,  2,  3, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4,  5,  0, 1,
    2, 3, 4, 5, 6, 0, 1, 2,  3,  4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6,  7,  8, 0,
    1, 2, 3, 4, 5, 6, 7, 8,  9,  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0,  1, 2,
    3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
static const uint16_t higher_faces[ROW_PIECES * BLOCK_HOLDINGS] = {
    0,  1,  1,  2,  2,  2,  3,  3,  3,  3,  4,  4,  4,  4,  4,  5,  5,  5,  5,  5,  5,  6,  6,
    6,  6,  6,  6,  6,  7,  7,  7,  7,  7,  7,  7,  7,  8,  8,  8,  8,  8,  8,  8,  8,  8,  9,
    9,  9,  9,  9,  9,  9,  9,  9,  9,  10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 11, 11, 11,
    11, 11, 11, 11, 11, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12};

/* table[index % 32]. */
HR_INLINE vec16 pick_words(vec16 table, vec16 index) {
    return (vec16)_mm512_permutexvar_epi16(WIDE(index), WIDE(table));
}

/* Either both cards play, as in Omaha, or one of them does as well alone. */
HR_INLINE holdem_row load_holdem_row(hr_tally board, size_t count) {
    const hr_rank *both = hr_omaha_row(board, count);
    holdem_row row;
    HR_UNROLL
    for (size_t i = 0; i < ROW_PIECES; i++) {
        const size_t first = i * BLOCK_HOLDINGS;
        row.pieces[i] =
            (vec16)(i + 1 < ROW_PIECES
                        ? vec_load(both + first)
                        : load_first_bytes(both + first, (HR_FACE_PAIRS - first) * sizeof *both));
    }
    if (count > HR_MIN_BOARD) {
        const hr_rank *ranks =
            hr_one_face_rows[count - 4] + (size_t)hr_tally_index(board, count) * HR_FACES;
        const vec16 alone = (vec16)load_first_bytes(ranks, HR_FACES * sizeof *ranks);
        HR_UNROLL
        for (size_t i = 0; i < ROW_PIECES; i++) {
            const vec16 lower =
                pick_words(alone, (vec16)vec_load(lower_faces + i * BLOCK_HOLDINGS));
            const vec16 higher =
                pick_words(alone, (vec16)vec_load(higher_faces + i * BLOCK_HOLDINGS));
            row.pieces[i] = vec16_min(row.pieces[i], vec16_min(lower, higher));
        }
    }
    return row;
}

/* By card, what it adds to a holding's byte offset in the row, as the lower card or the higher. It
 * is 255 for one that no holding may have. */
typedef struct {
    vec lower, higher;
} row_offsets;

HR_INLINE row_offsets offsets_without(uint64_t taken) {
    const vec faces = counting_up() >> 2;
    const vec unusable = marks_of(taken | BEYOND_DECK);
    return (row_offsets){(faces + faces) | unusable, faces * (faces + 1) | unusable};
}

/* The offsets of both bytes of each rank. An invalid holding has 255 twice, which leads to 0. */
HR_INLINE vec find_offsets(row_offsets offsets, vec pairs, vec swapped) {
    const vec lower = pick_anywhere(offsets.lower, vec_min(pairs, swapped));
    const vec higher = pick_anywhere(offsets.higher, vec_max(pairs, swapped));
    const vec_set differ = where_different(everywhere(), pairs, swapped);
    return (vec)_mm512_mask_adds_epu8(WIDE(vec_splat(UINT8_MAX)), differ, WIDE(lower),
                                      WIDE(higher)) |
           (counting_up() & 1);
}

HR_INLINE vec pick_from_row(const holdem_row *row, vec offsets) {
    const vec front = pick_from_two((vec)row->pieces[0], (vec)row->pieces[1], offsets);
    return (vec)_mm512_mask_permutexvar_epi8(WIDE(front), _mm512_movepi8_mask(WIDE(offsets)),
                                             WIDE(offsets), WIDE(row->pieces[2]));
}

/* The suits are counted as in hr_tally_suits_with. */
HR_INLINE uint32_t find_flushes(hr_tally board, __mmask32 valid, vec pairs, vec swapped) {
    const vec16 one_of_suit = ((vec16){0} + 1) << 4 * ((vec16)counting_up() >> 1 & 3);
    const vec16 with_board = one_of_suit + (uint16_t)((board.key >> HR_KEY_SUITS_SHIFT) + 0x3333);
    const vec16 counts =
        pick_words(with_board, (vec16)pairs) + pick_words(one_of_suit, (vec16)swapped);
    return _mm512_mask_test_epi16_mask(valid, WIDE(counts), _mm512_set1_epi8((char)0x88));
}

HR_INLINE void mend_holdem_flushes(uint32_t flushes, hr_tally board, uint64_t taken,
                                   const hr_card *cards, hr_rank *ranks) {
    const unsigned suit = hr_marked_suit(hr_tally_suits_with(board, 3));
    for (; flushes != 0; flushes &= flushes - 1) {
        const size_t i = (size_t)__builtin_ctz(flushes);
        const hr_hand hand = hr_hand_with((hr_hand){.cards = taken}, cards + 2 * i, 2);
        ranks[i] = hr_orders[HR_ORDER_HIGH].by_mask[faces_in_suit(hand.cards, suit)];
    }
}

HR_INLINE size_t rank_on_row(unsigned count, const hr_card *cards, size_t hands,
                             const hr_card *board_cards, hr_rank *ranks) {
    const hr_tally board = {.key = hr_tally_cards(board_cards, count).key};
    const uint64_t taken = hr_hand_with(hr_hand_empty(), board_cards, count).cards;
    if (HR_UNLIKELY((unsigned)__builtin_popcountll(taken) != count) ||
        HR_UNLIKELY(!hr_tally_valid(board))) {
        return hr_all_invalid(hands, ranks);
    }
    const holdem_row row = load_holdem_row(board, count);
    const row_offsets by_card = offsets_without(taken);
    size_t invalid = hands;
    for (size_t first = 0; first < hands; first += BLOCK_HOLDINGS) {
        const __mmask32 held =
            (__mmask32)first_bits(hands - first < BLOCK_HOLDINGS ? hands - first : BLOCK_HOLDINGS);
        const vec pairs = vec_min((vec)_mm512_maskz_loadu_epi16(held, cards + 2 * first),
                                  vec_splat(VEC_BYTES - 1));
        const vec swapped = vec_pick(pairs, (counting_up() & 15) ^ 1);
        const vec offsets = find_offsets(by_card, pairs, swapped);
        _mm512_mask_storeu_epi16(ranks + first, held, WIDE(pick_from_row(&row, offsets)));
        const __mmask32 valid = _mm512_cmpneq_epi16_mask(WIDE(offsets), WIDE(vec_splat(UINT8_MAX)));
        invalid -= (size_t)__builtin_popcount(valid);
        const uint32_t flushes = find_flushes(board, valid, pairs, swapped);
        if (HR_UNLIKELY(flushes != 0)) {
            mend_holdem_flushes(flushes, board, taken, cards + 2 * first, ranks + first);
        }
    }
    return invalid;
}

SHARED_STEP size_t rank_many_holdem(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                                    const hr_card *board, hr_rank *ranks) {
    return scoring->board == 5   ? rank_on_row(5, cards, hands, board, ranks)
           : scoring->board == 4 ? rank_on_row(4, cards, hands, board, ranks)
                                 : rank_on_row(3, cards, hands, board, ranks);
}
