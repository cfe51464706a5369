#include "lib/equity/sample/combined_range.h"

#include <stdlib.h>
#include <string.h>

static size_t count_ways(const hr_combined_range *combined, size_t size, const hr_range *range) {
    size_t ways = 0;
    for (size_t way = 0; way < size && ways <= HR_MOST_WAYS; way++) {
        for (size_t i = 0; i < range->count; i++) {
            ways += (hr_combo_cards(&range->combos[i]) & combined->sets[way]) == 0;
        }
    }
    return ways;
}

/* Returns the number of ways. `to` may not be `from`. */
static size_t extend(const hr_combined_range *from, size_t size, const hr_range *range,
                     hr_combined_range *to) {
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

hr_combined_range *hr_combine_ranges(const hr_range *const *ranges, unsigned count) {
    hr_combined_range *combined = malloc(sizeof *combined);
    hr_combined_range *spare = malloc(sizeof *spare);
    bool filled = false;
    if (combined != NULL && spare != NULL) {
        size_t size = 1;
        combined->ranges = 0;
        combined->sets[0] = 0;
        combined->weights[0] = 1;
        memset(combined->cards[0], 0, sizeof combined->cards[0]);
        for (unsigned i = 0; i < count && count_ways(combined, size, ranges[i]) <= HR_MOST_WAYS;
             i++) {
            hr_combined_range *const older = combined;
            size = extend(older, size, ranges[i], spare);
            combined = spare;
            spare = older;
        }
        filled = hr_fill_alias_table(combined->weights, (uint32_t)size, &combined->aliases);
    }
    free(spare);
    if (!filled) {
        free(combined);
        return NULL;
    }
    return combined;
}

void hr_free_combined_range(hr_combined_range *combined) {
    free(combined->aliases.slots);
    free(combined);
}
