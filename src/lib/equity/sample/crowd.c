#include "lib/equity/sample/crowd.h"

#include <stdlib.h>

enum { MOST_SETS = 600000, MOST_TRIES = 50000000, HASH_BITS = 21 };

typedef struct {
    uint64_t cards;
    double weight; /* of all the ways in which the first ranges hold just these cards */
} card_set;

struct hr_crowd {
    unsigned size;
    const hr_combo *combos[HR_SEATS][HR_DECK][HR_DECK]; /* by higher and lower card, or NULL */
    uint32_t first, end;                                /* the sets that all of the crowd holds */
    hr_urn urn;                                         /* of those */
    card_set sets[MOST_SETS + 1];                       /* from 1; sets[0] has weight 0 */
    uint32_t hash[1 << HASH_BITS];                      /* places in `sets`, or 0 */
};

static size_t find_slot(const hr_crowd *crowd, uint64_t cards) {
    size_t slot = (size_t)(hr_mix(cards) >> (64 - HASH_BITS));
    while (crowd->hash[slot] != 0 && crowd->sets[crowd->hash[slot]].cards != cards) {
        slot = (slot + 1) % HR_COUNT_OF(crowd->hash);
    }
    return slot;
}

/* False if the sets are too many. */
static bool extend_set(hr_crowd *crowd, card_set set, const hr_range *range, uint32_t *end) {
    for (const hr_combo *combo = range->combos; combo < range->combos + range->count; combo++) {
        if ((hr_combo_cards(combo) & set.cards) != 0) {
            continue;
        }
        const uint64_t cards = set.cards | hr_combo_cards(combo);
        uint32_t *place = &crowd->hash[find_slot(crowd, cards)];
        if (*place == 0 && *end > MOST_SETS) {
            return false;
        }
        if (*place == 0) {
            *place = (*end)++;
            crowd->sets[*place].cards = cards;
        }
        const double weight = set.weight * combo->weight;
        crowd->sets[*place].weight += weight;
    }
    return true;
}

static bool take_in(hr_crowd *crowd, const hr_range *range, hr_job *job) {
    uint32_t end = crowd->end;
    if ((uint64_t)(crowd->end - crowd->first) * range->count > MOST_TRIES) {
        return false;
    }
    for (uint32_t i = crowd->first; i < crowd->end; i++) {
        if (!extend_set(crowd, crowd->sets[i], range, &end) ||
            (i % 1024 == 0 && !hr_job_goes_on(job))) {
            return false;
        }
    }
    for (const hr_combo *combo = range->combos; combo < range->combos + range->count; combo++) {
        crowd->combos[crowd->size][combo->cards[0]][combo->cards[1]] = combo;
    }
    crowd->first = crowd->end;
    crowd->end = end;
    crowd->size++;
    return true;
}

static bool fill_urn(hr_crowd *crowd) {
    const uint32_t size = crowd->end - crowd->first;
    double *weights = size > 0 ? malloc(size * sizeof *weights) : NULL;
    for (uint32_t i = 0; weights != NULL && i < size; i++) {
        weights[i] = crowd->sets[crowd->first + i].weight;
    }
    const bool filled = weights != NULL && hr_fill_urn(weights, size, &crowd->urn);
    free(weights);
    return filled;
}

hr_crowd *hr_gather_crowd(const hr_range *const *ranges, unsigned count, hr_job *job,
                          unsigned *taken) {
    hr_crowd *crowd = calloc(1, sizeof *crowd);
    if (crowd == NULL) {
        return NULL;
    }
    crowd->sets[1] = (card_set){0, 1};
    crowd->hash[find_slot(crowd, 0)] = 1;
    crowd->first = 1;
    crowd->end = 2;
    while (crowd->size < count && take_in(crowd, ranges[crowd->size], job)) {
    }
    if (!fill_urn(crowd)) {
        hr_free_crowd(crowd);
        return NULL;
    }
    *taken = crowd->size;
    return crowd;
}

void hr_free_crowd(hr_crowd *crowd) {
    if (crowd != NULL) {
        free(crowd->urn.slots);
    }
    free(crowd);
}

uint64_t hr_draw_crowd_cards(const hr_crowd *crowd, hr_random *random) {
    return crowd->sets[crowd->first + hr_draw(&crowd->urn, random)].cards;
}

static double weight_of(const hr_crowd *crowd, uint64_t cards) {
    return crowd->sets[crowd->hash[find_slot(crowd, cards)]].weight;
}

/* A combination's chance is its weight times that of the cards it leaves to the earlier ranges. */
static const hr_combo *pick_last(const hr_crowd *crowd, unsigned member, uint64_t cards,
                                 hr_random *random) {
    hr_card list[2 * HR_SEATS];
    const unsigned count = hr_list_cards(cards, list);
    const double goal = (double)(hr_random_next(random) >> 11) * 0x1p-53 * weight_of(crowd, cards);
    double passed = 0;
    const hr_combo *picked = NULL;
    for (unsigned higher = 1; higher < count; higher++) {
        for (unsigned lower = 0; lower < higher && passed <= goal; lower++) {
            const hr_combo *combo = crowd->combos[member][list[higher]][list[lower]];
            const double weight =
                combo != NULL ? combo->weight * weight_of(crowd, cards ^ hr_combo_cards(combo)) : 0;
            picked = weight > 0 ? combo : picked;
            passed += weight;
        }
    }
    return picked;
}

void hr_share_crowd_cards(const hr_crowd *crowd, uint64_t cards, hr_random *random,
                          const hr_combo **combos) {
    for (unsigned member = crowd->size; member-- > 0;) {
        combos[member] = pick_last(crowd, member, cards, random);
        cards ^= hr_combo_cards(combos[member]);
    }
}
