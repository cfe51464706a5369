/* The AVX-512 kernel, for processors with VBMI2 (Ice Lake, Zen 4 and later): the operations that
 * vector/kernel.h asks for. */
#include "core/tally.h"

#include <immintrin.h>

#define VEC_BYTES 64
#define VEC_SET_TYPE __mmask64
#define VEC_CROSSES_LANES
#include "kernel/vector/types.h"

#define WIDE(v) ((__m512i)(v))

HR_INLINE __m128i load_lane(const uint8_t *bytes) {
    return _mm_loadu_si128((const __m128i *)bytes);
}

HR_INLINE vec vec_load_lanes(const uint8_t *first, size_t lane_stride) {
    __m512i lanes = _mm512_castsi128_si512(load_lane(first));
    lanes = _mm512_inserti32x4(lanes, load_lane(first + lane_stride), 1);
    lanes = _mm512_inserti32x4(lanes, load_lane(first + 2 * lane_stride), 2);
    return (vec)_mm512_inserti32x4(lanes, load_lane(first + 3 * lane_stride), 3);
}

HR_INLINE vec vec_table(const uint8_t entries[16]) {
    return (vec)_mm512_broadcast_i32x4(load_lane(entries));
}

HR_INLINE vec vec_pick(vec table, vec index) {
    return (vec)_mm512_shuffle_epi8(WIDE(table), WIDE(index));
}

HR_INLINE vec vec_pick_by_nibble(vec table, vec index) {
    return vec_pick(table, index);
}

HR_INLINE vec vec_min(vec a, vec b) {
    return (vec)_mm512_min_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec vec_max(vec a, vec b) {
    return (vec)_mm512_max_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec16_min(vec16 a, vec16 b) {
    return (vec16)_mm512_min_epu16(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix) {
    return (vec16)_mm512_maddubs_epi16(WIDE(pairs), _mm512_set1_epi16((short)(radix << 8 | 1)));
}

HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes) {
    const __m512i x = WIDE(a);
    const __m512i y = WIDE(b);
    switch (element_bytes) {
    case 1:
        return (vec_pair){(vec)_mm512_unpacklo_epi8(x, y), (vec)_mm512_unpackhi_epi8(x, y)};
    case 2:
        return (vec_pair){(vec)_mm512_unpacklo_epi16(x, y), (vec)_mm512_unpackhi_epi16(x, y)};
    case 4:
        return (vec_pair){(vec)_mm512_unpacklo_epi32(x, y), (vec)_mm512_unpackhi_epi32(x, y)};
    default:
        return (vec_pair){(vec)_mm512_unpacklo_epi64(x, y), (vec)_mm512_unpackhi_epi64(x, y)};
    }
}

HR_INLINE void vec_store_words(uint16_t *out, vec_words words) {
    const __m512i front = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    const __m512i back = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    _mm512_storeu_si512(out,
                        _mm512_permutex2var_epi64(WIDE(words.first), front, WIDE(words.second)));
    _mm512_storeu_si512(out + 32,
                        _mm512_permutex2var_epi64(WIDE(words.first), back, WIDE(words.second)));
}

HR_INLINE vec_set everywhere(void) {
    return UINT64_MAX;
}

HR_INLINE vec_set where_different(vec_set among, vec a, vec b) {
    return _mm512_mask_cmpneq_epu8_mask(among, WIDE(a), WIDE(b));
}

HR_INLINE vec_set where_at_most(vec_set among, vec a, vec limit) {
    return _mm512_mask_cmple_epu8_mask(among, WIDE(a), WIDE(limit));
}

HR_INLINE vec_set where_no_bits(vec_set among, vec a, vec bits) {
    return _mm512_mask_testn_epi8_mask(among, WIDE(a), WIDE(bits));
}

HR_INLINE vec vec_only(vec_set hands, vec v) {
    return (vec)_mm512_maskz_mov_epi8(hands, WIDE(v));
}

HR_INLINE uint64_t bits_of(vec_set hands) {
    return hands;
}

HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]) {
    const __m128i bytes = _mm_loadl_epi64((const __m128i *)eight);
    _mm_storel_epi64((__m128i *)out,
                     _mm_shuffle_epi8(bytes, _mm_loadl_epi64((const __m128i *)order)));
}

/* With an odd stride, each byte place holds every position once, in some vector. So rotating each
 * place's bytes among the vectors sorts them by position, and one shuffle then orders the rows. */
HR_INLINE bool vec_load_short_rows(const uint8_t *rows, size_t stride, vec columns[16]) {
    if (stride % 2 == 0) {
        return false;
    }
    vec in[16];
    HR_UNROLL
    for (size_t i = 0; i < stride; i++) {
        in[i * VEC_BYTES % stride] = vec_load(rows + i * VEC_BYTES);
    }
    HR_UNROLL
    for (size_t step = 1; step < stride; step *= 2) {
        uint64_t moves = 0;
        _Pragma("GCC unroll 64") for (size_t place = 0; place < VEC_BYTES; place++) {
            moves |= (uint64_t)((place % stride & step) != 0) << place;
        }
        HR_UNROLL
        for (size_t i = 0; i < stride; i++) {
            columns[i] = (vec)_mm512_mask_blend_epi8(moves, WIDE(in[i]),
                                                     WIDE(in[(i + 2 * stride - step) % stride]));
        }
        HR_UNROLL
        for (size_t i = 0; i < stride; i++) {
            in[i] = columns[i];
        }
    }
    const vec row = (vec)_mm512_setr_epi64(
        0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110, 0x1F1E1D1C1B1A1918,
        0x2726252423222120, 0x2F2E2D2C2B2A2928, 0x3736353433323130, 0x3F3E3D3C3B3A3938);
    HR_UNROLL
    for (size_t i = 0; i < stride; i++) {
        columns[i] =
            (vec)_mm512_permutexvar_epi8(WIDE(row * (uint8_t)stride + (uint8_t)i), WIDE(in[i]));
    }
    return true;
}

#include "kernel/vector/kernel.h"

const hr_kernel hr_avx512_kernel = {"avx512", &vector_ranker, &vector_decoder};
