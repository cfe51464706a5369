/* The operations that NEON and SIMD128 write alike. Both have one lane, a byte pick that gives 0
 * from index 16, and no multiplication of byte pairs. */
#pragma once

#include "lib/kernel/vector/types.h"

HR_INLINE vec vec_load_lanes(const uint8_t *first, size_t lane_stride) {
    (void)lane_stride;
    return vec_load(first);
}

HR_INLINE vec vec_table(const uint8_t entries[16]) {
    return vec_load(entries);
}

HR_INLINE vec vec_pick_by_nibble(vec table, vec index) {
    return vec_pick(table, index & 0x8F);
}

HR_INLINE vec16 vec_join_bytes(vec pairs, uint8_t radix) {
    return ((vec16)pairs & 0xFF) + ((vec16)pairs >> 8) * radix;
}

HR_INLINE vec vec_load_cells(const char *text, const uint16_t *starts) {
    return vec_load(text + starts[0]);
}

HR_INLINE vec vec_choose(vec_set where, vec there, vec elsewhere) {
    return (where & there) | (~where & elsewhere);
}

HR_INLINE vec vec_narrow(vec16 first, vec16 second) {
    const vec low_bytes = VEC_TABLE(0, 2, 4, 6, 8, 10, 12, 14);
    return vec_zip(vec_pick((vec)first, low_bytes), vec_pick((vec)second, low_bytes), 8).first;
}
