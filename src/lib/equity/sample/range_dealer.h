/* Deals to the players who have a real choice of holdings, and gives each deal exactly its weight.
 */
#pragma once

#include "lib/equity/batch.h"
#include "lib/equity/sample/combined_range.h"
#include "lib/equity/sample/joint_sampler.h"

typedef struct {
    const hr_spot *spot;
    hr_job *job;
    unsigned count;
    unsigned seats[HR_SEATS]; /* narrowest range first */
    hr_joint_sampler *joint;  /* of the first `joint_seats` seats, or NULL */
    unsigned joint_seats;
    hr_combined_range *combined[HR_SEATS]; /* of the other seats, in order */
    unsigned combined_count;
    hr_disjoint_plan plan; /* its lists are the combined ranges', and then the joint sampler's */

    /* In rough nanoseconds. */
    double drawing_cost;    /* of a deal, with those that clash; only a guess from a few */
    uint64_t laying_cost;   /* of a deal that has been drawn */
    uint64_t planning_cost; /* that opening the dealer took */
} hr_range_dealer;

/* Spends at most about `budget`, in rough nanoseconds. Without a budget, which is UINT64_MAX,
 * it fails unless it finds a deal. Close it even after a failure. */
hr_status hr_open_range_dealer(const hr_spot *spot, hr_job *job, uint64_t budget,
                               hr_range_dealer *dealer, hr_error *error);
void hr_close_range_dealer(hr_range_dealer *dealer);

/* Stores the number of deals and the cost of drawing them in `drawn`. They are fewer than `wanted`
 * only if drawing has cost `most_cost`, or the job was cancelled. */
void hr_deal_ranges(const hr_range_dealer *dealer, hr_random *random, size_t wanted,
                    uint64_t most_cost, hr_disjoint_draws *drawn, hr_batch *batch);
