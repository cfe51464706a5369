#include "lib/equity/sample/combined_range.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Enough for two ranges of a seventh of all hands, and still within the second-level cache. */
    MOST_WAYS = 32768,
    MOST_TRIES = 16384 * HR_MAX_COMBOS
};

/* The ways with one range more; 0 if there are none, or too many. */
static size_t count_ways(const hr_combined_range *combined, const hr_range *range) {
    if ((uint64_t)combined->ways * range->count > MOST_TRIES) {
        return 0;
    }
    size_t ways = 0;
    for (size_t way = 0; way < combined->ways && ways <= MOST_WAYS; way++) {
        for (size_t i = 0; i < range->count; i++) {
            ways += (range->at[i].cards & combined->choices.sets[way]) == 0;
        }
    }
    return ways <= MOST_WAYS ? ways : 0;
}

static hr_combined_range *extend(const hr_combined_range *from, const hr_range *range,
                                 size_t ways) {
    const unsigned width = from->width + hr_count_cards(range->at[0].cards);
    hr_combined_range *to =
        malloc(sizeof *to + ways * (sizeof(uint64_t) + sizeof(double) + width) + sizeof(uint64_t));
    if (to == NULL) {
        return NULL;
    }
    *to = (hr_combined_range){
        .ranges = from->ranges + 1, .width = width, .choices.sets = (void *)(to + 1)};
    to->weights = (void *)(to->choices.sets + ways);
    hr_card *next = to->cards = (void *)(to->weights + ways);
    for (size_t way = 0; way < from->ways; way++) {
        for (const hr_holding *held = range->at; held < range->at + range->count; held++) {
            if ((held->cards & from->choices.sets[way]) != 0) {
                continue;
            }
            to->choices.sets[to->ways] = from->choices.sets[way] | held->cards;
            to->weights[to->ways++] = from->weights[way] * held->weight;
            memcpy(next, from->cards + way * from->width, from->width);
            next += from->width;
            for (uint64_t rest = held->cards; rest != 0; rest ^= hr_card_bit(*next++)) {
                *next = hr_top_card(rest);
            }
        }
    }
    return to;
}

hr_combined_range *hr_combine_ranges(const hr_range *const *ranges, unsigned count) {
    const hr_combined_range nobody = {
        .ways = 1, .choices.sets = &(uint64_t){0}, .weights = &(double){1}, .cards = &(hr_card){0}};
    hr_combined_range *combined = extend(&nobody, ranges[0], ranges[0]->count);
    for (size_t i = 1, ways = 0;
         combined != NULL && i < count && (ways = count_ways(combined, ranges[i])) > 0; i++) {
        hr_combined_range *const older = combined;
        combined = extend(older, ranges[i], ways);
        free(older);
    }
    if (combined != NULL && !hr_fill_alias_table(combined->weights, (uint32_t)combined->ways,
                                                 &combined->choices.aliases)) {
        free(combined);
        return NULL;
    }
    return combined;
}

void hr_free_combined_range(hr_combined_range *combined) {
    free(combined->choices.aliases.slots);
    free(combined);
}
