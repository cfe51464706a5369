/* hr_board_values for two cards and 4 or 8 vectors at once, in small units. It is the sweep of
 * lists.h with a lane for each vector, on holdings whose places were worked out beforehand. */
#pragma once

#include "lib/board/sweeps/scales.h"

typedef struct {
    unsigned width;
    vector_block block;
    small_scale scale, unit;
    eight_small all;
    char *with;             /* a vector for each card */
    eight_small *converted; /* their weights in the order of the sweep, and then zeros */
} vector_sweep;

HR_INLINE eight_small *with_card(const vector_sweep *sweep, size_t offset) {
    return (eight_small *)(sweep->with + offset);
}

HR_INLINE eight_small not_blocked_by(const vector_sweep *sweep, const hr_swept_holding *own) {
    return sweep->all - *with_card(sweep, own->cards[0]) - *with_card(sweep, own->cards[1]);
}

HR_INLINE void put_vectors(const vector_sweep *sweep, float *to, size_t place, eight_small units) {
    const eight_floats values = from_small_units(units, sweep->unit);
    if (to != NULL) {
        memcpy(to + place * sweep->block.stride, &values, sweep->width * sizeof *to);
    }
}

HR_INLINE void pass_vectors(vector_sweep *sweep, const hr_swept_holding *theirs, size_t i) {
    const hr_swept_holding passed = theirs[i];
    const eight_small weights =
        to_small_units(load_holding(sweep->width, sweep->block, passed.place), sweep->scale);
    sweep->converted[i] = weights;
    sweep->all += weights;
    *with_card(sweep, passed.cards[0]) += weights;
    *with_card(sweep, passed.cards[1]) += weights;
}

/* `scratch` is aligned, and has a vector for each holding of both lists and one more. */
HR_INLINE bool values_by_vectors(const hr_board *board, unsigned width, vector_block block,
                                 void *scratch) {
    eight_floats sums;
    if (!add_up(board, width, block, &sums)) {
        return false;
    }
    const eight_ints exponents = bound_sums(sums) - SMALL_BITS;
    eight_small with[HR_DECK] = {0};
    vector_sweep sweep = {
        width,        block,  power_of_two(-exponents), power_of_two(exponents), {0},
        (char *)with, scratch};
    sweep.converted[board->lists[1].count] = (eight_small){0};
    eight_small *beaten = sweep.converted + board->lists[1].count + 1;
    const hr_swept_holding *ours = board->swept[0];
    const hr_swept_holding *theirs = board->swept[1];
    const unsigned levels = board->pair.levels;
    for (unsigned level = 0; level < levels; level++) {
        const hr_swept_holding *equals = ours + board->sorted[0].starts[level];
        const size_t count = board->sorted[0].starts[level + 1] - board->sorted[0].starts[level];
        for (size_t i = 0; i < count; i++) {
            beaten[i] = not_blocked_by(&sweep, &equals[i]);
        }
        for (size_t i = board->sorted[1].starts[level], end = board->sorted[1].starts[level + 1];
             i < end; i++) {
            pass_vectors(&sweep, theirs, i);
        }
        for (size_t i = 0; i < count; i++) {
            const hr_swept_holding own = equals[i];
            const eight_small wins = beaten[i];
            const eight_small met = not_blocked_by(&sweep, &own) + sweep.converted[own.match];
            put_vectors(&sweep, block.values.wins, own.place, wins);
            put_vectors(&sweep, block.values.ties, own.place, met - wins);
        }
    }
    const size_t counted = board->sorted[0].starts[levels];
    for (size_t i = 0; block.values.totals != NULL && i < counted; i++) {
        put_vectors(&sweep, block.values.totals, ours[i].place,
                    not_blocked_by(&sweep, &ours[i]) + sweep.converted[ours[i].match]);
    }
    for (size_t i = counted; i < board->lists[0].count; i++) {
        put_vectors(&sweep, block.values.wins, ours[i].place, (eight_small){0});
        put_vectors(&sweep, block.values.ties, ours[i].place, (eight_small){0});
        put_vectors(&sweep, block.values.totals, ours[i].place, (eight_small){0});
    }
    return true;
}
