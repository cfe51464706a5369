/* A spot's equities as it is, and after each card that can come next. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/spot.h"

/* Fills the result and the spot's `outs`. Together they take the automatic method's one second. */
hr_status hr_solve_with_outs(hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);
