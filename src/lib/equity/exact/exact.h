/* The exact methods for a spot. methods.c chooses among them. */
#pragma once

#include "lib/equity/batch.h"

/* Rough nanoseconds on one core, from sizes alone. NaN if there is no memory to find out. */
typedef double hr_cost(const hr_spot *spot);

/* Above this, the automatic method samples. */
#define HR_MOST_EXACT_COST 1.2e9

/* Any hands of two cards. */
double hr_ranges_cost(const hr_spot *spot);
hr_status hr_enumerate_ranges(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                              hr_error *error);

/* For each starting hand of the first of two players: against the second's whole range, or if
 * `both`, when the two ranges must be equal, against each starting hand. NaN for no deal. */
hr_status hr_enumerate_grid(const hr_spot *spot, hr_job *job, bool both, double *equities,
                            hr_error *error);

/* Two players after the flop, in hold'em, short deck or four-card Omaha. Where the spot asks for
 * holdings, it sets only the result's method. */
bool hr_can_sweep(const hr_spot *spot);
double hr_sweep_cost(const hr_spot *spot);
hr_status hr_sweep_boards(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                          hr_error *error);

/* A seating is a spot in which each player with a range has been given one of its holdings. A
 * counter adds every deal of a seating's unknown cards to `counts`. */
typedef hr_status hr_counter(const hr_spot *seating, hr_job *job, hr_counts *counts,
                             hr_error *error);

/* Has the sizes of any of the spot's seatings, but arbitrary cards. */
hr_spot hr_some_seating(const hr_spot *spot);
double hr_seatings_cost(const hr_spot *spot, hr_cost *cost_of_one);
hr_status hr_enumerate_seatings(const hr_spot *spot, hr_cost *cost_of_one, hr_counter *count,
                                hr_job *job, hr_equity_result *result, hr_error *error);

/* Known Omaha hands before the flop. */
bool hr_can_count_by_triples(const hr_spot *spot);
double hr_triples_cost(const hr_spot *spot);
hr_status hr_count_by_triples(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);

/* A known Omaha hand against a random one. */
bool hr_can_count_by_pairs(const hr_spot *spot);
double hr_pairs_cost(const hr_spot *spot);
hr_status hr_count_by_pairs(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);

/* Any seating. */
double hr_count_deals(const hr_spot *spot);
double hr_every_deal_cost(const hr_spot *spot);
hr_status hr_count_every_deal(const hr_spot *spot, hr_job *job, hr_counts *counts, hr_error *error);

static inline hr_status hr_fail_too_many_deals(hr_error *error, double deals) {
    return hr_fail(error, HR_ERROR_TOO_LARGE, "up to %.0e deals are too many to count exactly",
                   deals);
}
