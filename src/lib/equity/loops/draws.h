/* Random numbers and weighted indexes, many at a time. */
#pragma once

#include "lib/equity/loops/loops.h"

#include <string.h>

/* Cuts the stream's next numbers into pieces of `size` bytes, the lowest piece first. */
static inline void fill_with_bits(hr_random *random, void *restrict pieces, size_t size,
                                  size_t count) {
    hr_random local = *random;
    for (size_t i = 0; i < count * size / sizeof(uint64_t); i++) {
        uint64_t bits = hr_random_next(&local);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        const uint64_t even_quarters = UINT64_C(0x0000FFFF0000FFFF);
        bits = bits << 32 | bits >> 32;
        bits = size == 2 ? (bits & even_quarters) << 16 | (bits >> 16 & even_quarters) : bits;
#endif
        memcpy((char *)pieces + i * sizeof bits, &bits, sizeof bits);
    }
    *random = local;
}

/* Exactly uniform: Lemire's multiply and reject, on 32 bits. */
static void draw_slots(const hr_alias_table *aliases, hr_random *random, uint32_t *restrict slots) {
    const uint32_t size = aliases->size;
    const uint32_t unfair = aliases->unfair;
    uint32_t bits[HR_DRAWS];
    fill_with_bits(random, bits, sizeof bits[0], HR_DRAWS);
    uint32_t rejected = 0;
    for (size_t i = 0; i < HR_DRAWS; i++) {
        slots[i] = (uint32_t)((uint64_t)bits[i] * size >> 32);
        rejected += bits[i] * size < unfair;
    }
    for (size_t i = 0; rejected > 0; i++) {
        if (bits[i] * size < unfair) {
            slots[i] = hr_random_below(random, size);
            rejected--;
        }
    }
}

static void draw_indexes(const hr_alias_table *aliases, hr_random *random,
                         uint32_t *restrict indexes) {
    draw_slots(aliases, random, indexes);
    if (aliases->slots == NULL) {
        return;
    }
    uint32_t bits[HR_DRAWS];
    fill_with_bits(random, bits, sizeof bits[0], HR_DRAWS);
    for (size_t i = 0; i < HR_DRAWS; i++) {
        const hr_alias_slot slot = aliases->slots[indexes[i]];
        const uint32_t kept = 0U - (bits[i] < slot.keep);
        indexes[i] = slot.alias ^ ((indexes[i] ^ slot.alias) & kept);
    }
}
