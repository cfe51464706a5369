/* Samples in rounds until there are enough deals, or the budget is spent. Work is counted, never
 * timed. Each batch has a random stream of its own, and the decision to stop rests on whole rounds,
 * so neither the machine nor threads can change the result. */
#include "lib/equity/sample/sample.h"

#include "lib/equity/equity.h"
#include "lib/equity/sample/range_dealer.h"
#include "lib/equity/sample/stub_dealer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_TARGET_ERROR 0.0002
#define COST_OF_A_CHUNK 2e5

enum {
    FEWEST_USUAL_TRIALS = 100,
    FEWEST_FOR_OUTS = 1000, /* these all but surely have each card that is not rare */
    FEWEST_TO_JUDGE_BY = 4096,
    PARTS_OF_A_BUDGET = 64 /* a batch may spend one on drawing, and then goes with what it has */
};

/* Costs are in rough nanoseconds. */
typedef struct {
    const hr_spot *spot;
    hr_job *job;
    hr_range_dealer ranges;
    hr_stub_dealer stub;

    uint64_t most_deals;
    double target;                      /* a standard error, or 0 */
    uint64_t budget, most_drawing_cost; /* in all, and for a batch. UINT64_MAX is no limit */
    uint64_t deal_cost;                 /* once its ranges are drawn */

    uint64_t first, end, per_chunk; /* the round's batches */
    atomic_uint_fast64_t spent;
    hr_counts counts;
    hr_counts *by_next_card; /* NULL unless the spot asks for outs */
} sampling;

typedef struct {
    hr_batch batch;
    hr_disjoint_draws drawn;
} workspace;

/* Among all deals, those with a card in the board's next place are a fair sample for that card. The
 * batch has been ranked. */
static void count_by_next_card(sampling *all, hr_batch *batch, size_t deals) {
    const hr_spot *spot = all->spot;
    const hr_card *next = batch->columns[spot->board.count];
    for (unsigned card = 0; card < HR_DECK; card++) {
        hr_batch_ranks own;
        size_t count = 0;
        for (const hr_card *at = next;
             (at = memchr(at, (int)card, deals - (size_t)(at - next))) != NULL; at++, count++) {
            for (unsigned side = 0; side < hr_count_sides(spot->rules); side++) {
                for (unsigned seat = 0; seat < spot->players; seat++) {
                    own.of[side][seat][count] = batch->ranks.of[side][seat][at - next];
                }
            }
        }
        if (count > 0) {
            pthread_mutex_lock(&all->job->lock);
            hr_count_ranks(spot, &own, count, &batch->shares, &all->by_next_card[card]);
            pthread_mutex_unlock(&all->job->lock);
        }
    }
}

static void sample_chunk(void *context, uint64_t chunk, void *scratch) {
    sampling *all = context;
    const uint64_t first = all->first + chunk * all->per_chunk;
    const uint64_t end = hr_least(first + all->per_chunk, all->end);
    hr_counts counts = {0};
    uint64_t spent = 0;
    hr_batch *batch = &((workspace *)scratch)->batch;
    hr_disjoint_draws *drawn = &((workspace *)scratch)->drawn;
    hr_open_batch(all->spot, batch);
    for (uint64_t number = first; number < end; number++) {
        const size_t wanted = (size_t)hr_least(all->most_deals - number * HR_BATCH, HR_BATCH);
        hr_random random = hr_random_stream(all->job->options->seed, number);
        hr_deal_ranges(&all->ranges, &random, wanted, all->most_drawing_cost, drawn, batch);
        spent += drawn->cost + drawn->count * all->deal_cost;
        if (drawn->count == 0) {
            continue;
        }
        hr_loops_of(all->spot->kernel)->deal_stub(&all->stub, &random, batch);
        hr_count_batch(all->spot, all->job, batch, drawn->count, &counts);
        if (all->by_next_card != NULL) {
            count_by_next_card(all, batch, drawn->count);
        }
    }
    all->spent += spent;
    hr_merge_counts(all->job, &counts, &all->counts);
}

/* The mean so far, or before the first round a guess. */
static double cost_of_a_batch(const sampling *all) {
    return all->end > 0
               ? (double)all->spent / (double)all->end
               : fmin(HR_BATCH * all->ranges.drawing_cost, (double)all->most_drawing_cost) +
                     HR_BATCH * (double)all->deal_cost;
}

/* How many batches in all should give so many deals, within the most that are allowed. */
static uint64_t batches_for(const sampling *all, double deals) {
    const double each =
        all->counts.deals > 0 ? (double)all->counts.deals / (double)all->end : HR_BATCH;
    return hr_least((uint64_t)ceil(fmin(deals, HR_MOST_TRIALS) / each),
                    (all->most_deals + HR_BATCH - 1) / HR_BATCH);
}

/* How many batches in all the budget pays for, at this cost each. */
static uint64_t batches_in_budget(const sampling *all, double cost) {
    return all->budget == UINT64_MAX ? UINT64_MAX : (uint64_t)fmax((double)all->budget / cost, 1);
}

/* Samples on until there are `end` batches, of about `expected` in all. */
static hr_status run_round(sampling *all, uint64_t end, uint64_t expected, hr_error *error) {
    const double cost = cost_of_a_batch(all);
    all->first = all->end;
    all->end = end;
    all->per_chunk = (uint64_t)ceil(COST_OF_A_CHUNK / cost);
    const uint64_t batches = end - all->first;
    const hr_stage stage = {
        .work = sample_chunk,
        .context = all,
        .chunks = (batches + all->per_chunk - 1) / all->per_chunk,
        .cost = (double)batches * cost,
        .from = (double)all->first / (double)expected,
        .to = (double)end / (double)expected,
        .scratch = sizeof(workspace),
    };
    return hr_run_stage(all->job, &stage, error);
}

