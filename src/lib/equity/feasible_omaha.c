/* A search finds a deal at once where there are many, but takes very long to learn that three
 * players cannot each hold AAxx, since it tries every xx. So if a short search does not finish, the
 * problem is first reduced to the 16 cards in most demand. If those cannot be shared out, there is
 * no deal. */
#include "lib/equity/range.h"

#include <string.h>

enum {
    FEW_STEPS = 3000000, /* enough to pass once through ten whole ranges */
    MOST_STEPS = 100000000,
    COST_OF_A_STEP = 1, /* in rough nanoseconds */
    COST_OF_A_CLAIM = 20,
    WANTED_CARDS = 16,
    SETS = 1 << WANTED_CARDS,
    MOST_LEAST_CLAIMS = 8008 /* C(16, 6), as none holds another */
};

/* If it runs out of steps, returns true and sets `*steps` to 0. */
static bool search(const hr_range *range, const hr_range *end, uint64_t dealt, uint64_t *steps) {
    while (range < end && range->count <= 1) {
        range++;
    }
    if (range == end) {
        return true;
    }
    if (*steps <= range->count) {
        *steps = 0;
        return true;
    }
    *steps -= range->count;
    for (const hr_holding *held = range->at; held < range->at + range->count; held++) {
        if ((held->cards & dealt) == 0 && search(range + 1, end, dealt | held->cards, steps)) {
            return true;
        }
    }
    return false;
}

/* Gives each of the most wanted cards a bit of its own, and the others 0. */
static void mark_wanted(const hr_range *ranges, unsigned players, unsigned bits[HR_DECK]) {
    double demand[HR_DECK] = {0};
    for (const hr_range *range = ranges; range < ranges + players; range++) {
        for (size_t i = 0; range->count > 1 && i < range->count; i++) {
            for (uint64_t rest = range->at[i].cards; rest != 0; rest &= rest - 1) {
                demand[hr_bottom_card(rest)] += 1 / (double)range->count;
            }
        }
    }
    for (unsigned card = 0; card < HR_DECK; card++) {
        unsigned ahead = 0;
        for (unsigned other = 0; other < HR_DECK; other++) {
            ahead += other < card ? demand[other] >= demand[card] : demand[other] > demand[card];
        }
        bits[card] = ahead < WANTED_CARDS ? 1U << ahead : 0;
    }
}

/* Some of the sets of wanted cards. */
typedef struct {
    uint64_t words[SETS / 64];
} family;

static void add_set(family *to, unsigned set) {
    to->words[set / 64] |= UINT64_C(1) << set % 64;
}

static bool has_set(const family *in, unsigned set) {
    return in->words[set / 64] >> set % 64 & 1;
}

static bool has_smaller_set(const family *in, unsigned set) {
    for (unsigned part = set; part != 0;) {
        part = (part - 1) & set;
        if (has_set(in, part)) {
            return true;
        }
    }
    return false;
}

/* A holding's claim is its wanted cards. One that includes another claim is never needed. */
static size_t list_least_claims(const hr_range *range, const unsigned bits[HR_DECK],
                                uint16_t claims[MOST_LEAST_CLAIMS]) {
    family all = {0};
    for (size_t i = 0; i < range->count; i++) {
        unsigned claim = 0;
        for (uint64_t rest = range->at[i].cards; rest != 0; rest &= rest - 1) {
            claim |= bits[hr_bottom_card(rest)];
        }
        add_set(&all, claim);
    }
    size_t count = 0;
    for (unsigned claim = 0; claim < SETS; claim++) {
        if (has_set(&all, claim) && !has_smaller_set(&all, claim)) {
            claims[count++] = (uint16_t)claim;
        }
    }
    return count;
}

static bool wanted_cards_go_round(const hr_range *ranges, unsigned players, uint64_t *cost) {
    unsigned bits[HR_DECK];
    mark_wanted(ranges, players, bits);
    family taken = {{1}}; /* what the players so far can hold between them: at first, no card */
    for (const hr_range *range = ranges; range < ranges + players; range++) {
        if (range->count <= 1) {
            continue;
        }
        uint16_t claims[MOST_LEAST_CLAIMS];
        const size_t count = list_least_claims(range, bits, claims);
        *cost += COST_OF_A_CLAIM * range->count;
        family next = {0};
        for (unsigned set = 0; set < SETS; set++) {
            const size_t end = has_set(&taken, set) ? count : 0;
            *cost += 1 + 2 * end;
            for (size_t i = 0; i < end; i++) {
                if ((set & claims[i]) == 0) {
                    add_set(&next, set | claims[i]);
                }
            }
        }
        taken = next;
    }
    return memcmp(&taken, &(family){0}, sizeof taken) != 0;
}

bool hr_search_omaha_ranges(const hr_range *ranges, unsigned players, uint64_t *cost) {
    uint64_t steps = FEW_STEPS;
    bool found = search(ranges, ranges + players, 0, &steps);
    *cost += COST_OF_A_STEP * (FEW_STEPS - steps);
    if (steps > 0) {
        return found;
    }
    steps = MOST_STEPS;
    found =
        wanted_cards_go_round(ranges, players, cost) && search(ranges, ranges + players, 0, &steps);
    *cost += COST_OF_A_STEP * (MOST_STEPS - steps);
    return found;
}
