/* A matchup gives each player one group. All its deals are counted together. */
#pragma once

#include "lib/equity/exact/runouts.h"

typedef struct {
    uint64_t deals;
    uint64_t wins[HR_SEATS], ties[HR_SEATS];
    double weight;             /* of all deals */
    double shares[HR_SEATS];   /* weighted, in units of which a pot has HR_POT */
    hr_categories *categories; /* weighted; NULL unless the spot asks for them */
    hr_holding_sum *holdings;  /* as in a spot */
} hr_totals;

/* Threads can share one large matchup. Only the sum of all its parts means anything. */
typedef struct {
    unsigned index, count;
} hr_part;
#define HR_WHOLE_MATCHUP ((hr_part){0, 1})

void hr_add_matchup(const hr_runouts *runouts, const hr_group *const *groups, hr_part part,
                    hr_job *job, hr_totals *totals);

/* Rough nanoseconds for all the matchups of these groups, given for each player. */
double hr_matchups_cost(const hr_runouts *runouts, const hr_groups *groups);

/* NaN if there are no deals. */
double hr_equity_of(const hr_totals *totals, unsigned seat);
