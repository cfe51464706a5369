/* Filling in an hr_error. Each call takes NULL for the error and returns the status. */
#pragma once

#include "lib/core/text.h"

#include <handrank/base.h>

hr_status hr_fail(hr_error *error, hr_status status, const char *format, ...) HR_PRINTF(3);

/* The same with a column, counted from 1. */
hr_status hr_fail_at(hr_error *error, hr_status status, size_t column, const char *format, ...)
    HR_PRINTF(4);

hr_status hr_fail_null(hr_error *error);
hr_status hr_fail_memory(hr_error *error);
hr_status hr_fail_game(hr_error *error, hr_game game);

/* Copies options that start with their size, as a caller of any release may give them: NULL,
 * shorter down to `least_size`, or longer if the rest is zero. `type` names the struct. */
hr_status hr_take_options(const void *given, size_t least_size, const char *type, void *options,
                          size_t size, hr_error *error);

/* Notes the seat, counted from 0, that a failure is about. */
static inline hr_status hr_mark_player(hr_error *error, unsigned seat, hr_status status) {
    if (error != NULL && status != HR_OK) {
        error->player = seat + 1;
    }
    return status;
}
