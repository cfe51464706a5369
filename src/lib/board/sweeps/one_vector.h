/* hr_board_values for one vector and two cards: the sweep through tiles, in small units. It keeps
 * each tile's margins, from which our holdings then pick their values. */
#pragma once

#include "lib/board/sweeps/scales.h"

/* The weights of a tile. A vector has a lane for each suit. */
typedef struct {
    four_small rows[HR_SUITS];
} tile_weights;

typedef struct {
    four_small all; /* in each lane */
    uint32_t *with; /* aligned */
} small_passed;

/* A tile's rows and then its columns. At last each has three lanes: for wins, ties and totals. */
typedef struct {
    four_small of[HR_TILE_MARGINS];
} small_margins;

enum { ROWS_BEFORE, COLUMNS_BEFORE, ROWS_AFTER, COLUMNS_AFTER }; /* until then */

HR_INLINE four_small *with_face(small_passed *passed, size_t club) {
    return (four_small *)(passed->with + club);
}

HR_INLINE void transpose(four_small a, four_small b, four_small c, four_small d, four_small *to) {
    const four_small low_ab = PICK(a, b, 0, 4, 1, 5);
    const four_small high_ab = PICK(a, b, 2, 6, 3, 7);
    const four_small low_cd = PICK(c, d, 0, 4, 1, 5);
    const four_small high_cd = PICK(c, d, 2, 6, 3, 7);
    to[0] = PICK(low_ab, low_cd, 0, 1, 4, 5);
    to[1] = PICK(low_ab, low_cd, 2, 3, 6, 7);
    to[2] = PICK(high_ab, high_cd, 0, 1, 4, 5);
    to[3] = PICK(high_ab, high_cd, 2, 3, 6, 7);
}

HR_INLINE void spread_weights(const hr_board *board, vector_block block, small_scale scale,
                              tile_weights *grid) {
    uint32_t converted[HR_MAX_COMBOS + HR_LIST_PADDING];
    const size_t count = board->lists[1].count;
    const uint32_t *counted = board->counted;
    for (size_t place = 0; place < count; place += 8) {
        store_eight_small(converted + place, to_small_units(load_run(block, place, count) &
                                                                load_eight_small(counted + place),
                                                            scale));
    }
    uint32_t *cells =
        memset(grid, 0, (board->tiles.starts[board->tiles.levels] + 1) * sizeof *grid);
    const uint16_t *places = board->their_cells;
    for (size_t first = 0; first < count; first += 8) {
        HR_UNROLL
        for (size_t i = 0; i < 8; i++) {
            cells[places[first + i]] = converted[first + i];
        }
    }
}

/* Lane i is the sum of row i. */
HR_INLINE four_small sum_rows(const four_small rows[HR_SUITS]) {
    const four_small first =
        PICK(rows[0], rows[1], 0, 4, 1, 5) + PICK(rows[0], rows[1], 2, 6, 3, 7);
    const four_small second =
        PICK(rows[2], rows[3], 0, 4, 1, 5) + PICK(rows[2], rows[3], 2, 6, 3, 7);
    return PICK(first, second, 0, 1, 4, 5) + PICK(first, second, 2, 3, 6, 7);
}

HR_INLINE void pass_small_tile(hr_tile tile, const four_small rows[HR_SUITS],
                               small_passed *passed) {
    const four_small columns = rows[0] + rows[1] + rows[2] + rows[3];
    const four_small halves = columns + PICK(columns, columns, 2, 3, 0, 1);
    *with_face(passed, tile.higher) += sum_rows(rows);
    *with_face(passed, tile.lower) += columns;
    passed->all += halves + PICK(halves, halves, 1, 0, 3, 2);
}

HR_INLINE void note_margins(hr_tile tile, small_passed *passed, four_small *to) {
    to[0] = passed->all - *with_face(passed, tile.higher);
    to[1] = *with_face(passed, tile.lower);
}

