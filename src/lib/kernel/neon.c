/* The NEON kernel, for little-endian AArch64: the operations that vector/kernel.h asks for. */
#include "lib/core/tally.h"

#include <arm_neon.h>

#define VEC_BYTES 16
#include "lib/kernel/vector/one_lane.h"

#define BYTES(v) ((uint8x16_t)(v))
#define ZIP(type, suffix, a, b)                                                                    \
    (vec_pair) {                                                                                   \
        (vec) vzip1q_##suffix((type)(a), (type)(b)), (vec)vzip2q_##suffix((type)(a), (type)(b))    \
    }

HR_INLINE vec vec_pick(vec table, vec index) {
    return (vec)vqtbl1q_u8(BYTES(table), BYTES(index));
}

HR_INLINE vec vec_min(vec a, vec b) {
    return (vec)vminq_u8(BYTES(a), BYTES(b));
}

HR_INLINE vec vec_max(vec a, vec b) {
    return (vec)vmaxq_u8(BYTES(a), BYTES(b));
}

HR_INLINE vec16 vec16_min(vec16 a, vec16 b) {
    return (vec16)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
}

HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes) {
    switch (element_bytes) {
    case 1:
        return ZIP(uint8x16_t, u8, a, b);
    case 2:
        return ZIP(uint16x8_t, u16, a, b);
    case 4:
        return ZIP(uint32x4_t, u32, a, b);
    default:
        return ZIP(uint64x2_t, u64, a, b);
    }
}

HR_INLINE void vec_store_words(uint16_t *out, vec_words words) {
    vst1q_u16(out, (uint16x8_t)words.first);
    vst1q_u16(out + 8, (uint16x8_t)words.second);
}

HR_INLINE uint64_t bits_of(vec_set hands) {
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t bits = vandq_u8(BYTES(hands), weights);
    return vaddv_u8(vget_low_u8(bits)) | (unsigned)vaddv_u8(vget_high_u8(bits)) << 8;
}

HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]) {
    vst1_u8((uint8_t *)out, vtbl1_u8(vld1_u8(eight), vld1_u8(order)));
}

#include "lib/kernel/vector/kernel.h"

const hr_kernel hr_neon_kernel = {"neon", &vector_ranker, &vector_decoder};
