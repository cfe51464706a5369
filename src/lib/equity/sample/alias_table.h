/* Draws an index with a chance in proportion to its weight, in constant time (Walker's aliases). */
#pragma once

#include "lib/core/random.h"

#include <stdbool.h>

typedef struct {
    uint32_t keep; /* the slot's own chance, out of 2^32 */
    uint32_t alias;
} hr_alias_slot;

typedef struct {
    uint32_t size;
    uint32_t unfair;      /* 2^32 % size: so many draws are thrown back, to favour no slot */
    hr_alias_slot *slots; /* for the caller to free */
} hr_alias_table;

/* Uses up `weights`. False if there is no memory. */
bool hr_fill_alias_table(double *weights, uint32_t size, hr_alias_table *aliases);

static inline uint32_t hr_draw(const hr_alias_table *aliases, hr_random *random) {
    for (;;) {
        const uint64_t bits = hr_random_next(random);
        const uint64_t product = (bits >> 32) * aliases->size;
        if ((uint32_t)product >= aliases->unfair) {
            const uint32_t index = (uint32_t)(product >> 32);
            const hr_alias_slot slot = aliases->slots[index];
            /* With uneven weights, a branch would often be guessed wrong. */
            const uint32_t kept = 0U - ((uint32_t)bits < slot.keep);
            return slot.alias ^ ((index ^ slot.alias) & kept);
        }
    }
}
