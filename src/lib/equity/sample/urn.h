/* Draws an index with a chance in proportion to its weight, in constant time (Walker's aliases). */
#ifndef HANDRANK_LIB_EQUITY_SAMPLE_URN_H
#define HANDRANK_LIB_EQUITY_SAMPLE_URN_H

#include "lib/core/random.h"

#include <stdbool.h>

typedef struct {
    uint32_t keep; /* the slot's own chance, out of 2^32 */
    uint32_t alias;
} hr_slot;

typedef struct {
    uint32_t size;
    uint32_t unfair; /* 2^32 % size: so many draws are thrown back, to favour no slot */
    hr_slot *slots;  /* for the caller to free */
} hr_urn;

/* Uses up `weights`. False if there is no memory. */
bool hr_fill_urn(double *weights, uint32_t size, hr_urn *urn);

static inline uint32_t hr_draw(const hr_urn *urn, hr_random *random) {
    for (;;) {
        const uint64_t bits = hr_random_next(random);
        const uint64_t product = (bits >> 32) * urn->size;
        if ((uint32_t)product >= urn->unfair) {
            const uint32_t index = (uint32_t)(product >> 32);
            const hr_slot slot = urn->slots[index];
            return (uint32_t)bits < slot.keep ? index : slot.alias;
        }
    }
}

#endif
