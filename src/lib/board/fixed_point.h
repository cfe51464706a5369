/* Weights are added as whole numbers of a small unit. Subtraction is then exact: a holding that
 * blocks a whole range meets exactly nothing, and the order of a sum does not matter. */
#pragma once

#include "lib/core/tally.h"

#include <string.h>

typedef uint64_t hr_units;

/* The low bits of a double from 2^52 to 2^53 are a whole number. Adding or taking away 2^52
 * therefore converts, in steps that every instruction set has for vectors. */
#define HR_TWO_TO_52 0x1p52
#define HR_BITS_OF_TWO_TO_52 UINT64_C(0x4330000000000000)

/* Rounds a number from 0 to 2^52. */
HR_INLINE hr_units hr_to_units(double number) {
    const double shifted = number + HR_TWO_TO_52;
    hr_units bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits - HR_BITS_OF_TWO_TO_52;
}

/* For less than 2^52 units. */
HR_INLINE double hr_from_units(hr_units units) {
    const hr_units bits = units + HR_BITS_OF_TWO_TO_52;
    double shifted;
    memcpy(&shifted, &bits, sizeof shifted);
    return shifted - HR_TWO_TO_52;
}

HR_INLINE double hr_from_many_units(hr_units units) {
    return hr_from_units(units >> 32) * 0x1p32 + hr_from_units(units & UINT32_MAX);
}
