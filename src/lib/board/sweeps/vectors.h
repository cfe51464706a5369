/* The sweeps' vector types. The compiler splits them where the processor's vectors are shorter.
 *
 * Sums are in 64-bit units. hr_board_values uses 32-bit "small units" for two cards, where they
 * are precise enough and twice as fast. */
#pragma once

#include "lib/board/fixed_point.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define VECTOR(type, count, name)                                                                  \
    typedef type name __attribute__((vector_size((count) * sizeof(type))));                        \
    HR_INLINE name load_##name(const void *from) {                                                 \
        name loaded;                                                                               \
        memcpy(&loaded, from, sizeof loaded);                                                      \
        return loaded;                                                                             \
    }                                                                                              \
    HR_INLINE void store_##name(void *to, name value) {                                            \
        memcpy(to, &value, sizeof value);                                                          \
    }

VECTOR(hr_units, 4, four_units)
VECTOR(double, 4, four_doubles)
VECTOR(float, 4, four_floats)
VECTOR(float, 8, eight_floats)
VECTOR(uint32_t, 4, four_small)
VECTOR(uint32_t, 8, eight_small)
VECTOR(int32_t, 8, eight_ints)

/* Picks four of the lanes of two vectors, which are numbered 0 to 7. */
#ifdef __clang__
#define PICK(one, other, ...) __builtin_shufflevector(one, other, __VA_ARGS__)
#else
#define PICK(one, other, ...) __builtin_shuffle(one, other, (__typeof__(one)){__VA_ARGS__})
#endif

/* GCC does not find the single instruction for these two by itself. */
HR_INLINE eight_small greater_of(eight_small one, eight_small other) {
#ifdef __AVX2__
    return (eight_small)_mm256_max_epu32((__m256i)one, (__m256i)other);
#else
    const eight_small is_greater = (eight_small)(one > other);
    return (one & is_greater) | (other & ~is_greater);
#endif
}

HR_INLINE eight_small join_halves(four_small first, four_small second) {
#ifdef __AVX2__
    return (eight_small)_mm256_set_m128i((__m128i)second, (__m128i)first);
#else
    return load_eight_small((const four_small[]){first, second});
#endif
}
