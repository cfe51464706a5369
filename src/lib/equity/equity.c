/* The equity calls whose players are given as text. */
#include "lib/equity/equity.h"

#include "lib/equity/call.h"
#include "lib/equity/exact/exact.h"
#include "lib/equity/outs.h"

hr_status hr_equity_with(const hr_kernel *kernel, hr_game game, const char *const *players,
                         size_t player_count, const hr_equity_options *options, hr_extras extras,
                         hr_equity_result *result, hr_error *error) {
    hr_call call;
    hr_status status = hr_open_call(&call, kernel, game, options, error);
    call.spot.categories = extras.categories;
    call.spot.outs = extras.outs;
    if (status == HR_OK) {
        status = hr_read_players(&call.spot, players, player_count, error);
    }
    if (status == HR_OK && extras.outs != NULL) {
        return hr_close_call(&call, hr_solve_with_outs(&call.spot, &call.job, result, error));
    }
    return hr_answer_call(&call, status, result, error);
}

hr_status hr_equity_grid_with(const hr_kernel *kernel, hr_game game, const char *range,
                              const hr_equity_options *options, double *equities, hr_error *error) {
    hr_status status = equities != NULL ? hr_check_range_game(game, error) : hr_fail_null(error);
    if (status != HR_OK) {
        return status;
    }
    const char *const players[] = {"random", range != NULL ? range : "random"};
    hr_call call;
    status = hr_open_call(&call, kernel, game, options, error);
    if (status == HR_OK) {
        status = hr_read_players(&call.spot, players, 2, error);
    }
    if (status == HR_OK && hr_asks_for_sampling(&call.options)) {
        status = hr_fail(error, HR_ERROR_ARGUMENT,
                         "the grid of starting hands is always exact, and cannot be sampled");
    }
    if (status == HR_OK) {
        status = hr_enumerate_grid(&call.spot, &call.job, range == NULL, equities, error);
    }
    return hr_close_call(&call, status);
}

hr_status hr_equity(hr_game game, const char *const *players, size_t player_count,
                    const hr_equity_options *options, hr_equity_result *result, hr_error *error) {
    return hr_equity_with(hr_fastest_kernel(), game, players, player_count, options, (hr_extras){0},
                          result, error);
}

hr_status hr_equity_matrix(hr_game game, const hr_equity_options *options, double *equities,
                           hr_error *error) {
    return hr_equity_grid_with(hr_fastest_kernel(), game, NULL, options, equities, error);
}
