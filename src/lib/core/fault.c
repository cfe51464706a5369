#include "lib/core/fault.h"

#include <stdarg.h>
#include <stdio.h>

hr_status hr_refuse(hr_fault *fault, hr_status status, size_t offset, const char *format, ...) {
    *fault = (hr_fault){.status = status, .offset = offset};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return status;
}

void hr_text_add_fault(hr_text *text, const hr_fault *fault) {
    if (fault->seat == HR_THE_BOARD) {
        hr_text_add(text, "the board: ");
    } else if (fault->seat != 0) {
        hr_text_format(text, "player %zu: ", fault->seat);
    }
    hr_text_add(text, fault->message);
}

hr_status hr_report_fault(const hr_fault *fault, const char *text, hr_error *error) {
    if (error != NULL) {
        error->status = fault->status;
        error->column = text != NULL ? hr_count_characters(text, fault->offset) + 1 : 0;
        error->player = fault->seat != HR_THE_BOARD ? fault->seat : 0;
        hr_text message = hr_text_in(error->message, sizeof error->message);
        hr_text_add_fault(&message, fault);
    }
    return fault->status;
}

hr_fault hr_fault_of_error(const hr_error *error, const char *text, size_t length) {
    hr_fault fault;
    hr_refuse(&fault, error->status,
              error->column > 0 ? hr_skip_characters(text, length, error->column - 1) : 0, "%s",
              error->message);
    fault.seat = error->player;
    return fault;
}
