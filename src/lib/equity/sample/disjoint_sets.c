#include "lib/equity/sample/disjoint_sets.h"

#include "lib/core/tally.h"

#include <string.h>

/* In rough nanoseconds. */
enum { COST_BETWEEN_CHECKS = 1 << 20, COST_OF_PAIRING = 20, COST_OF_A_PAIR = 1 };

_Static_assert(HR_DRAWS <= UINT8_MAX, "a byte holds the place of a pair that is kept");

/* How often each card is among some draws from a list. */
typedef struct {
    unsigned of[HR_DECK];
    unsigned cards; /* in a set */
} demand;

/* The seed is fixed, so that the plan depends on the lists alone. */
static demand measure_demand(const hr_equity_loops *loops, const hr_card_sets *list) {
    hr_random random = hr_random_stream(0, 0);
    uint32_t indexes[HR_DRAWS];
    loops->draw_indexes(&list->aliases, &random, indexes);
    demand found = {.cards = hr_count_cards(list->sets[0])};
    for (size_t i = 0; i < HR_DRAWS; i++) {
        for (uint64_t rest = list->sets[indexes[i]]; rest != 0; rest &= rest - 1) {
            found.of[hr_bottom_card(rest)]++;
        }
    }
    return found;
}

static unsigned overlap(const demand *one, const demand *other) {
    unsigned sum = 0;
    for (unsigned card = 0; card < HR_DECK; card++) {
        sum += one->of[card] * other->of[card];
    }
    return sum;
}

/* Puts after each list the one that it clashes with most, so that they meet in a small group. */
static void order_lists(const demand *demands, hr_disjoint_plan *plan) {
    unsigned *order = plan->order;
    for (unsigned place = 1; place < plan->list_count; place++) {
        const demand *before = &demands[order[place - 1]];
        for (unsigned later = place + 1; later < plan->list_count; later++) {
            const unsigned rival = order[later];
            if (overlap(before, &demands[rival]) > overlap(before, &demands[order[place]])) {
                order[later] = order[place];
                order[place] = rival;
            }
        }
    }
}

/* Each half gets about half of the cards. Returns the group's place. */
static unsigned add_group(const demand *demands, unsigned first, unsigned end,
                          hr_disjoint_plan *plan) {
    const unsigned place = plan->group_count++;
    hr_list_group group = {.first = first, .end = end};
    if (end - first > 1) {
        unsigned low = first + 1;
        unsigned high = end - 1;
        unsigned low_cards = demands[plan->order[first]].cards;
        unsigned high_cards = demands[plan->order[high]].cards;
        while (low < high) {
            if (low_cards <= high_cards) {
                low_cards += demands[plan->order[low++]].cards;
            } else {
                high_cards += demands[plan->order[--high]].cards;
            }
        }
        group.halves[0] = add_group(demands, first, low, plan);
        group.halves[1] = add_group(demands, low, end, plan);
    }
    plan->groups[place] = group;
    return place;
}

/* Of reading one entry, which is slower with each cache that the tables outgrow. */
static uint64_t cost_of_an_entry(uint64_t entries) {
    return entries <= 1 << 15 ? 1 : entries <= 1 << 17 ? 2 : entries <= 1 << 20 ? 6 : 16;
}

/* A list with weights has two tables to read. */
static void estimate_costs(hr_disjoint_plan *plan) {
    uint64_t tables[HR_SEATS];
    uint64_t entries = 0;
    for (unsigned i = 0; i < plan->list_count; i++) {
        tables[i] = plan->lists[i]->aliases.slots != NULL ? 2 : 1;
        entries += tables[i] * plan->lists[i]->aliases.size;
    }
    for (unsigned i = 0; i < plan->list_count; i++) {
        plan->cost_of_draws[i] = HR_DRAWS * tables[i] * cost_of_an_entry(entries);
    }
}

void hr_plan_disjoint_sets(const hr_kernel *kernel, const hr_card_sets *const *lists,
                           unsigned count, hr_disjoint_plan *plan) {
    *plan = (hr_disjoint_plan){.loops = hr_loops_of(kernel), .list_count = count};
    demand demands[HR_SEATS] = {0};
    for (unsigned i = 0; i < count; i++) {
        plan->lists[i] = lists[i];
        plan->order[i] = i;
        demands[i] = measure_demand(plan->loops, lists[i]);
    }
    order_lists(demands, plan);
    add_group(demands, 0, count, plan);
    estimate_costs(plan);
}

