/* Chooses how to work out a spot: by which exact method, or by sampling. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/rows/draws.h"

bool hr_asks_for_sampling(const hr_equity_options *options);

/* Works out a finished spot by the method that the job's options ask for. */
hr_status hr_solve(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);

/* Stores each player's equity, with no spot, job or allocation. */
typedef void hr_row_method(const hr_order *order, const hr_known_deal *deal, double *equities);

/* For rows with this spot's game and its numbers of players and board cards. NULL if such rows need
 * hr_solve. */
hr_row_method *hr_choose_row_method(const hr_spot *shape);
