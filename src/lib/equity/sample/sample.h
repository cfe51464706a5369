/* Equity from random deals, in any game. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/spot.h"

hr_status hr_sample(const hr_spot *spot, hr_job *job, hr_equity_result *result, hr_error *error);
