/* The AVX2 kernel: the operations that vector/kernel.h asks for. */
#include "lib/core/tally.h"

#include <immintrin.h>

#define VEC_BYTES 32
#include "lib/kernel/vector/types.h"

#define WIDE(v) ((__m256i)(v))

HR_INLINE vec vec_load_lanes(const uint8_t *first, size_t lane_stride) {
    return (vec)_mm256_loadu2_m128i((const __m128i *)(first + lane_stride), (const __m128i *)first);
}

HR_INLINE vec vec_table(const uint8_t entries[16]) {
    return (vec)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)entries));
}

HR_INLINE vec vec_pick(vec table, vec index) {
    return (vec)_mm256_shuffle_epi8(WIDE(table), WIDE(index));
}

HR_INLINE vec vec_pick_by_nibble(vec table, vec index) {
    return vec_pick(table, index);
}

HR_INLINE vec vec_min(vec a, vec b) {
    return (vec)_mm256_min_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec vec_max(vec a, vec b) {
    return (vec)_mm256_max_epu8(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec16_min(vec16 a, vec16 b) {
    return (vec16)_mm256_min_epu16(WIDE(a), WIDE(b));
}

HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix) {
    return (vec16)_mm256_maddubs_epi16(WIDE(pairs), _mm256_set1_epi16((short)(radix << 8 | 1)));
}

HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes) {
    const __m256i x = WIDE(a);
    const __m256i y = WIDE(b);
    switch (element_bytes) {
    case 1:
        return (vec_pair){(vec)_mm256_unpacklo_epi8(x, y), (vec)_mm256_unpackhi_epi8(x, y)};
    case 2:
        return (vec_pair){(vec)_mm256_unpacklo_epi16(x, y), (vec)_mm256_unpackhi_epi16(x, y)};
    case 4:
        return (vec_pair){(vec)_mm256_unpacklo_epi32(x, y), (vec)_mm256_unpackhi_epi32(x, y)};
    default:
        return (vec_pair){(vec)_mm256_unpacklo_epi64(x, y), (vec)_mm256_unpackhi_epi64(x, y)};
    }
}

HR_INLINE void vec_store_words(uint16_t *out, vec_words words) {
    _mm256_storeu2_m128i((__m128i *)(out + 16), (__m128i *)out, WIDE(words.first));
    _mm256_storeu2_m128i((__m128i *)(out + 24), (__m128i *)(out + 8), WIDE(words.second));
}

HR_INLINE uint64_t bits_of(vec_set hands) {
    return (uint32_t)_mm256_movemask_epi8(WIDE(hands));
}

HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]) {
    const __m128i bytes = _mm_loadl_epi64((const __m128i *)eight);
    _mm_storel_epi64((__m128i *)out,
                     _mm_shuffle_epi8(bytes, _mm_loadl_epi64((const __m128i *)order)));
}

HR_INLINE vec vec_load_cells(const char *text, const uint16_t *starts) {
    return (vec)_mm256_loadu2_m128i((const __m128i *)(text + starts[16]),
                                    (const __m128i *)(text + starts[0]));
}

HR_INLINE vec vec_choose(vec_set where, vec there, vec elsewhere) {
    return (vec)_mm256_blendv_epi8(WIDE(elsewhere), WIDE(there), WIDE(where));
}

HR_INLINE vec vec_narrow(vec16 first, vec16 second) {
    return (vec)_mm256_permute4x64_epi64(_mm256_packus_epi16(WIDE(first), WIDE(second)), 0xD8);
}

#include "lib/kernel/vector/kernel.h"

const hr_kernel hr_avx2_kernel = {"avx2", &vector_ranker, &vector_decoder};
