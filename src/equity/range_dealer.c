#include "equity/range_dealer.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>

enum {
    TRIES_BETWEEN_CHECKS = 1 << 16,
    TRIES_WORTH_A_CROWD = 256, /* for one deal */
    MOST_TRIES = 1 << 25,
    PILOT_DEALS = 16
};

/* False for a known hand, and for any two cards at equal weights: those are dealt as the board is.
 */
static bool needs_an_urn(const hr_spot *spot, unsigned seat) {
    const hr_range *range = &spot->ranges[seat];
    if (!hr_takes_ranges(spot->rules) || range->count == 1) {
        return false;
    }
    bool even = range->count == hr_choose(hr_count_cards(hr_stub(spot)), 2);
    for (size_t i = 1; even && i < range->count; i++) {
        even = range->combos[i].weight == range->combos[0].weight;
    }
    return !even;
}

/* How many combinations the range has in effect, given its weights. */
static double breadth(const hr_range *range) {
    double total = 0;
    double most = 0;
    for (size_t i = 0; i < range->count; i++) {
        total += range->combos[i].weight;
        most = fmax(most, range->combos[i].weight);
    }
    return total / most;
}

static const hr_range *range_at(const hr_range_dealer *dealer, unsigned place) {
    return &dealer->spot->ranges[dealer->seats[place]];
}

static void insert_seat(hr_range_dealer *dealer, unsigned seat) {
    const double own = breadth(&dealer->spot->ranges[seat]);
    unsigned place = dealer->count++;
    for (; place > 0 && breadth(range_at(dealer, place - 1)) > own; place--) {
        dealer->seats[place] = dealer->seats[place - 1];
    }
    dealer->seats[place] = seat;
}

static bool fill_urn(const hr_range *range, hr_urn *urn) {
    double weights[HR_MAX_COMBOS];
    for (size_t i = 0; i < range->count; i++) {
        weights[i] = range->combos[i].weight;
    }
    return hr_fill_urn(weights, (uint32_t)range->count, urn);
}

static inline bool try_to_deal(const hr_range_dealer *dealer, hr_random *random,
                               const hr_combo **combos) {
    uint64_t dealt = 0;
    for (unsigned place = dealer->crowded; place < dealer->count; place++) {
        combos[place] = &range_at(dealer, place)->combos[hr_draw(&dealer->urns[place], random)];
        if ((hr_combo_cards(combos[place]) & dealt) != 0) {
            return false;
        }
        dealt |= hr_combo_cards(combos[place]);
    }
    if (dealer->crowd != NULL) {
        const uint64_t cards = hr_draw_crowd_cards(dealer->crowd, random);
        if ((cards & dealt) != 0) {
            return false;
        }
        hr_share_crowd_cards(dealer->crowd, cards, random, combos);
    }
    return true;
}

/* Tries for each deal, on average; infinite if none succeeds. Its seed is fixed, so that the plan
 * depends on the spot alone. */
static double pilot(const hr_range_dealer *dealer, unsigned most_tries) {
    hr_random random = hr_random_stream(0, UINT64_MAX);
    const hr_combo *combos[HR_SEATS];
    unsigned tries = 0;
    unsigned deals = 0;
    while (deals < PILOT_DEALS && tries < most_tries &&
           (++tries % TRIES_BETWEEN_CHECKS != 0 || hr_job_goes_on(dealer->job))) {
        deals += try_to_deal(dealer, &random, combos);
    }
    return deals > 0 ? (double)tries / deals : INFINITY;
}

static hr_status plan(hr_range_dealer *dealer, hr_error *error) {
    double tries = pilot(dealer, PILOT_DEALS * TRIES_WORTH_A_CROWD);
    if (tries > TRIES_WORTH_A_CROWD) {
        const hr_range *ranges[HR_SEATS];
        for (unsigned place = 0; place < dealer->count; place++) {
            ranges[place] = range_at(dealer, place);
        }
        dealer->crowd = hr_gather_crowd(ranges, dealer->count, dealer->job, &dealer->crowded);
        if (dealer->crowd == NULL) {
            return hr_fail_memory(error);
        }
        tries = pilot(dealer, MOST_TRIES);
    }
    if (isinf(tries) && hr_job_goes_on(dealer->job)) {
        return hr_fail(error, HR_ERROR_TOO_LARGE,
                       "the ranges block one another so much that %d tries found no deal to sample",
                       MOST_TRIES);
    }
    dealer->cost = 6.0 * dealer->count * tries + 10 * pow(dealer->crowded, 3);
    return hr_job_status(dealer->job, error);
}

hr_status hr_open_range_dealer(const hr_spot *spot, hr_job *job, hr_range_dealer *dealer,
                               hr_error *error) {
    *dealer = (hr_range_dealer){.spot = spot, .job = job};
    for (unsigned seat = 0; seat < spot->players; seat++) {
        if (needs_an_urn(spot, seat)) {
            insert_seat(dealer, seat);
        }
    }
    for (unsigned place = 0; place < dealer->count; place++) {
        if (!fill_urn(range_at(dealer, place), &dealer->urns[place])) {
            return hr_fail_memory(error);
        }
    }
    return plan(dealer, error);
}

void hr_close_range_dealer(hr_range_dealer *dealer) {
    for (unsigned place = 0; place < dealer->count; place++) {
        free(dealer->urns[place].slots);
    }
    hr_free_crowd(dealer->crowd);
}

bool hr_deal_ranges(const hr_range_dealer *dealer, hr_random *random, size_t deals,
                    hr_batch *batch) {
    for (size_t lane = 0; lane < deals && dealer->count > 0; lane++) {
        const hr_combo *combos[HR_SEATS];
        for (unsigned tries = 1; !try_to_deal(dealer, random, combos); tries++) {
            if (tries % TRIES_BETWEEN_CHECKS == 0 && !hr_job_goes_on(dealer->job)) {
                return false;
            }
        }
        for (unsigned place = 0; place < dealer->count; place++) {
            const unsigned column = hr_hand_column(dealer->spot, dealer->seats[place]);
            batch->columns[column][lane] = combos[place]->cards[0];
            batch->columns[column + 1][lane] = combos[place]->cards[1];
        }
    }
    return true;
}
