/* Ranges that fight over a few cards almost never miss one another by luck. A joint sampler deals
 * to such ranges together and without failed tries: it knows every set of cards that they can hold
 * between them, with its weight, draws one, and then shares it out. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/sample/alias_table.h"
#include "lib/equity/spot.h"

typedef struct hr_joint_sampler hr_joint_sampler;

/* Takes in as many of these ranges, from the first on, as a fixed limit on work allows, and stores
 * their number. NULL if there is no memory. */
hr_joint_sampler *hr_new_joint_sampler(const hr_range *const *ranges, unsigned count, hr_job *job,
                                       unsigned *taken);
void hr_free_joint_sampler(hr_joint_sampler *sampler);

/* The rough nanoseconds that it took to make. */
double hr_joint_sampler_cost(const hr_joint_sampler *sampler);

uint64_t hr_draw_joint_cards(const hr_joint_sampler *sampler, hr_random *random);
void hr_share_joint_cards(const hr_joint_sampler *sampler, uint64_t cards, hr_random *random,
                          const hr_holding **combos);
