/* The SIMD128 kernel, for WebAssembly: the operations that vector/kernel.h asks for. */
#include "lib/core/tally.h"

#include <wasm_simd128.h>

#define VEC_BYTES 16
#include "lib/kernel/vector/one_lane.h"

#define V128(v) ((v128_t)(v))

HR_INLINE vec vec_pick(vec table, vec index) {
    return (vec)wasm_i8x16_swizzle(V128(table), V128(index));
}

HR_INLINE vec vec_min(vec a, vec b) {
    return (vec)wasm_u8x16_min(V128(a), V128(b));
}

HR_INLINE vec vec_max(vec a, vec b) {
    return (vec)wasm_u8x16_max(V128(a), V128(b));
}

HR_INLINE vec16 vec16_min(vec16 a, vec16 b) {
    return (vec16)wasm_u16x8_min(V128(a), V128(b));
}

HR_INLINE vec_pair vec_zip(vec a, vec b, unsigned element_bytes) {
    const v128_t x = V128(a);
    const v128_t y = V128(b);
    switch (element_bytes) {
    case 1:
        return (vec_pair){
            (vec)wasm_i8x16_shuffle(x, y, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
            (vec)wasm_i8x16_shuffle(x, y, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                    31)};
    case 2:
        return (vec_pair){(vec)wasm_i16x8_shuffle(x, y, 0, 8, 1, 9, 2, 10, 3, 11),
                          (vec)wasm_i16x8_shuffle(x, y, 4, 12, 5, 13, 6, 14, 7, 15)};
    case 4:
        return (vec_pair){(vec)wasm_i32x4_shuffle(x, y, 0, 4, 1, 5),
                          (vec)wasm_i32x4_shuffle(x, y, 2, 6, 3, 7)};
    default:
        return (vec_pair){(vec)wasm_i64x2_shuffle(x, y, 0, 2), (vec)wasm_i64x2_shuffle(x, y, 1, 3)};
    }
}

HR_INLINE void vec_store_words(uint16_t *out, vec_words words) {
    vec_store(out, (vec)words.first);
    vec_store(out + 8, (vec)words.second);
}

HR_INLINE uint64_t bits_of(vec_set hands) {
    return wasm_i8x16_bitmask(V128(hands));
}

HR_INLINE void vec_store_picked_eight(char *out, const uint8_t *eight, const uint8_t order[8]) {
    const v128_t picked =
        wasm_i8x16_swizzle(wasm_v128_load64_zero(eight), wasm_v128_load64_zero(order));
    wasm_v128_store64_lane(out, picked, 0);
}

#include "lib/kernel/vector/kernel.h"

const hr_kernel hr_simd128_kernel = {"simd128", &vector_ranker, &vector_decoder};
