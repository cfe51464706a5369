/* Filling in an hr_error. Each call takes NULL for the error and returns the status. */
#pragma once

#include "lib/core/text.h"

#include <handrank/base.h>

hr_status hr_fail(hr_error *error, hr_status status, const char *format, ...) HR_PRINTF(3);

/* The same with a column, counted from 1. */
hr_status hr_fail_at(hr_error *error, hr_status status, size_t column, const char *format, ...)
    HR_PRINTF(4);

hr_status hr_fail_null(hr_error *error);
hr_status hr_fail_game(hr_error *error, hr_game game);
