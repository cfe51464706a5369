/* From a bit for each byte to a list of offsets, without an instruction that compresses a vector.
 */
#pragma once

#include "lib/kernel/vector/types.h"

/* Marks are listed for several spans of 32 bytes at once, eight from each in a round. */
typedef uint32_t vec_spans __attribute__((vector_size(VEC_BYTES)));
enum { SPAN_BYTES = 32, SPANS = VEC_BYTES / 4, ROUND = 8, MOST_ROUNDS = SPAN_BYTES / ROUND };

/* Clears each span's lowest bit, and gives it as a float. Its exponent says where it was. */
HR_INLINE vec_spans take_lowest_bits(vec_spans *spans) {
    typedef int32_t vec_integers __attribute__((vector_size(VEC_BYTES)));
    typedef float vec_floats __attribute__((vector_size(VEC_BYTES)));
    const vec_spans rest = *spans & (*spans - 1);
    const vec_spans lowest = *spans ^ rest;
    *spans = rest;
    return (vec_spans) __builtin_convertvector((vec_integers)lowest, vec_floats);
}

/* Takes a round of marks, whether a span has so many or not. Those of span s go to lane s / 4 of
 * marks[s % 4]. Both halves of a span's `starts` are its offset. */
HR_INLINE void take_round(vec_spans *spans, vec16 starts, vec marks[4]) {
    enum { FRACTION_BITS = 23, EXPONENT_OF_ONE = 127 };
    vec twos[4];
    HR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const vec_spans first = take_lowest_bits(spans) >> FRACTION_BITS;
        const vec_spans second = take_lowest_bits(spans) >> (FRACTION_BITS - 16);
        twos[i] = (vec)(((vec16)(first | second) & UINT8_MAX) + (starts - EXPONENT_OF_ONE));
    }
    const vec_pair early = vec_zip(twos[0], twos[1], 4);
    const vec_pair late = vec_zip(twos[2], twos[3], 4);
    const vec_pair front = vec_zip(early.first, late.first, 8);
    const vec_pair back = vec_zip(early.second, late.second, 8);
    marks[0] = front.first;
    marks[1] = front.second;
    marks[2] = back.first;
    marks[3] = back.second;
}

/* What a span has too much is overwritten by the next. */
HR_INLINE uint16_t *store_rounds(const char *span_bits, vec (*marks)[4], size_t rounds,
                                 uint16_t *list) {
    HR_UNROLL
    for (size_t span = 0; span < SPANS; span++) {
        for (size_t round = 0; round < rounds; round++) {
            memcpy(list + round * ROUND, (const char *)&marks[round][span % 4] + span / 4 * 16, 16);
        }
        uint32_t bits = 0;
        memcpy(&bits, span_bits + span * sizeof bits, sizeof bits);
        list += __builtin_popcount(bits);
    }
    return list;
}

/* Lists the offsets of the words' bits, and returns the list's end. They fill whole vectors. */
HR_INLINE uint16_t *list_marks(const uint64_t *words, size_t count, uint16_t *list) {
    static const uint16_t first_starts[] = {0,   0,   32,  32,  64,  64,  96,  96,
                                            128, 128, 160, 160, 192, 192, 224, 224};
    vec16 starts = (vec16)vec_load(first_starts);
    for (size_t word = 0; word < count; word += SPANS / 2, starts += SPANS * SPAN_BYTES) {
        const char *span_bits = (const char *)(words + word);
        vec_spans spans = (vec_spans)vec_load(span_bits);
        vec marks[MOST_ROUNDS][4];
        size_t rounds = 1;
        take_round(&spans, starts, marks[0]);
        while (bits_of((vec_set)(spans != 0)) != 0) {
            take_round(&spans, starts, marks[rounds++]);
        }
        list = rounds == 1   ? store_rounds(span_bits, marks, 1, list)
               : rounds == 2 ? store_rounds(span_bits, marks, 2, list)
                             : store_rounds(span_bits, marks, rounds, list);
    }
    return list;
}
