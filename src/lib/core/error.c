#include "lib/core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(HR_FORMAT_STYLE, 4, 0))) static void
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
    return hr_fail(error, HR_ERROR_ARGUMENT, "a required pointer is NULL");
}

hr_status hr_fail_memory(hr_error *error) {
    return hr_fail(error, HR_ERROR_RESOURCES, "out of memory");
}

hr_status hr_fail_game(hr_error *error, hr_game game) {
    return hr_fail(error, HR_ERROR_ARGUMENT, "there is no game number %d", (int)game);
}

hr_status hr_take_options(const void *given, size_t least_size, const char *type, void *options,
                          size_t size, hr_error *error) {
    memset(options, 0, size);
    if (given == NULL) {
        return HR_OK;
    }
    const size_t given_size = *(const size_t *)given;
    if (given_size < least_size) {
        return hr_fail(error, HR_ERROR_ARGUMENT,
                       "the options' `size` field must be set to sizeof(%s)", type);
    }
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i] != 0) {
            return hr_fail(
                error, HR_ERROR_ARGUMENT,
                "the options set a field that this version of the library does not have");
        }
    }
    memcpy(options, given, given_size < size ? given_size : size);
    return HR_OK;
}
