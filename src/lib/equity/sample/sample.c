/* Samples in rounds until there are enough deals. Each batch has a random stream of its own, and
 * the decision to stop rests on whole rounds, so threads cannot change the result. */
#include "lib/equity/sample/sample.h"

#include "lib/equity/equity.h"
#include "lib/equity/sample/range_dealer.h"
#include "lib/equity/sample/stub_dealer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_TARGET_ERROR 0.0002
#define USUAL_COST 1e9
#define COST_OF_A_CHUNK 2e5

enum { FEWEST_USUAL_TRIALS = 100, FEWEST_TO_JUDGE_BY = 4096 };

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    hr_range_dealer ranges;
    hr_stub_dealer stub;
    double deal_cost;
    uint64_t first, end, per_chunk; /* the round's deals */
    hr_counts counts;
    hr_counts *by_next_card; /* NULL unless the spot asks for outs */
} sampling;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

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
            for (unsigned side = 0; side < hr_count_sides(spot); side++) {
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
    const uint64_t end = least(first + all->per_chunk, all->end);
    hr_counts counts = {0};
    hr_batch *batch = scratch;
    hr_open_batch(all->spot, batch);
    for (uint64_t deal = first; deal < end; deal += HR_BATCH) {
        const size_t deals = (size_t)least(end - deal, HR_BATCH);
        hr_random random = hr_random_stream(all->job->options->seed, deal / HR_BATCH);
        if (!hr_deal_ranges(&all->ranges, &random, deals, batch)) {
            return;
        }
        hr_deal_stub(&all->stub, &random, batch);
        hr_count_batch(all->spot, all->job, batch, deals, &counts);
        if (all->by_next_card != NULL) {
            count_by_next_card(all, batch, deals);
        }
    }
    hr_merge_counts(all->job, &counts, &all->counts);
}

static uint64_t whole_batches(double deals) {
    return (uint64_t)ceil(fmin(deals, HR_MOST_TRIALS) / HR_BATCH) * HR_BATCH;
}

/* Samples on until there are `end` deals, of about `expected` in all. */
static hr_status run_round(sampling *all, uint64_t end, uint64_t expected, hr_error *error) {
    all->first = all->counts.deals;
    all->end = end;
    all->per_chunk = whole_batches(COST_OF_A_CHUNK / all->deal_cost);
    const uint64_t deals = end - all->first;
    const hr_stage stage = {
        .work = sample_chunk,
        .context = all,
        .chunks = (deals + all->per_chunk - 1) / all->per_chunk,
        .cost = (double)deals * all->deal_cost,
        .from = (double)all->first / (double)expected,
        .to = (double)end / (double)expected,
        .scratch = sizeof(hr_batch),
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

/* The first round is long enough that an outcome it has missed cannot spoil the target. */
static hr_status sample_until(sampling *all, uint64_t most, double target, hr_equity_result *result,
                              hr_error *error) {
    uint64_t end = most;
    uint64_t expected = most;
    if (target > 0) {
        end = least(most, whole_batches(fmax(FEWEST_TO_JUDGE_BY, 3 / target)));
        expected = least(most, end + whole_batches(0.25 / (target * target)));
    }
    for (;;) {
        const hr_status status = run_round(all, end, expected, error);
        if (status != HR_OK) {
            return status;
        }
        hr_report_counts(all->spot, &all->counts, HR_METHOD_SAMPLED, result);
        if (end == most || worst_error(all->spot, result) <= target) {
            return HR_OK;
        }
        const double excess = worst_error(all->spot, result) / target;
        end = least(most, whole_batches((double)end * excess * excess * 1.01));
        expected = end;
    }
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

static hr_status sample_for_a_second(sampling *all, hr_equity_result *result, hr_error *error) {
    const hr_spot *spot = all->spot;
    double budget = USUAL_COST * spot->time_share;
    if (spot->outs != NULL) {
        all->by_next_card = calloc(HR_DECK, sizeof *all->by_next_card);
        if (all->by_next_card == NULL) {
            return hr_fail_memory(error);
        }
        all->deal_cost += 2 * hr_deal_cost(spot);
        budget = USUAL_COST;
    }
    budget = fmax(budget - all->ranges.planning_cost, budget / 4);
    /* A single holding or card sees few of the deals, and needs all that there is time for. */
    const bool is_divided = spot->holdings != NULL || spot->outs != NULL;
    const hr_status status =
        sample_until(all, (uint64_t)fmax(budget / all->deal_cost, FEWEST_USUAL_TRIALS),
                     is_divided ? 0 : USUAL_TARGET_ERROR, result, error);
    if (spot->outs != NULL) {
        report_outs(all);
    }
    free(all->by_next_card);
    return status;
}

hr_status hr_sample(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error) {
    const hr_equity_options *options = job->options;
    sampling all = {.spot = spot, .job = job};
    hr_status status = hr_open_range_dealer(spot, job, &all.ranges, error);
    if (status == HR_OK) {
        hr_open_stub_dealer(spot, all.ranges.seats, all.ranges.count, &all.stub);
        all.deal_cost = hr_deal_cost(spot) + all.ranges.cost + all.stub.open_count;
        status = options->trials == 0 && options->target_error == 0
                     ? sample_for_a_second(&all, result, error)
                     : sample_until(&all, options->trials != 0 ? options->trials : HR_MOST_TRIALS,
                                    options->target_error, result, error);
    }
    hr_close_range_dealer(&all.ranges);
    return status;
}
