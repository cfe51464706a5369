/* A table that draws an index with a chance in proportion to its weight, in constant time (Walker's
 * aliases). loops/draws.h draws from it. */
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
    hr_alias_slot *slots; /* for the caller to free; NULL if all weights are equal */
} hr_alias_table;

/* Uses up `weights`. False if there is no memory. */
bool hr_fill_alias_table(double *weights, uint32_t size, hr_alias_table *aliases);
