#include "lib/equity/sample/range_dealer.h"

#include "lib/core/error.h"
#include "lib/core/tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In rough nanoseconds. */
enum {
    /* For one deal. A joint sampler takes a good part of a second to make, which few clashes do not
     * repay. */
    COST_WORTH_JOINT_SAMPLING = 10000,
    COST_OF_MEASURING = 16 * COST_WORTH_JOINT_SAMPLING,
    COST_OF_A_WAY = 25, /* to put it in a combined range */
    MOST_COST_OF_A_FIRST_DEAL = 1000000000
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

/* With a `joint_budget` of 0 it makes no joint sampler. False if there is no memory. */
static bool gather(hr_range_dealer *dealer, uint64_t joint_budget) {
    const hr_range *ranges[HR_SEATS];
    for (unsigned place = 0; place < dealer->count; place++) {
        ranges[place] = range_at(dealer, place);
    }
    free_combined(dealer);
    if (joint_budget > 0) {
        dealer->joint = hr_new_joint_sampler(ranges, dealer->count, joint_budget, dealer->job,
                                             &dealer->joint_seats);
        if (dealer->joint == NULL) {
            return false;
        }
        dealer->planning_cost += hr_joint_sampler_cost(dealer->joint);
    }
    const hr_card_sets *lists[HR_SEATS];
    for (unsigned place = dealer->joint_seats; place < dealer->count;) {
        hr_combined_range *combined = hr_combine_ranges(ranges + place, dealer->count - place);
        if (combined == NULL) {
            return false;
        }
        lists[dealer->combined_count] = &combined->choices;
        dealer->combined[dealer->combined_count++] = combined;
        dealer->planning_cost += COST_OF_A_WAY * combined->ways;
        place += combined->ranges;
    }
    unsigned list_count = dealer->combined_count;
    if (dealer->joint_seats > 0) {
        lists[list_count++] = hr_joint_sets(dealer->joint);
    }
    hr_plan_disjoint_sets(dealer->spot->kernel, lists, list_count, &dealer->plan);
    return true;
}

/* False if it finds no deal. Its seed is fixed, so that the plan depends on the spot alone. */
static bool measure(hr_range_dealer *dealer, size_t deals, uint64_t most_cost,
                    hr_disjoint_draws *drawn) {
    hr_random random = hr_random_stream(0, UINT64_MAX);
    hr_draw_disjoint_sets(&dealer->plan, dealer->job, &random, deals, most_cost, drawn);
    dealer->planning_cost += drawn->cost;
    dealer->drawing_cost = (double)drawn->cost / fmax((double)drawn->count, 1);
    return drawn->count > 0;
}

static hr_status plan(hr_range_dealer *dealer, uint64_t budget, hr_disjoint_draws *drawn,
                      hr_error *error) {
    if (!gather(dealer, 0)) {
        return hr_fail_memory(error);
    }
    bool has_deal = measure(dealer, HR_DRAWS, COST_OF_MEASURING, drawn);
    if (dealer->drawing_cost > COST_WORTH_JOINT_SAMPLING && hr_has_two_cards(dealer->spot)) {
        if (!gather(dealer, budget / 5 * 4)) {
            return hr_fail_memory(error);
        }
        has_deal = measure(dealer, HR_DRAWS, COST_OF_MEASURING, drawn);
    }
    /* With no budget to end it, a search for deals that do not exist would go on for ever. */
    if (!has_deal && budget == UINT64_MAX &&
        !measure(dealer, 1, MOST_COST_OF_A_FIRST_DEAL, drawn) && hr_job_goes_on(dealer->job)) {
        return hr_fail(error, HR_ERROR_TOO_LARGE,
                       "the ranges block one another so much that about a second of tries found no "
                       "deal to sample");
    }
    dealer->laying_cost =
        dealer->count + (dealer->joint != NULL ? hr_joint_sharing_cost(dealer->joint) : 0);
    return hr_job_status(dealer->job, error);
}

hr_status hr_open_range_dealer(const hr_spot *spot, hr_job *job, uint64_t budget,
                               hr_range_dealer *dealer, hr_error *error) {
    *dealer = (hr_range_dealer){.spot = spot, .job = job};
    for (unsigned seat = 0; seat < spot->players; seat++) {
        if (has_a_choice(spot, seat)) {
            insert_seat(dealer, seat);
        }
    }
    if (dealer->count == 0) {
        return HR_OK;
    }
    hr_disjoint_draws *drawn = malloc(sizeof *drawn);
    const hr_status status =
        drawn != NULL ? plan(dealer, budget, drawn, error) : hr_fail_memory(error);
    free(drawn);
    return status;
}

void hr_close_range_dealer(hr_range_dealer *dealer) {
    free_combined(dealer);
    hr_free_joint_sampler(dealer->joint);
}

/* The columns of the range in this place. */
static hr_batch_column *columns_at(const hr_range_dealer *dealer, unsigned place, hr_batch *batch) {
    return batch->columns + hr_hand_column(dealer->spot, dealer->seats[place]);
}

static void lay_out_joint_cards(const hr_range_dealer *dealer, const hr_disjoint_draws *drawn,
                                hr_random *random, hr_batch *batch) {
    const uint64_t *sets = hr_joint_sets(dealer->joint)->sets;
    const uint32_t *indexes = drawn->indexes[dealer->combined_count];
    for (size_t lane = 0; lane < drawn->count; lane++) {
        const hr_holding *combos[HR_SEATS];
        hr_share_joint_cards(dealer->joint, sets[indexes[lane]], random, combos);
        for (unsigned place = 0; place < dealer->joint_seats; place++) {
            columns_at(dealer, place, batch)[0][lane] = hr_top_card(combos[place]->cards);
            columns_at(dealer, place, batch)[1][lane] = hr_bottom_card(combos[place]->cards);
        }
    }
}

/* Copies the ways' cards a word at a time, and lets the kernel turn those rows into columns. The
 * range's first seat is at `place`. */
static void lay_out_combined(const hr_range_dealer *dealer, const hr_combined_range *combined,
                             unsigned place, const uint32_t *ways, size_t deals, hr_batch *batch) {
    const size_t size = dealer->spot->hand_size;
    const size_t width = combined->width;
    uint64_t rows[HR_BATCH + 1]; /* a kernel may load a little past the last */
    for (size_t first = 0; first < width; first += sizeof rows[0]) {
        const hr_card *cards = combined->cards + first;
        HR_UNROLL
        for (size_t lane = 0; lane < deals; lane++) {
            memcpy(&rows[lane], cards + ways[lane] * width, sizeof rows[0]);
        }
        const size_t count = hr_least(width - first, sizeof rows[0]);
        hr_columns columns;
        for (size_t i = 0; i < count; i++) {
            columns.at[i] =
                columns_at(dealer, place + (first + i) / size, batch)[(first + i) % size];
        }
        hr_decoder_of(dealer->spot->kernel)
            ->split_rows((const uint8_t *)rows, sizeof rows, sizeof rows[0], count, deals,
                         &columns);
    }
}

void hr_deal_ranges(const hr_range_dealer *dealer, hr_random *random, size_t wanted,
                    uint64_t most_cost, hr_disjoint_draws *drawn, hr_batch *batch) {
    if (dealer->count == 0) {
        drawn->count = wanted;
        drawn->cost = 0;
        return;
    }
    hr_draw_disjoint_sets(&dealer->plan, dealer->job, random, wanted, most_cost, drawn);
    if (dealer->joint_seats > 0) {
        lay_out_joint_cards(dealer, drawn, random, batch);
    }
    for (unsigned i = 0, place = dealer->joint_seats; i < dealer->combined_count; i++) {
        lay_out_combined(dealer, dealer->combined[i], place, drawn->indexes[i], drawn->count,
                         batch);
        place += dealer->combined[i]->ranges;
    }
}
