/* A growing set of 64-bit hashes, which numbers them in the order that they come. */
#pragma once

#include "rows/source/buffer.h"

/* Starts as zeros. */
typedef struct {
    buffer keys;     /* by number */
    uint32_t *slots; /* a number plus one, or 0 */
    size_t slot_count;
} key_set;

static inline size_t count_keys(const key_set *set) {
    return set->keys.length / sizeof(uint64_t);
}

/* The key's number, which for a new key is the count before. SIZE_MAX if there is no memory. */
size_t number_key(key_set *set, uint64_t key);

void free_key_set(key_set *set);
