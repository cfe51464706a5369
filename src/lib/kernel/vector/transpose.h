/* From rows in memory to one vector for each position. */
#pragma once

#include "lib/kernel/vector/types.h"

/* How many of `rows` rows make whole blocks, when loads reach `reach` bytes from the start of a row
 * and only `length` bytes may be read. */
HR_INLINE size_t rows_in_blocks(size_t rows, size_t stride, size_t reach, size_t length) {
    const size_t loadable = length >= reach ? (length - reach) / stride + 1 : 0;
    return (loadable < rows ? loadable : rows) / VEC_BYTES * VEC_BYTES;
}

/* Stops the compiler from working out every row's address in advance and spilling them all. */
HR_INLINE const uint8_t *opaque(const uint8_t *address) {
    __asm__("" : "+r"(address));
    return address;
}

/* Zips neighbours within each run of `run` vectors: first halves to the front of the run. */
HR_INLINE void zip_stage(const vec in[8], unsigned run, unsigned element_bytes, vec out[8]) {
    HR_UNROLL
    for (unsigned pair = 0; pair < 4; pair++) {
        const vec_pair zipped = vec_zip(in[2 * pair], in[2 * pair + 1], element_bytes);
        const unsigned at = 2 * pair / run * run + pair % (run / 2);
        out[at] = zipped.first;
        out[at + run / 2] = zipped.second;
    }
}

/* Each input holds eight positions of two rows, interleaved. */
HR_INLINE void transpose_row_pairs(const vec row_pairs[8], vec columns[8]) {
    vec fours[8];
    vec eights[8];
    zip_stage(row_pairs, 8, 2, fours);
    zip_stage(fours, 4, 4, eights);
    zip_stage(eights, 2, 8, columns);
}

/* The first 16 bytes of each row of a block. The compiler drops the work for unused columns. On the
 * way it prefetches 16 bytes a row from `upcoming`, a little at a time: a burst would stall. */
HR_INLINE void load_columns(const uint8_t *rows, size_t stride, uintptr_t upcoming,
                            vec columns[16]) {
    vec left[8];
    vec right[8];
    HR_UNROLL
    for (size_t i = 0; i < 8; i++) {
        prefetch(upcoming + i * 2 * VEC_BYTES, 2 * VEC_BYTES);
        const vec even = vec_load_lanes(rows, 16 * stride);
        rows = opaque(rows + stride);
        const vec_pair zipped = vec_zip(even, vec_load_lanes(rows, 16 * stride), 1);
        rows = opaque(rows + stride);
        left[i] = zipped.first;
        right[i] = zipped.second;
    }
    transpose_row_pairs(left, columns);
    transpose_row_pairs(right, columns + 8);
}

/* Rows of two bytes: the first eight of each lane, and the second eight. */
HR_INLINE void split_pairs(vec first, vec second, vec columns[2]) {
    const vec apart = VEC_TABLE(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    const vec_pair zipped = vec_zip(vec_pick(first, apart), vec_pick(second, apart), 8);
    columns[0] = zipped.first;
    columns[1] = zipped.second;
}

/* The shuffle that makes an input of transpose_row_pairs from two rows of up to eight bytes. */
HR_INLINE vec two_rows_interleaved(size_t stride) {
    return VEC_TABLE(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7) +
           (vec)((vec16){0} + (uint16_t)(stride << 8));
}

/* load_columns for a constant stride, with fewer loads where several rows fit in one. For rows
 * of up to eight bytes, prefetching is left to the caller. */
HR_INLINE void load_hands(const uint8_t *rows, size_t stride, vec columns[16]) {
#ifdef VEC_CROSSES_LANES
    if (vec_load_short_rows(rows, stride, columns)) {
        prefetch(ahead_of(rows), stride > 8 ? stride * VEC_BYTES : 0);
        return;
    }
#endif
    if (stride == 2) {
        split_pairs(vec_load_lanes(rows, 32), vec_load_lanes(rows + 16, 32), columns);
    } else if (stride <= 8) {
        const vec interleave = two_rows_interleaved(stride);
        vec row_pairs[8];
        HR_UNROLL
        for (size_t i = 0; i < 8; i++) {
            row_pairs[i] = vec_pick(vec_load_lanes(rows + 2 * i * stride, 16 * stride), interleave);
        }
        transpose_row_pairs(row_pairs, columns);
    } else {
        load_columns(rows, stride, ahead_of(rows), columns);
    }
}
