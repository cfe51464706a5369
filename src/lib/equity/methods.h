/* The ways to work out a spot. Costs are rough nanoseconds on one core, from sizes alone. */
#pragma once

#include "lib/core/error.h"
#include "lib/equity/job.h"
#include "lib/equity/spot.h"

/* Exact, for hands of two cards. */
hr_status hr_ranges_cost(const hr_spot *spot, double *cost, hr_error *error);
hr_status hr_enumerate_ranges(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                              hr_error *error);

/* Exact, in the other games. */
double hr_hands_cost(const hr_spot *spot);
hr_status hr_enumerate_hands(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                             hr_error *error);

hr_status hr_sample(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);

/* Exact, for each starting hand of the first of two players: against the second's whole range, or
 * if `both`, when the two ranges must be equal, against each starting hand. NaN for no deal. */
hr_status hr_enumerate_grid(const hr_spot *spot, hr_job *job, bool both, double *equities,
                            hr_error *error);

static inline hr_status hr_fail_too_many_deals(hr_error *error, double deals) {
    return hr_fail(error, HR_ERROR_TOO_LARGE, "up to %.0e deals are too many to count exactly",
                   deals);
}
