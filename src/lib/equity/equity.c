/* Checks the options, and picks the method. */
#include "lib/equity/equity.h"

#include "lib/core/error.h"
#include "lib/equity/methods.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_COST_TO_GO_EXACT 1.2e9

typedef struct {
    hr_equity_options options;
    hr_job job;
    hr_spot spot;
} call;

static hr_status copy_options(const hr_equity_options *given, hr_equity_options *options,
                              hr_error *error) {
    return hr_take_options(given, offsetof(hr_equity_options, context) + sizeof given->context,
                           "hr_equity_options", options, sizeof *options, error);
}

static bool asks_for_sampling(const hr_equity_options *options) {
    return options->method == HR_METHOD_SAMPLED || options->trials != 0 ||
           options->target_error != 0;
}

static hr_status check_options(const hr_equity_options *options, hr_error *error) {
    if ((options->board == NULL && options->board_count > 0) ||
        (options->dead == NULL && options->dead_count > 0)) {
        return hr_fail_null(error);
    }
    if ((unsigned)options->method > HR_METHOD_SAMPLED) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "there is no method number %d",
                       (int)options->method);
    }
    if (options->method == HR_METHOD_EXACT && asks_for_sampling(options)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "an exact answer takes no trials or target error");
    }
    if (options->trials > HR_MOST_TRIALS) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "more than %" PRIu64 " trials", HR_MOST_TRIALS);
    }
    const double target = options->target_error;
    if (target != 0 && !(target >= HR_LEAST_TARGET_ERROR && target <= 1)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "a target error is from 0.000001 to 1");
    }
    return HR_OK;
}

static hr_status set_up(call *c, const hr_kernel *kernel, hr_game game, const char *const *players,
                        size_t player_count, const hr_equity_options *options, hr_error *error) {
    hr_status status = copy_options(options, &c->options, error);
    hr_open_job(&c->options, &c->job);
    if (status == HR_OK) {
        status = check_options(&c->options, error);
    }
    if (status == HR_OK) {
        status = hr_open_spot(kernel, game, &c->options, &c->spot, error);
    }
    return status != HR_OK ? status : hr_read_players(&c->spot, players, player_count, error);
}

static hr_status end_call(call *c, hr_status status) {
    hr_close_job(&c->job);
    free(c);
    return status;
}

static hr_status solve(call *c, hr_equity_result *result, hr_error *error) {
    const bool has_ranges = c->spot.rules->takes_ranges;
    bool samples = asks_for_sampling(&c->options);
    if (!samples && c->options.method == HR_METHOD_AUTO) {
        double cost = has_ranges ? 0 : hr_hands_cost(&c->spot);
        const hr_status status = has_ranges ? hr_ranges_cost(&c->spot, &cost, error) : HR_OK;
        if (status != HR_OK) {
            return status;
        }
        samples = cost > MOST_COST_TO_GO_EXACT;
    }
    if (samples) {
        return hr_sample(&c->spot, &c->job, result, error);
    }
    return has_ranges ? hr_enumerate_ranges(&c->spot, &c->job, result, error)
                      : hr_enumerate_hands(&c->spot, &c->job, result, error);
}

hr_status hr_equity_with(const hr_kernel *kernel, hr_game game, const char *const *players,
                         size_t player_count, const hr_equity_options *options,
                         hr_equity_result *result, hr_error *error) {
    if (result == NULL) {
        return hr_fail_null(error);
    }
    call *c = malloc(sizeof *c);
    hr_status status = c != NULL ? set_up(c, kernel, game, players, player_count, options, error)
                                 : hr_fail_memory(error);
    if (c != NULL) {
        status = end_call(c, status != HR_OK ? status : solve(c, result, error));
    }
    if (status != HR_OK) {
        *result = (hr_equity_result){0};
    }
    return status;
}

hr_status hr_equity_grid_with(const hr_kernel *kernel, hr_game game, const char *range,
                              const hr_equity_options *options, double *equities, hr_error *error) {
    hr_status status = equities != NULL ? hr_check_range_game(game, error) : hr_fail_null(error);
    if (status != HR_OK) {
        return status;
    }
    call *c = malloc(sizeof *c);
    if (c == NULL) {
        return hr_fail_memory(error);
    }
    const char *const players[] = {"random", range != NULL ? range : "random"};
    status = set_up(c, kernel, game, players, 2, options, error);
    if (status == HR_OK && asks_for_sampling(&c->options)) {
        status = hr_fail(error, HR_ERROR_ARGUMENT, "the grid of starting hands is always exact");
    }
    if (status == HR_OK) {
        status = hr_enumerate_grid(&c->spot, &c->job, range == NULL, equities, error);
    }
    return end_call(c, status);
}

hr_status hr_equity(hr_game game, const char *const *players, size_t player_count,
                    const hr_equity_options *options, hr_equity_result *result, hr_error *error) {
    return hr_equity_with(hr_fastest_kernel(), game, players, player_count, options, result, error);
}

hr_status hr_equity_matrix(hr_game game, const hr_equity_options *options, double *equities,
                           hr_error *error) {
    return hr_equity_grid_with(hr_fastest_kernel(), game, NULL, options, equities, error);
}
