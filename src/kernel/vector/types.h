/* The vector types, and the operations that an instruction set must define. Define VEC_BYTES
 * first. A vector holds one byte for each hand of a block, in lanes of 16 bytes. */
#ifndef HANDRANK_KERNEL_VECTOR_TYPES_H
#define HANDRANK_KERNEL_VECTOR_TYPES_H

#include "core/tally.h"

#include <string.h>

typedef uint8_t vec __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec16 __attribute__((vector_size(VEC_BYTES)));

typedef struct {
    vec first, second;
} vec_pair;

/* A 16-bit word for each hand: hands 0-7 of every lane, then hands 8-15. */
typedef struct {
    vec16 first, second;
} vec_words;

/* Loads each lane from `lane_stride` bytes after the one before. */
HR_INLINE vec vec_load_lanes(const uint8_t *first, size_t lane_stride);
/* The same 16 entries in every lane. */
HR_INLINE vec vec_table(const uint8_t entries[16]);
/* table[index] for an index below 16, and 0 for one from 128. Other indexes give anything. */
HR_INLINE vec vec_pick(vec table, vec index);
/* table[index % 16] for an index below 128, and 0 for the others. */
HR_INLINE vec vec_pick_by_nibble(vec table, vec index);
HR_INLINE vec vec_min(vec a, vec b);
HR_INLINE vec vec_max(vec a, vec b);
/* a - b, or 0 where that is negative. */
HR_INLINE vec vec_excess(vec a, vec b);
HR_INLINE vec16 vec16_min(vec16 a, vec16 b);
/* Each (low, high) pair of bytes as low + high * radix. The radix is below 128. */
HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix);
/* Interleaves the first halves of each lane, and the second halves. */
HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes);
/* Stores the words in the order of their hands. */
HR_INLINE void vec_store_words(uint16_t *out, vec_words words);
/* One bit for each byte of a mask, whose bytes are 0 or 255. */
HR_INLINE uint64_t vec_bits(vec mask);
/* out[i] = eight[order[i]]. */
HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]);

#define VEC_TABLE(...) vec_table((const uint8_t[16]){__VA_ARGS__})

HR_INLINE vec vec_load(const void *bytes) {
    vec v;
    memcpy(&v, bytes, sizeof v);
    return v;
}

HR_INLINE void vec_store(void *bytes, vec v) {
    memcpy(bytes, &v, sizeof v);
}

HR_INLINE vec vec_splat(uint8_t byte) {
    return (vec){0} + byte;
}

HR_INLINE vec vec_equal(vec a, vec b) {
    return (vec)(a == b);
}

HR_INLINE vec vec_is_zero(vec v) {
    return (vec)(v == 0);
}

HR_INLINE uint64_t vec_nonzero_bits(vec v) {
    return vec_bits(vec_is_zero(v)) ^ (UINT64_MAX >> (64 - VEC_BYTES));
}

/* Bytes as the words low + high * 256. */
HR_INLINE vec_words vec_widen(vec low, vec high) {
    const vec_pair zipped = vec_zip(low, high, 1);
    return (vec_words){(vec16)zipped.first, (vec16)zipped.second};
}

#endif