typedef struct {
    const hr_disjoint_plan *plan;
    hr_random *random;
    hr_disjoint_draws *drawn;
    uint64_t pause_at; /* a cost */
} drawing;

static void draw_from_list(const drawing *d, unsigned list, hr_group_outcomes *to) {
    const hr_card_sets *from = d->plan->lists[list];
    d->plan->loops->draw_indexes(&from->aliases, d->random, to->indexes[list]);
    if (d->plan->list_count > 1) {
        const uint64_t *sets = from->sets;
        HR_UNROLL
        for (size_t i = 0; i < HR_DRAWS; i++) {
            to->cards[i] = sets[to->indexes[list][i]];
        }
    }
    to->end = HR_DRAWS;
    d->drawn->cost += d->plan->cost_of_draws[list];
}

/* Uses up the next `pairs` outcomes of one half of a group, and copies the indexes of those kept.
 */
static void pass_on(const drawing *d, unsigned half, size_t pairs, const uint8_t *restrict kept,
                    hr_group_outcomes *to) {
    const hr_list_group *group = &d->plan->groups[half];
    hr_group_outcomes *from = &d->drawn->waiting[half];
    for (unsigned place = group->first; place < group->end; place++) {
        const unsigned list = d->plan->order[place];
        for (size_t i = 0; i < to->end; i++) {
            to->indexes[list][i] = from->indexes[list][from->next + kept[i]];
        }
    }
    from->next += pairs;
}

/* Pairs the waiting outcomes of the group's halves, and keeps the pairs that do not clash. */
static void join_halves(const drawing *d, const hr_list_group *group, hr_group_outcomes *to) {
    const hr_group_outcomes *one = &d->drawn->waiting[group->halves[0]];
    const hr_group_outcomes *other = &d->drawn->waiting[group->halves[1]];
    const size_t pairs = hr_least(one->end - one->next, other->end - other->next);
    const uint64_t *ones = one->cards + one->next;
    const uint64_t *others = other->cards + other->next;
    uint8_t kept[HR_DRAWS] = {0};
    size_t count = 0;
    /* A pair that clashes is written over by the next: a branch would often be guessed wrong. */
    for (size_t i = 0; i < pairs; i++) {
        kept[count] = (uint8_t)i;
        count += (ones[i] & others[i]) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        to->cards[i] = ones[kept[i]] | others[kept[i]];
    }
    to->end = count;
    pass_on(d, group->halves[0], pairs, kept, to);
    pass_on(d, group->halves[1], pairs, kept, to);
    d->drawn->cost +=
        COST_OF_PAIRING + COST_OF_A_PAIR * pairs + count * (group->end - group->first);
}

/* Sees to it that the group has an outcome waiting. False if it is time to pause first. */
static bool supply(const drawing *d, unsigned place) {
    const hr_list_group *group = &d->plan->groups[place];
    hr_group_outcomes *own = &d->drawn->waiting[place];
    while (own->next == own->end) {
        own->next = own->end = 0;
        if (d->drawn->cost >= d->pause_at) {
            return false;
        }
        if (group->end - group->first == 1) {
            draw_from_list(d, d->plan->order[group->first], own);
        } else if (supply(d, group->halves[0]) && supply(d, group->halves[1])) {
            join_halves(d, group, own);
        }
    }
    return true;
}

void hr_draw_disjoint_sets(const hr_disjoint_plan *plan, hr_job *job, hr_random *random,
                           size_t wanted, uint64_t most_cost, hr_disjoint_draws *drawn) {
    drawing d = {plan, random, drawn, hr_least(most_cost, COST_BETWEEN_CHECKS)};
    drawn->count = drawn->cost = 0;
    for (unsigned i = 0; i < plan->group_count; i++) {
        drawn->waiting[i].next = drawn->waiting[i].end = 0;
    }
    hr_group_outcomes *whole = &drawn->waiting[0];
    while (drawn->count < wanted) {
        if (supply(&d, 0)) {
            const size_t count = hr_least(whole->end, wanted - drawn->count);
            for (unsigned list = 0; list < plan->list_count; list++) {
                memcpy(drawn->indexes[list] + drawn->count, whole->indexes[list],
                       count * sizeof(uint32_t));
            }
            drawn->count += count;
            whole->next = whole->end;
        } else if (drawn->cost < most_cost && hr_job_goes_on(job)) {
            d.pause_at = hr_least(most_cost, drawn->cost + COST_BETWEEN_CHECKS);
        } else {
            return;
        }
    }
}
