/* Operations that only AVX-512 has, for its own ranking code. */
#pragma once

#include "lib/kernel/vector/steps.h"

typedef uint32_t vec32 __attribute__((vector_size(VEC_BYTES)));

/* For fewer than 64. */
HR_INLINE uint64_t first_bits(size_t count) {
    return (UINT64_C(1) << count) - 1;
}

/* The other bytes are 0, and their memory is not touched. */
HR_INLINE vec load_first_bytes(const void *bytes, size_t count) {
    return (vec)_mm512_maskz_loadu_epi8(count < VEC_BYTES ? first_bits(count) : UINT64_MAX, bytes);
}

/* Entry index % 128 of a table in two vectors. */
HR_INLINE vec pick_from_two(vec front, vec back, vec index) {
    return (vec)_mm512_permutex2var_epi8(WIDE(front), WIDE(index), WIDE(back));
}

/* Of a set by card number: the numbers below 64 that are no cards, and a suit's 13 bits. */
#define BEYOND_DECK (UINT64_MAX << HR_DECK)

HR_INLINE uint32_t faces_in_suit(uint64_t cards, unsigned suit) {
    return (uint32_t)_pext_u64(cards >> suit, UINT64_C(0x1111111111111));
}
