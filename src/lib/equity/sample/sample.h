/* Equity from random deals, in any game. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/spot.h"

#define HR_COST_OF_A_SECOND 1e9 /* in rough nanoseconds, the unit in which work is counted */

/* Whether a sample ends after a fixed amount of work, as the caller has not said when. */
static inline bool hr_has_a_budget(const hr_equity_options *options) {
    return options->trials == 0 && options->target_error == 0;
}

hr_status hr_sample(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);
