#include "rows/source/failure.h"

#include "lib/text/lines.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_BEFORE = 60, SHOWN_IN_ALL = 72 }; /* characters; each escapes to at most 6 bytes */

void locate_fault(located_fault *what, const char *text, size_t length, uint64_t line_number) {
    const size_t offset = what->fault.offset;
    const size_t line_start = hr_whole_lines_length(text, offset);
    const line shown = hr_first_line_of(text + line_start, length - line_start);
    const size_t mark = offset - line_start;
    const size_t characters = hr_count_characters(shown.text, mark);
    what->line = line_number + hr_count_line_ends(text, line_start);
    what->column = characters + 1;

    const size_t before = characters > SHOWN_BEFORE ? SHOWN_BEFORE / 2 : characters;
    const size_t start = hr_skip_characters(shown.text, mark, characters - before);
    hr_text excerpt = hr_text_in(what->excerpt, sizeof what->excerpt);
    hr_text_add(&excerpt, start > 0 ? "..." : "");
    hr_text_add_escaped(&excerpt, shown.text + start, mark - start, before);
    what->mark = hr_count_characters(what->excerpt, excerpt.length);
    hr_text_add_escaped(&excerpt, shown.text + mark, shown.length - mark, SHOWN_IN_ALL - before);
}

bool fail_input(failure *why, failure_kind kind, hr_hint hint, const char *format, ...) {
    *why = (failure){.kind = kind, .what.fault = {.status = HR_ERROR_SYNTAX, .hint = hint}};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why->what.fault.message, sizeof why->what.fault.message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_system(failure *why, const char *doing, int cause) {
    fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE, "%s: %s", doing, strerror(cause));
    why->cause = cause;
    return false;
}

bool fail_in_text(failure *why, const hr_fault *fault, const char *text, size_t length,
                  uint64_t line_number) {
    *why = (failure){.kind = FAILURE_DATA, .what.fault = *fault};
    locate_fault(&why->what, text, length, line_number);
    return false;
}

bool fail_no_memory(failure *why) {
    return fail_system(why, "cannot continue", ENOMEM);
}

bool fail_cancelled(failure *why) {
    return fail_input(why, FAILURE_CANCELLED, HR_HINT_NONE, "cancelled");
}

hr_status refuse_long_line(bool is_table, hr_fault *fault) {
    return hr_refuse(fault, HR_ERROR_SYNTAX, 0, "the line is longer than %s",
                     is_table ? "1 MiB" : "64 KiB");
}
