/* Takes the place of the compiler's header, so that the avx512 kernel runs on a processor with only
 * AVX2. SIMDe writes each missing instruction in terms of those that there are. */
#pragma once

#include_next <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "ranking_instructions.h"

/* SIMDe 0.7.4 gives this alias one argument too many. */
#undef _mm512_mask_cmple_epu8_mask
#define _mm512_mask_cmple_epu8_mask simde_mm512_mask_cmple_epu8_mask

/* And it lacks these. */
#undef _mm512_mask_cmpneq_epu8_mask
#define _mm512_mask_cmpneq_epu8_mask(among, a, b) ((among) & ~simde_mm512_cmpeq_epi8_mask(a, b))
#undef _mm512_mask_testn_epi8_mask
#define _mm512_mask_testn_epi8_mask(among, a, b) ((among) & ~simde_mm512_test_epi8_mask(a, b))

#include <string.h>

static inline __m512i compress_bytes(uint64_t kept, __m512i from) {
    uint8_t bytes[64];
    size_t count = 0;
    memcpy(bytes, &from, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[count] = bytes[i];
        count += kept >> i & 1;
    }
    memset(bytes + count, 0, sizeof bytes - count);
    memcpy(&from, bytes, sizeof bytes);
    return from;
}
#undef _mm512_maskz_compress_epi8
#define _mm512_maskz_compress_epi8 compress_bytes

#undef _mm512_cvtepu8_epi16
#define _mm512_cvtepu8_epi16(bytes)                                                                \
    (simde_mm512_cvtepi8_epi16(bytes) & simde_mm512_set1_epi16(0xFF))
