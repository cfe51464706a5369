#include "lib/equity/sample/joint_sampler.h"

#include <stdlib.h>

enum { MOST_SETS = 600000, MOST_TRIES = 50000000, HASH_BITS = 21 };
enum { COST_OF_A_TRY = 2, COST_OF_A_LOOK_UP = 20, SETS_IN_CACHE = 1 << 16 };

typedef struct {
    uint64_t cards;
    double weight; /* of all the ways in which the first ranges hold just these cards */
} card_set;

struct hr_joint_sampler {
    unsigned size;
    uint64_t cost, most_cost;                             /* of making it, in rough nanoseconds */
    const hr_holding *combos[HR_SEATS][HR_DECK][HR_DECK]; /* by higher and lower card, or NULL */
    uint32_t first, end;                                  /* the sets that all its ranges hold */
    hr_card_sets whole;                                   /* the same, to draw from */
    card_set sets[MOST_SETS + 1];                         /* from 1; sets[0] has weight 0 */
    uint32_t hash[1 << HASH_BITS];                        /* places in `sets`, or 0 */
};

static size_t find_slot(const hr_joint_sampler *sampler, uint64_t cards) {
    size_t slot = (size_t)(hr_mix(cards) >> (64 - HASH_BITS));
    while (sampler->hash[slot] != 0 && sampler->sets[sampler->hash[slot]].cards != cards) {
        slot = (slot + 1) % HR_COUNT_OF(sampler->hash);
    }
    return slot;
}

/* False if the sets are too many. */
static bool extend_set(hr_joint_sampler *sampler, card_set set, const hr_range *range,
                       uint32_t *end) {
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        if ((combo->cards & set.cards) != 0) {
            continue;
        }
        sampler->cost += COST_OF_A_LOOK_UP;
        const uint64_t cards = set.cards | combo->cards;
        uint32_t *place = &sampler->hash[find_slot(sampler, cards)];
        if (*place == 0 && *end > MOST_SETS) {
            return false;
        }
        if (*place == 0) {
            *place = (*end)++;
            sampler->sets[*place].cards = cards;
        }
        const double weight = set.weight * combo->weight;
        sampler->sets[*place].weight += weight;
    }
    return true;
}

static bool take_in(hr_joint_sampler *sampler, const hr_range *range, hr_job *job) {
    uint32_t end = sampler->end;
    if ((uint64_t)(sampler->end - sampler->first) * range->count > MOST_TRIES) {
        return false;
    }
    for (uint32_t i = sampler->first; i < sampler->end; i++) {
        sampler->cost += COST_OF_A_TRY * range->count;
        if (sampler->cost > sampler->most_cost ||
            !extend_set(sampler, sampler->sets[i], range, &end) ||
            (i % 1024 == 0 && !hr_job_goes_on(job))) {
            return false;
        }
    }
    for (const hr_holding *combo = range->at; combo < range->at + range->count; combo++) {
        sampler->combos[sampler->size][hr_top_card(combo->cards)][hr_bottom_card(combo->cards)] =
            combo;
    }
    sampler->first = sampler->end;
    sampler->end = end;
    sampler->size++;
    return true;
}

static bool list_whole_sets(hr_joint_sampler *sampler) {
    const uint32_t size = sampler->end - sampler->first;
    if (size == 0) {
        return false;
    }
    double *weights = malloc(size * sizeof *weights);
    uint64_t *sets = sampler->whole.sets = malloc(size * sizeof *sets);
    const bool has_room = weights != NULL && sets != NULL;
    for (uint32_t i = 0; has_room && i < size; i++) {
        sets[i] = sampler->sets[sampler->first + i].cards;
        weights[i] = sampler->sets[sampler->first + i].weight;
    }
    const bool filled = has_room && hr_fill_alias_table(weights, size, &sampler->whole.aliases);
    free(weights);
    return filled;
}

hr_joint_sampler *hr_new_joint_sampler(const hr_range *const *ranges, unsigned count,
                                       uint64_t most_cost, hr_job *job, unsigned *taken) {
    hr_joint_sampler *sampler = calloc(1, sizeof *sampler);
    if (sampler == NULL) {
        return NULL;
    }
    sampler->sets[1] = (card_set){0, 1};
    sampler->hash[find_slot(sampler, 0)] = 1;
    sampler->most_cost = most_cost;
    sampler->first = 1;
    sampler->end = 2;
    while (sampler->size < count && take_in(sampler, ranges[sampler->size], job)) {
    }
    if (!list_whole_sets(sampler)) {
        hr_free_joint_sampler(sampler);
        return NULL;
    }
    *taken = sampler->size;
    return sampler;
}

void hr_free_joint_sampler(hr_joint_sampler *sampler) {
    if (sampler != NULL) {
        free(sampler->whole.sets);
        free(sampler->whole.aliases.slots);
    }
    free(sampler);
}

uint64_t hr_joint_sampler_cost(const hr_joint_sampler *sampler) {
    return sampler->cost;
}

uint64_t hr_joint_sharing_cost(const hr_joint_sampler *sampler) {
    const uint64_t size = sampler->size;
    return (sampler->end <= SETS_IN_CACHE ? 10 : 20) * size * size * size;
}

const hr_card_sets *hr_joint_sets(const hr_joint_sampler *sampler) {
    return &sampler->whole;
}

static double weight_of(const hr_joint_sampler *sampler, uint64_t cards) {
    return sampler->sets[sampler->hash[find_slot(sampler, cards)]].weight;
}

/* A combination's chance is its weight times that of the cards it leaves to the earlier ranges. */
static const hr_holding *pick_last(const hr_joint_sampler *sampler, unsigned member, uint64_t cards,
                                   hr_random *random) {
    hr_card list[2 * HR_SEATS];
    const unsigned count = hr_list_cards(cards, list);
    const double goal =
        (double)(hr_random_next(random) >> 11) * 0x1p-53 * weight_of(sampler, cards);
    double passed = 0;
    const hr_holding *picked = NULL;
    for (unsigned higher = 1; higher < count; higher++) {
        for (unsigned lower = 0; lower < higher && passed <= goal; lower++) {
            const hr_holding *combo = sampler->combos[member][list[higher]][list[lower]];
            const double weight =
                combo != NULL ? combo->weight * weight_of(sampler, cards ^ combo->cards) : 0;
            picked = weight > 0 ? combo : picked;
            passed += weight;
        }
    }
    return picked;
}

void hr_share_joint_cards(const hr_joint_sampler *sampler, uint64_t cards, hr_random *random,
                          const hr_holding **combos) {
    for (unsigned member = sampler->size; member-- > 0;) {
        combos[member] = pick_last(sampler, member, cards, random);
        cards ^= combos[member]->cards;
    }
}
