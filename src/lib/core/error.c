#include "lib/core/error.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 4, 0))) static void
fill(hr_error *error, hr_status status, size_t column, const char *format, va_list arguments) {
    if (error != NULL) {
        error->status = status;
        error->column = column;
        error->player = 0;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    }
}

hr_status hr_fail(hr_error *error, hr_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, status, 0, format, arguments);
    va_end(arguments);
    return status;
}

hr_status hr_fail_at(hr_error *error, hr_status status, size_t column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, status, column, format, arguments);
    va_end(arguments);
    return status;
}

hr_status hr_fail_null(hr_error *error) {
    return hr_fail(error, HR_ERROR_ARGUMENT, "a pointer that is needed is NULL");
}

hr_status hr_fail_game(hr_error *error, hr_game game) {
    return hr_fail(error, HR_ERROR_ARGUMENT, "there is no game number %d", (int)game);
}
