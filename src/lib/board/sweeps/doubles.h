/* The loops of hr_holding_strengths over all holdings, which compilers turn into vector code. */
#pragma once

#include "lib/board/sweeper.h"

#include <math.h>

static bool are_weights(const double *weights) {
    uint64_t is_bad = 0;
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        is_bad |= (weights[i] >= 0 ? 0 : UINT64_MAX) | (weights[i] <= DBL_MAX ? 0 : UINT64_MAX);
    }
    return is_bad == 0;
}

static size_t convert_doubles(const double *weights, hr_units *restrict converted) {
    int64_t largest = 0; /* doubles from 0 up are in the order of their bits */
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        int64_t bits;
        memcpy(&bits, &weights[i], sizeof bits);
        largest = bits > largest ? bits : largest;
    }
    /* The largest gets up to 52 bits. That takes two factors, as one could overflow. */
    const int shift = 52 - ((int)(largest >> 52) + 2 - DBL_MAX_EXP);
    const double scales[] = {ldexp(1, shift / 2), ldexp(1, shift - shift / 2)};
    size_t coarse = 0;
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        converted[i] = hr_to_units(weights[i] * scales[0] * scales[1]);
        coarse += (weights[i] > 0) & ((int64_t)converted[i] < (int64_t)HR_ENOUGH_UNITS);
    }
    return coarse;
}

static void divide(const hr_units *halves, const hr_units *totals, double *restrict shares) {
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        /* The sign of 0 / 0 differs between processors. */
        shares[i] = fabs(hr_from_many_units(halves[i]) / hr_from_many_units(2 * totals[i]));
    }
}
