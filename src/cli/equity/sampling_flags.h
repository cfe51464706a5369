/* The flags on sampling, which equity and annotate share. */
#pragma once

#include "cli/support/arguments.h"

#include <handrank/equity.h>

extern const flag trials_flag;
extern const flag target_flag;

/* Options with those two and the seed. */
hr_equity_options chosen_sampling(const arguments *args);