HR_INLINE void find_margins(const hr_tiles *tiles, const tile_weights *grid, small_margins *found) {
    four_small with[HR_FACES] = {0};
    small_passed passed = {.with = (uint32_t *)with};
    for (unsigned level = 0; level < tiles->levels; level++) {
        const size_t first = tiles->starts[level];
        const size_t end = tiles->starts[level + 1];
        if (end - first == 1) { /* most levels */
            const hr_tile alone = tiles->at[first];
            note_margins(alone, &passed, &found[first].of[ROWS_BEFORE]);
            pass_small_tile(alone, grid[first].rows, &passed);
            note_margins(alone, &passed, &found[first].of[ROWS_AFTER]);
            continue;
        }
        for (size_t i = first; i < end; i++) {
            note_margins(tiles->at[i], &passed, &found[i].of[ROWS_BEFORE]);
        }
        for (size_t i = first; i < end; i++) {
            pass_small_tile(tiles->at[i], grid[i].rows, &passed);
        }
        for (size_t i = first; i < end; i++) {
            note_margins(tiles->at[i], &passed, &found[i].of[ROWS_AFTER]);
        }
    }
    for (size_t i = 0, count = tiles->starts[tiles->levels]; i < count; i++) {
        four_small *of = found[i].of;
        four_small totals[2];
        note_margins(tiles->at[i], &passed, totals);
        const four_small before[] = {of[ROWS_BEFORE], of[COLUMNS_BEFORE]};
        const four_small equal[] = {of[ROWS_AFTER] - before[0], of[COLUMNS_AFTER] - before[1]};
        transpose(before[0], equal[0], totals[0], totals[0], of);
        transpose(before[1], equal[1], totals[1], totals[1], of + HR_SUITS);
    }
}

/* Four of our holdings: their wins, ties and totals. The margins of the last two take away a
 * holding's own weight twice, once for each card. */
HR_INLINE void pick_values(const hr_tile_places *places, const tile_weights *grid,
                           const small_margins *found, four_small values[HR_SUITS]) {
    const char *margins = (const char *)found;
    const uint32_t *cells = (const uint32_t *)grid;
    four_small each[4];
    HR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        each[i] = *(const four_small *)(margins + places[i].row) -
                  *(const four_small *)(margins + places[i].column);
    }
    transpose(each[0], each[1], each[2], each[3], values);
    const four_small own = {cells[places[0].cell], cells[places[1].cell], cells[places[2].cell],
                            cells[places[3].cell]};
    values[1] += own;
    values[2] += own;
}

HR_INLINE void put_eight(four_small first, four_small second, small_scale unit, size_t place,
                         size_t count, size_t stride, float *to) {
    const eight_floats values = from_small_units(join_halves(first, second), unit);
    if (to != NULL && stride == 1 && place + 8 <= count) {
        store_eight_floats(to + place, values);
        return;
    }
    float copy[8];
    store_eight_floats(copy, values);
    for (size_t i = 0; to != NULL && i < 8 && place + i < count; i++) {
        to[(place + i) * stride] = copy[i];
    }
}

HR_INLINE bool values_by_tiles(const hr_board *board, vector_block block) {
    eight_floats sums;
    if (!add_up(board, 1, block, &sums)) {
        return false;
    }
    const eight_ints exponents = bound_sums(sums) - SMALL_BITS;
    tile_weights grid[HR_MOST_TILES + 1];
    spread_weights(board, block, power_of_two(-exponents), grid);

    small_margins found[HR_MOST_TILES];
    found[0].of[0] =
        (four_small){0}; /* for those that the board blocks, in case there is no tile */
    find_margins(&board->tiles, grid, found);

    const small_scale unit = power_of_two(exponents);
    const hr_tile_places *places = board->our_places;
    for (size_t place = 0, count = board->lists[0].count; place < count; place += 8) {
        four_small first[HR_SUITS];
        four_small second[HR_SUITS];
        pick_values(places + place, grid, found, first);
        pick_values(places + place + 4, grid, found, second);
        put_eight(first[0], second[0], unit, place, count, block.stride, block.values.wins);
        put_eight(first[1], second[1], unit, place, count, block.stride, block.values.ties);
        put_eight(first[2], second[2], unit, place, count, block.stride, block.values.totals);
    }
    return true;
}
