#include "lib/equity/sample/pool.h"

#include <stdlib.h>
#include <string.h>

static size_t count_ways(const hr_pool *pool, size_t size, const hr_range *range) {
    size_t ways = 0;
    for (size_t way = 0; way < size && ways <= HR_POOL_ROOM; way++) {
        for (size_t i = 0; i < range->count; i++) {
            ways += (hr_combo_cards(&range->combos[i]) & pool->sets[way]) == 0;
        }
    }
    return ways;
}

/* Returns the number of ways. `to` may not be `from`. */
static size_t extend(const hr_pool *from, size_t size, const hr_range *range, hr_pool *to) {
    size_t ways = 0;
    to->ranges = from->ranges + 1;
    for (size_t way = 0; way < size; way++) {
        for (const hr_combo *combo = range->combos; combo < range->combos + range->count; combo++) {
            if ((hr_combo_cards(combo) & from->sets[way]) == 0) {
                to->sets[ways] = from->sets[way] | hr_combo_cards(combo);
                to->weights[ways] = from->weights[way] * combo->weight;
                memcpy(to->cards[ways], from->cards[way], sizeof to->cards[0]);
                memcpy(to->cards[ways++] + (size_t)2 * from->ranges, combo->cards, 2);
            }
        }
    }
    return ways;
}

hr_pool *hr_gather_pool(const hr_range *const *ranges, unsigned count) {
    hr_pool *pool = malloc(sizeof *pool);
    hr_pool *spare = malloc(sizeof *spare);
    bool filled = false;
    if (pool != NULL && spare != NULL) {
        size_t size = 1;
        pool->ranges = 0;
        pool->sets[0] = 0;
        pool->weights[0] = 1;
        memset(pool->cards[0], 0, sizeof pool->cards[0]);
        for (unsigned i = 0; i < count && count_ways(pool, size, ranges[i]) <= HR_POOL_ROOM; i++) {
            hr_pool *const older = pool;
            size = extend(older, size, ranges[i], spare);
            pool = spare;
            spare = older;
        }
        filled = hr_fill_urn(pool->weights, (uint32_t)size, &pool->urn);
    }
    free(spare);
    if (!filled) {
        free(pool);
        return NULL;
    }
    return pool;
}

void hr_free_pool(hr_pool *pool) {
    free(pool->urn.slots);
    free(pool);
}
