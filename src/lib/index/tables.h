/* The tables of the suit-isomorphism index, which gen/index.c fills. The scheme is from Kevin
 * Waugh, "A Fast and Optimal Hand Isomorphism Algorithm" (2013); docs/algorithm.md explains it. */
#pragma once

#include "lib/core/games.h"

/* A suit's shape is how many hole cards and board cards it has, as two digits. */
enum { HR_SIZES = 8, HR_LAST_SHAPE = 3 * HR_SIZES - 1 };

static inline unsigned hr_shape(unsigned in_hole, unsigned on_board) {
    return in_hole * HR_SIZES + on_board;
}

/* A suit's sort key holds, from the top: HR_LAST_SHAPE less its shape, and the numbers of its board
 * cards and of its hole cards. A set's number is its place in colexicographic order. */
enum { HR_KEY_BOARD_SHIFT = 7, HR_KEY_SHAPE_SHIFT = 18 };

/* One way to spread a state's cards over the suits, which stand in descending order of shape. Suits
 * of one shape form a group. Only the first two can have hole cards. */
typedef struct {
    uint32_t first_index, end_index;
    uint32_t scales[HR_SUITS]; /* the number of ways to fill the groups before this suit's */
    uint8_t places[HR_SUITS];  /* in its group, from 0 */
    uint8_t in_hole[HR_SUITS], on_board[HR_SUITS];
    uint8_t hole_ways[HR_SUITS];
    uint8_t shifts[HR_SUITS]; /* to its bits in the row that stands for the state */
} hr_suit_split;

enum {
    HR_MOST_SETS = 1287,  /* of five faces. Only the first suit can have more ways than this */
    HR_LATE_TERMS = 4096, /* the third and the fourth suit have smaller terms than this */
    HR_MOST_SPLITS = 128,
    HR_SPLIT_KEYS = 1 << 14,
    HR_INDEX_BUCKETS = 256,
    HR_NON_CARD_BIT = 1 << 15
};

/* Takes the top fields of the sorted keys. */
static inline unsigned hr_split_key(unsigned first, unsigned second, unsigned third,
                                    unsigned last) {
    return ((first * 2 * HR_SIZES + second) * HR_SIZES + third) * 4 + last;
}

/* The states with one size of hand and of board. */
typedef struct {
    uint32_t states;
    uint32_t bucket_shift;
    uint8_t splits[HR_INDEX_BUCKETS]; /* of each bucket's first index */
} hr_index_range;

typedef struct {
    uint64_t bits[256];      /* hr_tally_bit, or HR_NON_CARD_BIT */
    uint64_t above[HR_DECK]; /* the higher cards of the same suit */
    uint32_t board_keys[HR_FACE_MASKS];
    /* To add to those: by card, and from HR_DECK on for the second hole card of a suit. */
    uint32_t hole_keys[2 * HR_DECK][HR_SUITS];
    /* What a suit adds to its group's number: C(number + place, place + 1). */
    uint32_t terms[HR_SUITS][HR_MOST_SETS];
    uint8_t split_by_key[HR_SPLIT_KEYS];

    /* For the way back. */
    uint16_t late_numbers[HR_SUITS][HR_LATE_TERMS]; /* the greatest whose term is at most this */
    uint16_t sets[HR_MAX_BOARD + 1][HR_MOST_SETS];  /* by size and number */
    hr_card cards[64];                              /* by bit */

    hr_suit_split splits[HR_MOST_SPLITS];
    hr_index_range ranges[2][HR_MAX_BOARD + 1]; /* without and with hole cards, by board size */
} hr_index_tables;

extern __attribute__((visibility("hidden"))) const hr_index_tables hr_index_table;
