/* Counts every way to deal a spot's unknown cards, without regard to ranges. */
#pragma once

#include "lib/equity/batch.h"

double hr_count_deals(const hr_spot *spot);
double hr_deals_cost(const hr_spot *spot); /* in rough nanoseconds */

/* Adds to the counts, which must have room for that. */
hr_status hr_count_every_deal(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);
