/* The vector types, and the operations that an instruction set must define. Define VEC_BYTES
 * first. A vector holds one byte for each hand of a block, in lanes of 16 bytes. */
#pragma once

#include "lib/core/tally.h"
#include "lib/kernel/kernel.h"

#include <string.h>

typedef uint8_t vec __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec16 __attribute__((vector_size(VEC_BYTES)));
typedef uint64_t vec64 __attribute__((vector_size(VEC_BYTES)));

#ifdef VEC_SET_TYPE
typedef VEC_SET_TYPE vec_set;
#else
typedef vec vec_set;
#endif

/* What takes the hands that do not fill a block. A kernel that names a vector kernel for that also
 * borrows its short batches. */
#ifdef NARROWER_RANKER
#define VEC_BORROWS 1
#else
#define VEC_BORROWS 0
#define NARROWER_RANKER (&hr_scalar_ranker)
#endif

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
HR_INLINE vec16 vec16_min(vec16 a, vec16 b);
/* Each (low, high) pair of bytes as low + high * radix. The radix is below 128. */
HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix);
/* Interleaves the first halves of each lane, and the second halves. */
HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes);
/* Stores the words in the order of their hands. */
HR_INLINE void vec_store_words(uint16_t *out, vec_words words);

/* A vec_set is some of a block's hands. Each where_ call keeps those that pass its test. */
HR_INLINE vec_set everywhere(void);
HR_INLINE vec_set where_equal(vec_set among, vec a, vec b);
HR_INLINE vec_set where_different(vec_set among, vec a, vec b);
HR_INLINE vec_set where_at_most(vec_set among, vec a, vec limit);
HR_INLINE vec_set where_no_bits(vec_set among, vec a, vec bits);
/* Zeros the bytes of the other hands. */
HR_INLINE vec vec_only(vec_set hands, vec v);
HR_INLINE uint64_t bits_of(vec_set hands);
HR_INLINE vec vec_choose(vec_set where, vec there, vec elsewhere);
/* Adds one to the bytes of these hands. */
HR_INLINE vec vec_count_up(vec_set where, vec v);
/* Words below 256 as bytes, in their order. */
HR_INLINE vec vec_narrow(vec16 first, vec16 second);

/* Loads lane n from the offset starts[16 * n] of a text. */
HR_INLINE vec vec_load_cells(const char *text, const uint16_t *starts);

/* out[i] = eight[order[i]]. */
HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]);

#ifdef VEC_CROSSES_LANES
/* A block of rows as columns, in fewer steps than lane by lane. False if not for this stride. */
HR_INLINE bool vec_load_short_rows(const uint8_t *rows, size_t stride, vec columns[16]);
/* table[index % VEC_BYTES]. */
HR_INLINE vec pick_anywhere(vec table, vec index);
#endif

/* For a scalar step that all sizes share. If GCC knows that a call spares the vector registers, it
 * forgets to clear their upper halves afterwards, which slows the code that follows. */
#if __has_attribute(noipa)
#define SHARED_STEP __attribute__((noipa)) static
#else
#define SHARED_STEP __attribute__((noinline)) static
#endif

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

HR_INLINE vec counting_up(void) {
    static const uint8_t numbers[] = {
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
        22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
        44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
    return vec_load(numbers);
}

/* An address to prefetch is a number, since it may lie past the data. It cannot fault. */
HR_INLINE uintptr_t ahead_of(const void *address) {
    return (uintptr_t)address + HR_PREFETCH_DISTANCE;
}

HR_INLINE void prefetch(uintptr_t address, size_t bytes) {
    enum { CACHE_LINE = 64, FOR_READING = 0, INTO_SECOND_LEVEL = 2 };
    HR_UNROLL
    for (size_t at = 0; at < bytes; at += CACHE_LINE) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)(address + at), FOR_READING, INTO_SECOND_LEVEL);
    }
}

HR_INLINE vec_set nowhere(void) {
    return (vec_set){0};
}

HR_INLINE uint64_t bits_outside(vec_set hands) {
    return bits_of(hands) ^ (UINT64_MAX >> (64 - VEC_BYTES));
}

#ifndef VEC_SET_TYPE
/* Without mask registers, a set is a vector of 255 for its hands and 0 for the others. */
HR_INLINE vec_set everywhere(void) {
    return vec_splat(UINT8_MAX);
}

HR_INLINE vec_set where_equal(vec_set among, vec a, vec b) {
    return among & (vec)(a == b);
}

HR_INLINE vec_set where_different(vec_set among, vec a, vec b) {
    return among & ~(vec)(a == b);
}

HR_INLINE vec_set where_at_most(vec_set among, vec a, vec limit) {
    return among & (vec)(vec_min(a, limit) == a);
}

HR_INLINE vec_set where_no_bits(vec_set among, vec a, vec bits) {
    return among & (vec)((a & bits) == 0);
}

HR_INLINE vec vec_only(vec_set hands, vec v) {
    return hands & v;
}

HR_INLINE vec vec_count_up(vec_set where, vec v) {
    return v - where;
}
#endif

/* Bytes as the words low + high * 256. */
HR_INLINE vec_words vec_widen(vec low, vec high) {
    const vec_pair zipped = vec_zip(low, high, 1);
    return (vec_words){(vec16)zipped.first, (vec16)zipped.second};
}
