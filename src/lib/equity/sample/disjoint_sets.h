/* Draws one set of cards from each of several lists, with no card twice. The chance of an outcome
 * is in proportion to the product of its sets' weights.
 *
 * Drawing all at once, and all again after a clash, would do that. It is far cheaper to split the
 * lists into two groups, draw each group without a clash in the same way, and draw both again if
 * they clash with each other: most clashes then waste only the draws of a small group. */
#pragma once

#include "lib/equity/loops/loops.h"

/* Sets of cards, each with a weight. */
typedef struct {
    hr_alias_table aliases;
    uint64_t *sets;
} hr_card_sets;

/* Neighbouring lists. One of more than one list is made of two smaller ones. */
typedef struct {
    unsigned first, end;
    unsigned halves[2]; /* places among the groups */
} hr_list_group;

typedef struct {
    const hr_equity_loops *loops;
    unsigned list_count, group_count;
    const hr_card_sets *lists[HR_SEATS];
    unsigned order[HR_SEATS];               /* groups count the lists in this order */
    hr_list_group groups[2 * HR_SEATS - 1]; /* the first has all lists */
    uint64_t cost_of_draws[HR_SEATS];       /* by list: rough nanoseconds for HR_DRAWS */
} hr_disjoint_plan;

/* For one list or more, which must outlast the plan. */
void hr_plan_disjoint_sets(const hr_kernel *kernel, const hr_card_sets *const *lists,
                           unsigned count, hr_disjoint_plan *plan);

/* A group's outcomes. Those from `next` up to `end` are not yet used. */
typedef struct {
    size_t next, end;
    uint64_t cards[HR_DRAWS];
    uint32_t indexes[HR_SEATS][HR_DRAWS]; /* by list */
} hr_group_outcomes;

/* Too large for the stack. */
typedef struct {
    size_t count;
    uint32_t indexes[HR_SEATS][HR_BATCH]; /* by list: which of its sets is in each outcome */
    uint64_t cost;                        /* in rough nanoseconds, with all that clashed */
    hr_group_outcomes waiting[2 * HR_SEATS - 1];
} hr_disjoint_draws;

/* Draws up to HR_BATCH independent outcomes. It stops early after about `most_cost`, or if the job
 * is cancelled. What an outcome is does not depend on its cost, so that brings no bias. */
void hr_draw_disjoint_sets(const hr_disjoint_plan *plan, hr_job *job, hr_random *random,
                           size_t wanted, uint64_t most_cost, hr_disjoint_draws *drawn);
