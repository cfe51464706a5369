/* Ranges that fight over a few cards almost never miss one another by luck. A joint sampler deals
 * to such ranges together and without failed tries: it knows every set of cards that they can hold
 * between them, with its weight, draws one, and then shares it out. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/sample/disjoint_sets.h"
#include "lib/equity/spot.h"

typedef struct hr_joint_sampler hr_joint_sampler;

/* Takes in as many of these ranges, from the first on, as it has room for and can within about
 * `most_cost`, and stores their number. NULL if there is no memory. */
hr_joint_sampler *hr_new_joint_sampler(const hr_range *const *ranges, unsigned count,
                                       uint64_t most_cost, hr_job *job, unsigned *taken);
void hr_free_joint_sampler(hr_joint_sampler *sampler);

/* The rough nanoseconds that it took to make, and that it takes to share out one set. */
uint64_t hr_joint_sampler_cost(const hr_joint_sampler *sampler);
uint64_t hr_joint_sharing_cost(const hr_joint_sampler *sampler);

const hr_card_sets *hr_joint_sets(const hr_joint_sampler *sampler);
void hr_share_joint_cards(const hr_joint_sampler *sampler, uint64_t cards, hr_random *random,
                          const hr_holding **combos);
