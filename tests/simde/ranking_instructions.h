/* What src/lib/kernel/avx512/ uses and SIMDe 0.7.4 lacks. */
#pragma once

#include <string.h>

/* Touches no element outside the mask, so that guard pages and sanitizers see what they would. */
static inline void copy_masked(void *to, const void *from, uint64_t mask, size_t size) {
    for (; mask != 0; mask &= mask - 1) {
        const size_t at = size * (size_t)__builtin_ctzll(mask);
        memcpy((char *)to + at, (const char *)from + at, size);
    }
}

static inline __m512i load_masked(uint64_t mask, const void *from, size_t size) {
    __m512i loaded = simde_mm512_setzero_si512();
    copy_masked(&loaded, from, mask, size);
    return loaded;
}

static inline void store_masked_words(void *to, uint32_t mask, __m512i words) {
    copy_masked(to, &words, mask, 2);
}

static inline __m512i widen_words(__m256i narrow) {
    uint16_t words[16];
    uint32_t wide[16];
    memcpy(words, &narrow, sizeof words);
    for (size_t i = 0; i < 16; i++) {
        wide[i] = words[i];
    }
    return simde_mm512_loadu_si512(wide);
}

static inline uint64_t extract_bits(uint64_t bits, uint64_t mask) {
    uint64_t extracted = 0;
    for (unsigned count = 0; mask != 0; mask &= mask - 1) {
        extracted |= (bits >> __builtin_ctzll(mask) & 1) << count++;
    }
    return extracted;
}

#undef _mm512_maskz_loadu_epi8
#define _mm512_maskz_loadu_epi8(mask, from) load_masked(mask, from, 1)
#undef _mm512_maskz_loadu_epi16
#define _mm512_maskz_loadu_epi16(mask, from) load_masked(mask, from, 2)
#undef _mm256_maskz_loadu_epi16
#define _mm256_maskz_loadu_epi16(mask, from) simde_mm512_castsi512_si256(load_masked(mask, from, 2))
#undef _mm512_mask_storeu_epi16
#define _mm512_mask_storeu_epi16 store_masked_words
#undef _mm512_cvtepu16_epi32
#define _mm512_cvtepu16_epi32 widen_words
#undef _mm512_cmpneq_epi16_mask
#define _mm512_cmpneq_epi16_mask(a, b)                                                             \
    simde_mm512_test_epi16_mask(simde_mm512_xor_si512(a, b), simde_mm512_set1_epi16(-1))
#undef _mm512_testn_epi32_mask
#define _mm512_testn_epi32_mask(a, b) ((__mmask16)~simde_mm512_test_epi32_mask(a, b))
#undef _pext_u64
#define _pext_u64 extract_bits
