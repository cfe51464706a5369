/* The tables for "exactly two of the hand and three of the board", and what hold'em adds to them.
 */
#include "gen.h"

static void fill_flop_row(const hr_rank *five, const face_set *flop, hr_rank *row) {
    face_set pair = {.count = 2};
    do {
        const face_set faces = with_face(with_face(*flop, pair.face[0]), pair.face[1]);
        row[face_index(&pair)] = five[face_index(&faces)];
    } while (next_face_set(&pair));
}

static void fill_row_from_smaller_boards(const hr_rank *smaller, const face_set *board,
                                         hr_rank *row) {
    for (unsigned i = 0; i < board->count && most_of_one_face(board) <= HR_SUITS; i++) {
        const face_set rest = without_position(*board, i);
        const hr_rank *rest_row = smaller + (size_t)face_index(&rest) * HR_FACE_PAIRS;
        for (unsigned pair = 0; pair < HR_FACE_PAIRS; pair++) {
            row[pair] = better_rank(row[pair], rest_row[pair]);
        }
    }
}

static void build_rows(all_tables *tables, unsigned size) {
    const rank_table rows = new_rank_table((size_t)face_index_count(size) * HR_FACE_PAIRS);
    face_set board = {.count = size};
    do {
        hr_rank *row = rows.ranks + (size_t)face_index(&board) * HR_FACE_PAIRS;
        if (size == 3) {
            fill_flop_row(tables->orders[HR_ORDER_HIGH].by_faces[0].ranks, &board, row);
        } else {
            fill_row_from_smaller_boards(tables->omaha_rows[size - 4].ranks, &board, row);
        }
    } while (next_face_set(&board));
    tables->omaha_rows[size - 3] = rows;
}

static void build_one_face_rows(all_tables *tables, unsigned size) {
    const hr_rank *by_faces = tables->orders[HR_ORDER_HIGH].by_faces[size + 1 - 5].ranks;
    const rank_table rows = new_rank_table((size_t)face_index_count(size) * HR_FACES);
    face_set board = {.count = size};
    do {
        for (unsigned face = 0; face < HR_FACES; face++) {
            const face_set faces = with_face(board, face);
            rows.ranks[face_index(&board) * HR_FACES + face] = by_faces[face_index(&faces)];
        }
    } while (next_face_set(&board));
    tables->one_face_rows[size - 4] = rows;
}

/* In a low mask the ace is bit 0 and the eight is bit 7. */
static hr_rank low_of_five(const hr_rank *five, unsigned low_mask) {
    const face_set faces = faces_of_mask(low_mask >> 1 | (low_mask & 1) << HR_ACE);
    return five[face_index(&faces)];
}

static void build_lows(all_tables *tables) {
    const hr_rank *five = tables->orders[HR_ORDER_EIGHT_LOW].by_faces[0].ranks;
    tables->omaha_lows = new_rank_table((size_t)HR_LOW_MASKS * HR_LOW_MASKS);
    hr_rank *lows = tables->omaha_lows.ranks;
    const unsigned last = HR_LOW_MASKS * HR_LOW_MASKS - 1;
    for (unsigned index = 0; index < last; index++) {
        const unsigned hand = index % HR_LOW_MASKS;
        const unsigned board = index / HR_LOW_MASKS;
        const bool exact = __builtin_popcount(hand) == 2 && __builtin_popcount(board) == 3;
        lows[index] = exact && (hand & board) == 0 ? low_of_five(five, hand | board) : HR_NO_LOW;
        for (unsigned bit = 0; bit < 16; bit++) {
            lows[index] = better_rank(lows[index], lows[index & ~(1U << bit)]);
        }
    }
}

void build_omaha(all_tables *tables) {
    for (unsigned size = 3; size <= 5; size++) {
        build_rows(tables, size);
    }
    build_one_face_rows(tables, 4);
    build_one_face_rows(tables, 5);
    build_lows(tables);
}
