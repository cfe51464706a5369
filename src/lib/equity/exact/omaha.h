/* Two short cuts for Omaha. Each counts what laying out every deal would. */
#pragma once

#include "lib/equity/batch.h"

/* Known hands before the flop. */
bool hr_can_count_by_triples(const hr_spot *spot);
double hr_triples_cost(const hr_spot *spot);
hr_status hr_count_by_triples(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);

/* A known hand against a random one. */
bool hr_can_count_by_pairs(const hr_spot *spot);
double hr_pairs_cost(const hr_spot *spot);
hr_status hr_count_by_pairs(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);
