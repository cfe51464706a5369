/* Many heads-up rows before the flop share one ranking of every holding on every class of board. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/spot.h"

/* Starts as zeros. Any thread may use it. */
typedef struct hr_preflop_cache {
    atomic_uint deals;
    struct hr_preflop_ranks *_Atomic ranks; /* NULL until enough deals have come */
} hr_preflop_cache;

void hr_close_preflop_cache(hr_preflop_cache *cache);

bool hr_can_use_preflop_cache(const hr_spot *spot);

/* The first hand is known. Of the result it sets only the equities. */
hr_status hr_solve_preflop(const hr_spot *spot, hr_job *job, hr_equity_result *result,
                           hr_error *error);
