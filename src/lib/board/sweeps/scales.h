/* Checks the float weights of hr_board_values, chooses a unit for each vector of them, and converts
 * between floats and units. A unit is a power of two, and follows from the vector's weights alone.
 */
#pragma once

#include "lib/board/sweeper.h"
#include "lib/board/sweeps/vectors.h"

enum { FLOAT_BIAS = 127, DOUBLE_BIAS = 1023, FLOAT_INFINITY = 0x7F800000, SMALL_BITS = 31 };

/* Up to eight neighbouring vectors of a call. */
typedef struct {
    const float *weights;
    size_t stride; /* from one holding to the next */
    hr_float_values values;
} vector_block;

/* Those of one holding, in 4 or 8 vectors. */
HR_INLINE eight_small load_holding(unsigned width, vector_block block, size_t place) {
    const float *from = block.weights + place * block.stride;
    return width == 4 ? join_halves(load_four_small(from), (four_small){0})
                      : load_eight_small(from);
}

/* Those of one vector, for eight holdings or the rest. */
HR_INLINE eight_small load_run(vector_block block, size_t place, size_t count) {
    if (block.stride == 1 && place + 8 <= count) {
        return load_eight_small(block.weights + place);
    }
    float gathered[8] = {0};
    for (size_t i = 0; i < 8 && place + i < count; i++) {
        gathered[i] = block.weights[(place + i) * block.stride];
    }
    return load_eight_small(gathered);
}

/* Floats from 0 up are in the order of their bits, and all others lie above them. */
HR_INLINE bool are_valid(unsigned width, vector_block block, size_t count,
                         eight_small greatest_bits) {
    bool is_valid = true;
    for (unsigned i = 0; i < 8; i++) {
        is_valid &= greatest_bits[i] < FLOAT_INFINITY;
    }
    for (size_t i = 0; !is_valid && i < count * width; i++) { /* it may only be a minus zero */
        if (!hr_is_weight(block.weights[i / width * block.stride + i % width])) {
            return false;
        }
    }
    return true;
}

/* Adds up the weights that count. Every eighth holding goes into the same partial sum whatever the
 * width, so that a vector's unit does not depend on its neighbours. False for a bad weight. */
HR_INLINE bool add_up(const hr_board *board, unsigned width, vector_block block,
                      eight_floats *sums) {
    const size_t count = board->lists[1].count;
    const uint32_t *counted = board->counted;
    const size_t part_count = width == 1 ? 1 : 8;
    eight_small greatest = {0};
    eight_floats parts[8] = {0};
    for (size_t place = 0; place < count; place += 8) {
        HR_UNROLL
        for (size_t i = 0; i < part_count; i++) {
            const eight_small bits =
                width == 1 ? load_run(block, place, count)
                           : load_holding(width, block, place + i < count ? place + i : place);
            greatest = greater_of(greatest, bits);
            parts[i] += (eight_floats)(width == 1 ? bits & load_eight_small(counted + place)
                                                  : bits & counted[place + i]);
        }
    }
    *sums = (eight_floats){0};
    HR_UNROLL
    for (size_t i = 0; i < 8; i++) {
        *sums += width == 1 ? (eight_floats){0} + parts[0][i] : parts[i];
    }
    return are_valid(width, block, count, greatest);
}

/* For each vector, the exponent of a power of two that its weights stay below together. The sum
 * gets room for its own rounding, and for that of the weights. */
HR_INLINE eight_ints bound_sums(eight_floats sums) {
    enum { FOR_ANY_LIST = 128 + 23 };
    const eight_ints bits = (eight_ints)(sums * 1.125F);
    const eight_ints overflowed = bits == FLOAT_INFINITY;
    return (((bits >> 23) + 1 - FLOAT_BIAS) & ~overflowed) | (FOR_ANY_LIST & overflowed);
}

/* 2^52 units of each of four vectors. Adding this to a weight rounds it, as in fixed_point.h. */
HR_INLINE four_doubles choose_offsets(eight_ints bounds) {
    const eight_ints fields = bounds + DOUBLE_BIAS;
    return (four_doubles)((four_units){(hr_units)fields[0], (hr_units)fields[1],
                                       (hr_units)fields[2], (hr_units)fields[3]}
                          << 52);
}

HR_INLINE four_units to_units(four_floats weights, four_doubles offsets) {
    const four_doubles widened = {weights[0], weights[1], weights[2], weights[3]};
    return (four_units)(widened + offsets) - (four_units)offsets;
}

HR_INLINE four_floats from_units(four_units units, four_doubles offsets) {
    return __builtin_convertvector((four_doubles)(units + (four_units)offsets) - offsets,
                                   four_floats);
}

/* A power of two in two factors, since a float could not hold it. */
typedef struct {
    eight_floats first, second;
} small_scale;

HR_INLINE small_scale power_of_two(eight_ints exponents) {
    const eight_ints half = exponents >> 1;
    return (small_scale){(eight_floats)((half + FLOAT_BIAS) << 23),
                         (eight_floats)((exponents - half + FLOAT_BIAS) << 23)};
}

HR_INLINE eight_small to_small_units(eight_small bits, small_scale scale) {
    return (eight_small) __builtin_convertvector(
        (eight_floats)bits * scale.first * scale.second + 0.5F, eight_ints);
}

HR_INLINE eight_floats from_small_units(eight_small units, small_scale unit) {
    return __builtin_convertvector((eight_ints)units, eight_floats) * unit.first * unit.second;
}
