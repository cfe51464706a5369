#include "rows/history/key_set.h"

#include <stdlib.h>

static uint32_t *slot_for(const key_set *set, uint64_t key) {
    const uint64_t *keys = (const uint64_t *)set->keys.bytes;
    size_t at = (size_t)key & (set->slot_count - 1);
    while (set->slots[at] != 0 && keys[set->slots[at] - 1] != key) {
        at = (at + 1) & (set->slot_count - 1);
    }
    return &set->slots[at];
}

static bool grow(key_set *set) {
    const size_t slot_count = set->slot_count > 0 ? 2 * set->slot_count : 1024;
    uint32_t *slots = count_keys(set) < INT32_MAX ? calloc(slot_count, sizeof *slots) : NULL;
    if (slots == NULL) {
        return false;
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    for (size_t i = 0; i < count_keys(set); i++) {
        *slot_for(set, ((const uint64_t *)set->keys.bytes)[i]) = (uint32_t)i + 1;
    }
    return true;
}

size_t number_key(key_set *set, uint64_t key) {
    if ((2 * count_keys(set) >= set->slot_count && !grow(set)) ||
        buffer_reserve(&set->keys, sizeof key) == NULL) {
        return SIZE_MAX;
    }
    uint32_t *slot = slot_for(set, key);
    if (*slot == 0) {
        buffer_add_bytes(&set->keys, &key, sizeof key);
        *slot = (uint32_t)count_keys(set);
    }
    return *slot - 1;
}

void free_key_set(key_set *set) {
    buffer_free(&set->keys);
    free(set->slots);
    *set = (key_set){.slots = NULL};
}
