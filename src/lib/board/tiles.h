/* Two-card holdings in tiles. The holdings of two faces make a square, with a row for each suit of
 * the higher card and a column for each suit of the lower. A tile is those of a square that have
 * one rank: all of them, unless a flush is possible. So a board has about 100 tiles for its 1,081
 * holdings, and only the tiles need to be sorted. */
#pragma once

#include "lib/board/levels.h"
#include "lib/core/games.h"

#include <handrank/equity.h>

enum {
    HR_MOST_TILES = 256, /* four of a suit on the board give the most, up to 244 */
    /* An array by hr_combo_index has this many numbers, as a tile's rows are loaded whole. */
    HR_PADDED_COMBOS = HR_MAX_COMBOS + 2
};

typedef struct {
    uint16_t first;        /* the hr_combo_index of its first cell */
    uint16_t cells;        /* bit 4 * row + column for each holding */
    hr_card lower, higher; /* the clubs of its faces */
} hr_tile;

typedef struct {
    unsigned levels;
    hr_level_starts starts;
    hr_tile at[HR_MOST_TILES]; /* from the worst to the best */
} hr_tiles;

/* Some two-card holdings: the cells of each square, by hr_pair_index. */
typedef struct {
    uint16_t cells[HR_FACE_PAIRS];
} hr_squares;

static inline unsigned hr_cell_of(hr_card lower, hr_card higher) {
    return HR_SUITS * hr_suit(higher) + hr_suit(lower);
}

static inline void hr_add_to_squares(hr_squares *squares, hr_card lower, hr_card higher) {
    squares->cells[hr_pair_index(hr_face(lower), hr_face(higher))] |= 1U
                                                                      << hr_cell_of(lower, higher);
}

/* The hr_combo_index of a row's first cell. */
static inline size_t hr_row_start(hr_tile tile, unsigned row) {
    return (size_t)tile.first + (size_t)tile.higher * row + row * (row - 1) / 2;
}

/* Sorts those of the wanted holdings that have no card of the board, which must be valid. NULL
 * stands for all holdings. */
void hr_find_tiles(hr_game game, const hr_card *board, size_t board_count, const hr_squares *wanted,
                   hr_tiles *tiles);