static double worst_error(const hr_spot *spot, const hr_equity_result *result) {
    double worst = 0;
    for (unsigned seat = 0; seat < HR_SEATS; seat++) {
        worst = fmax(worst, result->players[seat].standard_error);
        for (unsigned i = 0;
             spot->categories != NULL && seat < spot->players && i < HR_CATEGORY_COUNT; i++) {
            const double share = spot->categories->of[seat][i];
            worst = fmax(worst, sqrt(share * (1 - share) / (double)result->deals));
        }
    }
    return worst;
}

/* It is long enough that an outcome it has missed cannot spoil the target. As nothing is known yet
 * of the clashes, it must fit the budget even if each batch costs the most that it can. */
static hr_status run_first_round(sampling *all, hr_error *error) {
    const double target = all->target;
    const double deals = target > 0 ? fmax(FEWEST_TO_JUDGE_BY, 3 / target) : INFINITY;
    const double most_deals = target > 0 ? deals + 0.25 / (target * target) : INFINITY;
    const double most_cost = (double)all->most_drawing_cost + HR_BATCH * (double)all->deal_cost;
    return run_round(
        all, hr_least(batches_for(all, deals), batches_in_budget(all, most_cost)),
        hr_least(batches_for(all, most_deals), batches_in_budget(all, cost_of_a_batch(all))),
        error);
}

/* Infinite without a target, or without the deals to judge it by. */
static double deals_needed(const sampling *all, const hr_equity_result *result) {
    if (all->target == 0 || result->deals < FEWEST_TO_JUDGE_BY) {
        return INFINITY;
    }
    const double excess = worst_error(all->spot, result) / all->target;
    return excess <= 1 ? 0 : (double)result->deals * excess * excess * 1.01;
}

static hr_status run_rounds(sampling *all, hr_equity_result *result, hr_error *error) {
    hr_status status = run_first_round(all, error);
    while (status == HR_OK) {
        hr_report_counts(all->spot, &all->counts, HR_METHOD_SAMPLED, result);
        const uint64_t end = hr_least(batches_for(all, deals_needed(all, result)),
                                      batches_in_budget(all, cost_of_a_batch(all)));
        if (end <= all->end) {
            break;
        }
        status = run_round(all, end, end, error);
    }
    return status;
}

static void report_outs(const sampling *all) {
    hr_spot plain = *all->spot;
    plain.categories = NULL; /* those are of the whole sample */
    for (unsigned card = 0; card < HR_DECK; card++) {
        if (all->by_next_card[card].deals > 0) {
            hr_report_counts(&plain, &all->by_next_card[card], HR_METHOD_SAMPLED,
                             &plain.outs->after[card]);
        }
    }
}

static hr_status sample_within(sampling *all, uint64_t budget, hr_equity_result *result,
                               hr_error *error) {
    const hr_spot *spot = all->spot;
    if (spot->outs != NULL) {
        all->by_next_card = calloc(HR_DECK, sizeof *all->by_next_card);
        if (all->by_next_card == NULL) {
            return hr_fail_memory(error);
        }
        all->deal_cost += 2 * (uint64_t)hr_deal_cost(spot);
    }
    all->budget = budget - hr_least(spot->setup_cost + all->ranges.planning_cost, budget / 4 * 3);
    all->most_drawing_cost = all->budget / PARTS_OF_A_BUDGET;
    /* A single holding or card sees few of the deals, and needs all that there is time for. */
    all->target = spot->holdings != NULL || spot->outs != NULL ? 0 : USUAL_TARGET_ERROR;
    const hr_status status = run_rounds(all, result, error);
    if (spot->outs != NULL) {
        report_outs(all);
    }
    free(all->by_next_card);
    /* So few deals would not even show their own error. */
    const unsigned fewest = spot->outs != NULL ? FEWEST_FOR_OUTS : FEWEST_USUAL_TRIALS;
    if (status == HR_OK && result->deals < fewest) {
        return hr_fail(error, HR_ERROR_TOO_LARGE,
                       "the ranges block one another so much that about a second of tries found "
                       "%" PRIu64 " of the %u deals that a sample needs%s",
                       result->deals, fewest,
                       result->deals > 0 ? "; to wait longer, give a number of trials" : "");
    }
    return status;
}

hr_status hr_sample(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error) {
    const hr_equity_options *options = job->options;
    const bool has_budget = hr_has_a_budget(options);
    const double share = spot->outs != NULL ? 1 : spot->time_share;
    const uint64_t budget = has_budget ? (uint64_t)(HR_COST_OF_A_SECOND * share) : UINT64_MAX;
    sampling all = {.spot = spot,
                    .job = job,
                    .most_deals = options->trials != 0 ? options->trials : HR_MOST_TRIALS,
                    .target = options->target_error,
                    .budget = UINT64_MAX,
                    .most_drawing_cost = UINT64_MAX};
    hr_status status = hr_open_range_dealer(spot, job, budget, &all.ranges, error);
    if (status == HR_OK) {
        hr_open_stub_dealer(spot, all.ranges.seats, all.ranges.count, &all.stub);
        all.deal_cost = (uint64_t)hr_deal_cost(spot) + all.ranges.laying_cost + all.stub.open_count;
        status = has_budget ? sample_within(&all, budget, result, error)
                            : run_rounds(&all, result, error);
    }
    hr_close_range_dealer(&all.ranges);
    return status;
}
