/* From cards to their index. Sets of cards are by hr_tally_bit. No step branches on a card. */
#include "lib/index/index.h"

#include "lib/core/tally.h"

#include <handrank/index.h>
#include <string.h>

enum { BLOCK = 128 };

/* Takes a hole card's face out of its suit, so that the board's higher faces move down by one. */
HR_INLINE uint64_t close_gap(uint64_t board, hr_card card) {
    return board - ((board & hr_index_table.above[card]) >> 1);
}

HR_INLINE void key_board(uint64_t board, uint32_t keys[HR_SUITS]) {
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        keys[suit] = hr_index_table.board_keys[(uint16_t)(board >> 16 * suit)];
    }
}

HR_INLINE void key_state(const hr_card hole[2], uint64_t board, uint32_t keys[HR_SUITS]) {
    const unsigned higher = hole[0] > hole[1] ? hole[0] : hole[1];
    const unsigned lower = hole[0] ^ hole[1] ^ higher;
    key_board(close_gap(close_gap(board, higher), lower), keys);
    const unsigned second = hr_suit(lower) == hr_suit(higher) ? HR_DECK + higher : higher;
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        keys[suit] +=
            hr_index_table.hole_keys[lower][suit] + hr_index_table.hole_keys[second][suit];
    }
}

HR_INLINE void put_in_order(uint32_t *lesser, uint32_t *greater) {
    const uint32_t one = *lesser;
    const uint32_t other = *greater;
    *lesser = one < other ? one : other;
    *greater = one < other ? other : one;
}

HR_INLINE void sort_suits(uint32_t keys[HR_SUITS]) {
    put_in_order(&keys[0], &keys[1]);
    put_in_order(&keys[2], &keys[3]);
    put_in_order(&keys[0], &keys[2]);
    put_in_order(&keys[1], &keys[3]);
    put_in_order(&keys[1], &keys[2]);
}

/* The number of a suit's cards among all ways to fill its shape. */
HR_INLINE uint32_t number_of_suit(const hr_suit_split *split, unsigned i, uint32_t key) {
    const uint32_t on_board = key % (1U << HR_KEY_SHAPE_SHIFT) >> HR_KEY_BOARD_SHIFT;
    return i < 2 ? key % (1U << HR_KEY_BOARD_SHIFT) + split->hole_ways[i] * on_board : on_board;
}

HR_INLINE uint32_t index_of_sorted(const uint32_t keys[HR_SUITS]) {
    const unsigned split_key =
        hr_split_key(keys[0] >> HR_KEY_SHAPE_SHIFT, keys[1] >> HR_KEY_SHAPE_SHIFT,
                     keys[2] >> HR_KEY_SHAPE_SHIFT, keys[3] >> HR_KEY_SHAPE_SHIFT);
    const hr_suit_split *split = &hr_index_table.splits[hr_index_table.split_by_key[split_key]];
    uint32_t index = split->first_index + number_of_suit(split, 0, keys[0]);
    HR_UNROLL
    for (unsigned i = 1; i < HR_SUITS; i++) {
        index += split->scales[i] *
                 hr_index_table.terms[split->places[i]][number_of_suit(split, i, keys[i])];
    }
    return index;
}

/* A card that comes twice makes the sum of the bits differ from their union. */
HR_INLINE bool key_row(const hr_card *cards, size_t board_count, uint32_t keys[HR_SUITS]) {
    uint64_t board = 0;
    uint64_t all = 0;
    HR_UNROLL
    for (size_t i = 0; i < board_count; i++) {
        board += hr_index_table.bits[cards[2 + i]];
        all |= hr_index_table.bits[cards[2 + i]];
    }
    const uint64_t hole[2] = {hr_index_table.bits[cards[0]], hr_index_table.bits[cards[1]]};
    if (HR_UNLIKELY(board + hole[0] + hole[1] !=
                    ((all | hole[0] | hole[1]) & ~(uint64_t)HR_NON_CARD_BIT))) {
        memset(keys, 0, HR_SUITS * sizeof *keys);
        return false;
    }
    key_state(cards, board, keys);
    return true;
}

/* Each step is a loop of its own, which is short enough for the processor to overlap many rows. */
HR_INLINE size_t index_block(const hr_card *cards, size_t board_count, size_t rows,
                             uint32_t *restrict indices) {
    uint32_t keys[BLOCK][HR_SUITS];
    size_t invalid = 0;
    for (size_t row = 0; row < rows; row++, cards += 2 + board_count) {
        const bool is_valid = key_row(cards, board_count, keys[row]);
        indices[row] = is_valid ? 0 : UINT32_MAX;
        invalid += !is_valid;
    }
    for (size_t row = 0; row < rows; row++) {
        sort_suits(keys[row]);
    }
    for (size_t row = 0; row < rows; row++) {
        indices[row] |= index_of_sorted(keys[row]);
    }
    return invalid;
}

HR_INLINE size_t index_rows(const hr_card *cards, size_t board_count, size_t rows,
                            uint32_t *indices) {
    size_t invalid = 0;
    for (size_t first = 0; first < rows; first += BLOCK) {
        invalid += index_block(cards + first * (2 + board_count), board_count,
                               rows - first < BLOCK ? rows - first : BLOCK, indices + first);
    }
    return invalid;
}

uint32_t hr_index_count(size_t board_count) {
    return board_count <= HR_MAX_BOARD ? hr_index_table.ranges[true][board_count].states : 0;
}

size_t hr_index_batch(const hr_card *cards, size_t board_count, size_t rows, uint32_t *indices) {
    if (indices == NULL) {
        return rows;
    }
    switch (cards != NULL ? board_count : SIZE_MAX) {
    case 0:
        return index_rows(cards, 0, rows, indices);
    case 3:
        return index_rows(cards, 3, rows, indices);
    case 4:
        return index_rows(cards, 4, rows, indices);
    case 5:
        return index_rows(cards, 5, rows, indices);
    default:
        for (size_t row = 0; row < rows; row++) {
            indices[row] = UINT32_MAX;
        }
        return rows;
    }
}

hr_board_class hr_classify_board(uint64_t board) {
    uint32_t keys[HR_SUITS];
    key_board(board, keys);
    HR_UNROLL
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        keys[suit] += suit; /* the hole cards' bits are free to carry it through the sort */
    }
    sort_suits(keys);
    hr_board_class class;
    HR_UNROLL
    for (unsigned i = 0; i < HR_SUITS; i++) {
        class.suits[keys[i] % HR_SUITS] = (uint8_t)i;
        keys[i] -= keys[i] % HR_SUITS;
    }
    class.index = index_of_sorted(keys);
    return class;
}
