#include "lib/equity/call.h"

#include "lib/equity/equity.h"

#include <inttypes.h>

static hr_status copy_options(const hr_equity_options *given, hr_equity_options *options,
                              hr_error *error) {
    return hr_take_options(given, offsetof(hr_equity_options, context) + sizeof given->context,
                           "hr_equity_options", options, sizeof *options, error);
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
    if (options->method == HR_METHOD_EXACT && hr_asks_for_sampling(options)) {
        return hr_fail(
            error, HR_ERROR_ARGUMENT,
            "an exact result cannot be combined with a number of trials or a target error");
    }
    if (options->trials > HR_MOST_TRIALS) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "the number of trials must be at most %" PRIu64,
                       HR_MOST_TRIALS);
    }
    const double target = options->target_error;
    if (target != 0 && !(target >= HR_LEAST_TARGET_ERROR && target <= 1)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "the target error must be from 0.000001 to 1");
    }
    return HR_OK;
}

hr_status hr_open_call(hr_call *call, const hr_kernel *kernel, hr_game game,
                       const hr_equity_options *options, hr_error *error) {
    call->spot = (hr_spot){0};
    hr_status status = copy_options(options, &call->options, error);
    hr_open_job(&call->options, &call->job);
    if (status == HR_OK) {
        status = check_options(&call->options, error);
    }
    return status != HR_OK ? status
                           : hr_open_spot(kernel, game, &call->options, &call->spot, error);
}

hr_status hr_close_call(hr_call *call, hr_status status) {
    hr_close_spot(&call->spot);
    hr_close_job(&call->job);
    return status;
}

hr_status hr_answer_call(hr_call *call, hr_status status, hr_equity_result *result,
                         hr_error *error) {
    if (result == NULL) {
        return hr_close_call(call, hr_fail_null(error));
    }
    if (status == HR_OK) {
        status = hr_solve(&call->spot, &call->job, result, error);
    }
    if (status != HR_OK) {
        *result = (hr_equity_result){0};
    }
    return hr_close_call(call, status);
}
