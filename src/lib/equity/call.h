/* What every equity call does first and last. */
#pragma once

#include "lib/equity/methods.h"

typedef struct {
    hr_equity_options options;
    hr_job job;
    hr_spot spot;
} hr_call;

/* Checks the options and opens the spot. Close the call even after a failure. */
hr_status hr_open_call(hr_call *call, const hr_kernel *kernel, hr_game game,
                       const hr_equity_options *options, hr_error *error);

/* Returns the status. */
hr_status hr_close_call(hr_call *call, hr_status status);

/* Solves the call's spot if all is well so far, and closes the call. */
hr_status hr_answer_call(hr_call *call, hr_status status, hr_equity_result *result,
                         hr_error *error);
