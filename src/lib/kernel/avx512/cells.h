/* The steps that the AVX-512 kernel supplies for tables. */
#pragma once

HR_INLINE vec_set where_equal(vec_set among, vec a, vec b) {
    return _mm512_mask_cmpeq_epi8_mask(among, WIDE(a), WIDE(b));
}

HR_INLINE vec vec_choose(vec_set where, vec there, vec elsewhere) {
    return (vec)_mm512_mask_blend_epi8(where, WIDE(elsewhere), WIDE(there));
}

HR_INLINE vec vec_count_up(vec_set where, vec v) {
    return (vec)_mm512_mask_sub_epi8(WIDE(v), where, WIDE(v), _mm512_set1_epi8(-1));
}

HR_INLINE vec vec_narrow(vec16 first, vec16 second) {
    const vec even = counting_up() + counting_up();
    return (vec)_mm512_permutex2var_epi8(WIDE(first), WIDE(even), WIDE(second));
}

HR_INLINE vec vec_load_cells(const char *text, const uint16_t *starts) {
    const uint8_t *bytes = (const uint8_t *)text;
    __m512i lanes = _mm512_castsi128_si512(load_lane(bytes + starts[0]));
    lanes = _mm512_inserti32x4(lanes, load_lane(bytes + starts[16]), 1);
    lanes = _mm512_inserti32x4(lanes, load_lane(bytes + starts[32]), 2);
    return (vec)_mm512_inserti32x4(lanes, load_lane(bytes + starts[48]), 3);
}

/* Lists the offsets of the words' bits, and returns the list's end. */
HR_INLINE uint16_t *list_marks(const uint64_t *words, size_t count, uint16_t *list) {
    const __m512i places = WIDE(counting_up());
    vec16 start = {0};
    for (size_t word = 0; word < count; word++, start += 64) {
        const size_t marks = (size_t)__builtin_popcountll(words[word]);
        const __m512i found = _mm512_maskz_compress_epi8(words[word], places);
        const vec16 first = (vec16)_mm512_cvtepu8_epi16(_mm512_castsi512_si256(found)) + start;
        memcpy(list, &first, sizeof first / 2); /* a wider store would cross a cache line */
        if (HR_UNLIKELY(marks > 16)) {
            const __m256i later = _mm512_extracti64x4_epi64(found, 1);
            vec_store(list, (vec)first);
            vec_store(list + 32, (vec)((vec16)_mm512_cvtepu8_epi16(later) + start));
        }
        list += marks;
    }
    return list;
}
