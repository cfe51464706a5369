#include "lib/equity/sample/range_dealer.h"

#include "lib/core/error.h"

#include <math.h>

enum {
    TRIES_BETWEEN_CHECKS = 1 << 16,
    TRIES_WORTH_JOINT_SAMPLING = 256, /* for one deal */
    TRIES_WORTH_IT_IN_A_SECOND = 2048,
    WAYS_IN_CACHE = 1 << 15,
    MOST_TRIES = 1 << 25,
    DEALS_TO_MEASURE = 16
};

/* False for a known hand, and for any cards at equal weights: those are dealt as the board is.
 */
static bool has_a_choice(const hr_spot *spot, unsigned seat) {
    const hr_range *range = &spot->ranges[seat];
    if (range->count <= 1) {
        return false;
    }
    bool even = range->count == hr_choose(hr_count_cards(hr_stub(spot)), spot->hand_size);
    for (size_t i = 1; even && i < range->count; i++) {
        even = range->at[i].weight == range->at[0].weight;
    }
    return !even;
}

/* How many combinations the range has in effect, given its weights. */
static double breadth(const hr_range *range) {
    double total = 0;
    double most = 0;
    for (size_t i = 0; i < range->count; i++) {
        total += range->at[i].weight;
        most = fmax(most, range->at[i].weight);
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

static void free_combined(hr_range_dealer *dealer) {
    while (dealer->combined_count > 0) {
        hr_free_combined_range(dealer->combined[--dealer->combined_count]);
    }
}

/* False if there is no memory. */
static bool gather(hr_range_dealer *dealer, bool jointly) {
    const hr_range *ranges[HR_SEATS];
    for (unsigned place = 0; place < dealer->count; place++) {
        ranges[place] = range_at(dealer, place);
    }
    free_combined(dealer);
    if (jointly) {
        dealer->joint =
            hr_new_joint_sampler(ranges, dealer->count, dealer->job, &dealer->joint_seats);
        if (dealer->joint == NULL) {
            return false;
        }
    }
    for (unsigned place = dealer->joint_seats; place < dealer->count;) {
        hr_combined_range *combined = hr_combine_ranges(ranges + place, dealer->count - place);
        if (combined == NULL) {
            return false;
        }
        dealer->combined[dealer->combined_count++] = combined;
        place += combined->ranges;
    }
    return true;
}

typedef struct {
    size_t deals;
    uint64_t tries;
    uint32_t ways[HR_SEATS][HR_BATCH]; /* by combined range */
    uint64_t joint_cards[HR_BATCH];
} draws;

/* A try that clashes is written over by the next: a branch would often be guessed wrong. */
static void try_a_while(const hr_range_dealer *dealer, hr_random *random, size_t wanted,
                        draws *drawn) {
    hr_random local = *random;
    size_t lane = drawn->deals;
    unsigned tries = 0;
    for (; lane < wanted && tries < TRIES_BETWEEN_CHECKS; tries++) {
        uint64_t dealt = dealer->joint != NULL ? hr_draw_joint_cards(dealer->joint, &local) : 0;
        uint64_t clashes = 0;
        drawn->joint_cards[lane] = dealt;
        for (unsigned i = 0; i < dealer->combined_count; i++) {
            const hr_combined_range *combined = dealer->combined[i];
            const uint32_t way = hr_draw(&combined->aliases, &local);
            drawn->ways[i][lane] = way;
            clashes |= dealt & combined->sets[way];
            dealt |= combined->sets[way];
        }
        lane += clashes == 0;
    }
    *random = local;
    drawn->deals = lane;
    drawn->tries += tries;
}

/* Gives up after about `most_tries`, or when the job is cancelled. */
static void draw(const hr_range_dealer *dealer, hr_random *random, size_t wanted,
                 uint64_t most_tries, draws *drawn) {
    drawn->deals = 0;
    drawn->tries = 0;
    do {
        try_a_while(dealer, random, wanted, drawn);
    } while (drawn->deals < wanted && drawn->tries < most_tries && hr_job_goes_on(dealer->job));
}

/* Nothing can clash. */
static void draw_from_lone_range(const hr_alias_table *aliases, hr_random *random, size_t wanted,
                                 draws *drawn) {
    hr_random local = *random;
    for (size_t lane = 0; lane < wanted; lane++) {
        drawn->ways[0][lane] = hr_draw(aliases, &local);
    }
    *random = local;
    drawn->deals = wanted;
}

/* Tries for each deal, on average; infinite if none succeeds. Its seed is fixed, so that the plan
 * depends on the spot alone. */
static double measure_tries(const hr_range_dealer *dealer, uint64_t most_tries) {
    hr_random random = hr_random_stream(0, UINT64_MAX);
    draws drawn;
    draw(dealer, &random, DEALS_TO_MEASURE, most_tries, &drawn);
    return drawn.deals > 0 ? (double)drawn.tries / (double)drawn.deals : INFINITY;
}

/* The sets of a joint sampler, and the holdings of a wide range of Omaha, do not stay in cache. */
static double cost_of_a_try(const hr_range_dealer *dealer) {
    double cost = dealer->joint_seats > 0 ? 30 : 0;
    for (unsigned i = 0; i < dealer->combined_count; i++) {
        cost += dealer->combined[i]->ways > WAYS_IN_CACHE ? 30 : 5;
    }
    return cost;
}

static hr_status plan(hr_range_dealer *dealer, hr_error *error) {
    if (!gather(dealer, false)) {
        return hr_fail_memory(error);
    }
    double tries = measure_tries(dealer, TRIES_BETWEEN_CHECKS);
    /* A joint sampler takes a good part of a second to make, which few clashes do not repay. */
    if (tries > TRIES_WORTH_JOINT_SAMPLING) {
        tries = measure_tries(dealer, TRIES_BETWEEN_CHECKS * 16);
    }
    const hr_equity_options *options = dealer->job->options;
    const bool is_timed = options->trials == 0 && options->target_error == 0;
    if (tries > (is_timed ? TRIES_WORTH_IT_IN_A_SECOND : TRIES_WORTH_JOINT_SAMPLING)) {
        if (hr_has_two_cards(dealer->spot) && !gather(dealer, true)) {
            return hr_fail_memory(error);
        }
        dealer->planning_cost = dealer->joint != NULL ? hr_joint_sampler_cost(dealer->joint) : 0;
        tries = measure_tries(dealer, MOST_TRIES);
    }
    if (isinf(tries) && hr_job_goes_on(dealer->job)) {
        return hr_fail(error, HR_ERROR_TOO_LARGE,
                       "the ranges block one another so much that %d tries found no deal to sample",
                       MOST_TRIES);
    }
    /* Even the smallest usual sample would take minutes. */
    if (is_timed && tries * DEALS_TO_MEASURE > MOST_TRIES && hr_job_goes_on(dealer->job)) {
        return hr_fail(error, HR_ERROR_TOO_LARGE,
                       "the ranges block one another so much that a deal takes %.0f million tries; "
                       "to sample them anyway, give a small number of trials",
                       tries / 1e6);
    }
    const unsigned joint_seats = dealer->joint_seats;
    const unsigned per_deal = 3 * dealer->count + 10 * joint_seats * joint_seats * joint_seats;
    dealer->cost = tries * cost_of_a_try(dealer);
    dealer->cost += per_deal;
    return hr_job_status(dealer->job, error);
}

hr_status hr_open_range_dealer(const hr_spot *spot, hr_job *job, hr_range_dealer *dealer,
                               hr_error *error) {
    *dealer = (hr_range_dealer){.spot = spot, .job = job};
    for (unsigned seat = 0; seat < spot->players; seat++) {
        if (has_a_choice(spot, seat)) {
            insert_seat(dealer, seat);
        }
    }
    return plan(dealer, error);
}

void hr_close_range_dealer(hr_range_dealer *dealer) {
    free_combined(dealer);
    hr_free_joint_sampler(dealer->joint);
}

/* The columns of the range in this place. */
static hr_batch_column *columns_at(const hr_range_dealer *dealer, unsigned place, hr_batch *batch) {
    return batch->columns + hr_hand_column(dealer->spot, dealer->seats[place]);
}

static void lay_out_joint_cards(const hr_range_dealer *dealer, const draws *drawn,
                                hr_random *random, hr_batch *batch) {
    for (size_t lane = 0; lane < drawn->deals; lane++) {
        const hr_holding *combos[HR_SEATS];
        hr_share_joint_cards(dealer->joint, drawn->joint_cards[lane], random, combos);
        for (unsigned place = 0; place < dealer->joint_seats; place++) {
            columns_at(dealer, place, batch)[0][lane] = hr_top_card(combos[place]->cards);
            columns_at(dealer, place, batch)[1][lane] = hr_bottom_card(combos[place]->cards);
        }
    }
}

static void lay_out_combined(const hr_range_dealer *dealer, const draws *drawn, hr_batch *batch) {
    const size_t deals = drawn->deals;
    const size_t size = dealer->spot->hand_size;
    unsigned place = dealer->joint_seats;
    for (unsigned i = 0; i < dealer->combined_count; i++) {
        const hr_combined_range *combined = dealer->combined[i];
        const size_t width = combined->width;
        for (size_t first = 0; first < width; first += size) {
            hr_batch_column *columns = columns_at(dealer, place++, batch);
            for (size_t card = 0; card < size; card++) {
                const hr_card *cards = combined->cards + first + card;
                for (size_t lane = 0; lane < deals; lane++) {
                    columns[card][lane] = cards[drawn->ways[i][lane] * width];
                }
            }
        }
    }
}

bool hr_deal_ranges(const hr_range_dealer *dealer, hr_random *random, size_t deals,
                    hr_batch *batch) {
    if (dealer->count == 0) {
        return true;
    }
    draws drawn;
    if (dealer->joint == NULL && dealer->combined_count == 1) {
        draw_from_lone_range(&dealer->combined[0]->aliases, random, deals, &drawn);
    } else {
        draw(dealer, random, deals, UINT64_MAX, &drawn);
    }
    if (dealer->joint != NULL) {
        lay_out_joint_cards(dealer, &drawn, random, batch);
    }
    lay_out_combined(dealer, &drawn, batch);
    return drawn.deals == deals;
}
