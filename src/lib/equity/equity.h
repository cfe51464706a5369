/* The calls of handrank/equity.h with a choice of kernel. */
#pragma once

#include "lib/equity/spot.h"

#include <handrank/equity.h>

/* The squared shares of this many trials fit 64 bits, and reach the smallest target error. */
#define HR_MOST_TRIALS UINT64_C(500000000000)
#define HR_LEAST_TARGET_ERROR 0.000001

/* Answers beside the equities. Each is NULL unless it is wanted. */
typedef struct {
    hr_categories *categories; /* then one player is enough */
    hr_outs *outs;             /* needs a flop or a turn */
} hr_extras;

hr_status hr_equity_with(const hr_kernel *kernel, hr_game game, const char *const *players,
                         size_t player_count, const hr_equity_options *options, hr_extras extras,
                         hr_equity_result *result, hr_error *error);

/* Each starting hand's exact equity against a range: HR_STARTING_HANDS numbers. With a NULL range,
 * the whole matrix. An error in the range is player 2's. */
hr_status hr_equity_grid_with(const hr_kernel *kernel, hr_game game, const char *range,
                              const hr_equity_options *options, double *equities, hr_error *error);

typedef struct {
    unsigned seat;
    hr_holding held;
    double equity; /* NaN if a sample never drew the holding */
    double frequency;
} hr_holding_answer;

typedef struct {
    hr_method method;
    size_t count;
    hr_holding_answer *at; /* for the caller to free */
} hr_holding_answers;

/* As hr_holding_equities, for players as text and for Omaha too. Lists each player's holdings from
 * the highest cards down, without those that are known to be in no deal. */
hr_status hr_answer_by_holding(const hr_kernel *kernel, hr_game game, const char *const *players,
                               size_t player_count, const hr_equity_options *options,
                               hr_holding_answers *answers, hr_error *error);
