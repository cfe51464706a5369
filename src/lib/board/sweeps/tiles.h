/* The sweep through tiles. A vector has a lane for each suit. */
#pragma once

#include "lib/board/sweeper.h"
#include "lib/board/sweeps/vectors.h"

/* The weight that the sweep has passed. */
typedef struct {
    hr_units all;
    hr_units with[HR_DECK];
} passed_weight;

/* Of some passed weight, a cell's cards leave its row's entry less its column's. */
typedef struct {
    four_units rows, columns;
} margins;

HR_INLINE void add_four(hr_units *to, four_units value) {
    store_four_units(to, load_four_units(to) + value);
}

#define LANE_MASK(bits, lane) (((bits) >> (lane)) % 2 * UINT64_MAX)
#define MASK(bits)                                                                                 \
    { LANE_MASK(bits, 0), LANE_MASK(bits, 1), LANE_MASK(bits, 2), LANE_MASK(bits, 3) }
#define FOUR_MASKS(bits) MASK(bits), MASK((bits) + 1), MASK((bits) + 2), MASK((bits) + 3)

HR_INLINE four_units only_in_tile(hr_tile tile, unsigned row, four_units value) {
    static const four_units masks[] = {FOUR_MASKS(0), FOUR_MASKS(4), FOUR_MASKS(8), FOUR_MASKS(12)};
    return value & masks[(tile.cells >> HR_SUITS * row) % (1U << HR_SUITS)];
}

/* Lane i is the sum of row i. */
HR_INLINE four_units sum_each(const four_units rows[HR_SUITS]) {
    const four_units first =
        PICK(rows[0], rows[1], 0, 4, 2, 6) + PICK(rows[0], rows[1], 1, 5, 3, 7);
    const four_units second =
        PICK(rows[2], rows[3], 0, 4, 2, 6) + PICK(rows[2], rows[3], 1, 5, 3, 7);
    return PICK(first, second, 0, 1, 4, 5) + PICK(first, second, 2, 3, 6, 7);
}

HR_INLINE void pass_tile(hr_tile tile, const hr_units *weights, passed_weight *passed) {
    four_units rows[HR_SUITS];
    HR_UNROLL
    for (unsigned row = 0; row < HR_SUITS; row++) {
        rows[row] = only_in_tile(tile, row, load_four_units(weights + hr_row_start(tile, row)));
    }
    const four_units columns = rows[0] + rows[1] + rows[2] + rows[3];
    add_four(passed->with + tile.higher, sum_each(rows));
    add_four(passed->with + tile.lower, columns);
    passed->all += (columns[0] + columns[2]) + (columns[1] + columns[3]);
}

HR_INLINE margins margins_of(hr_tile tile, const passed_weight *passed) {
    return (margins){passed->all - load_four_units(passed->with + tile.higher),
                     load_four_units(passed->with + tile.lower)};
}

/* Passes a level's tiles, and stores each one's margins before and after. */
HR_INLINE void pass_level(const hr_tile *tiles, size_t count, const hr_units *weights,
                          passed_weight *passed, margins (*found)[2]) {
    for (size_t i = 0; i < count; i++) {
        found[i][0] = margins_of(tiles[i], passed);
    }
    for (size_t i = 0; i < count; i++) {
        pass_tile(tiles[i], weights, passed);
    }
    for (size_t i = 0; i < count; i++) {
        found[i][1] = margins_of(tiles[i], passed);
    }
}

/* Where the margins include a cell's own weight, they take it away twice, once for each card. So
 * `own` gives it back. */
HR_INLINE void credit_tile(hr_tile tile, margins left, const hr_units *own, hr_units *sums) {
    HR_UNROLL
    for (unsigned row = 0; row < HR_SUITS; row++) {
        const size_t start = hr_row_start(tile, row);
        const four_units met = left.rows[row] - left.columns;
        add_four(sums + start,
                 only_in_tile(tile, row, own != NULL ? met + load_four_units(own + start) : met));
    }
}

static void add_tiles(const hr_tiles *tiles, const hr_units *weights, hr_unit_values sums) {
    passed_weight passed = {0};
    for (unsigned level = 0; level < tiles->levels; level++) {
        const hr_tile *equals = tiles->at + tiles->starts[level];
        const size_t count = tiles->starts[level + 1] - tiles->starts[level];
        margins found[2 * HR_FACE_PAIRS][2]; /* a square has at most two tiles of one rank */
        pass_level(equals, count, weights, &passed, found);
        for (size_t i = 0; sums.wins != NULL && i < count; i++) {
            const margins before = found[i][0];
            const margins after = found[i][1];
            if (sums.ties == NULL) {
                credit_tile(equals[i],
                            (margins){after.rows + before.rows, after.columns + before.columns},
                            weights, sums.wins);
            } else {
                credit_tile(equals[i], before, NULL, sums.wins);
                credit_tile(equals[i],
                            (margins){after.rows - before.rows, after.columns - before.columns},
                            weights, sums.ties);
            }
        }
    }
    for (size_t i = 0; sums.totals != NULL && i < tiles->starts[tiles->levels]; i++) {
        credit_tile(tiles->at[i], margins_of(tiles->at[i], &passed), weights, sums.totals);
    }
}
