/* Deals to the players who have a real choice of holdings. All draw at once, and if two clash all
 * draw again, which gives each deal exactly its weight. */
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
    double cost;          /* rough nanoseconds a deal */
    double planning_cost; /* and those that opening it took */
} hr_range_dealer;

/* Close it even after a failure. */
hr_status hr_open_range_dealer(const hr_spot *spot, hr_job *job, hr_range_dealer *dealer,
                               hr_error *error);
void hr_close_range_dealer(hr_range_dealer *dealer);

/* False if the job was cancelled. */
bool hr_deal_ranges(const hr_range_dealer *dealer, hr_random *random, size_t deals,
                    hr_batch *batch);
