#include "rows/source/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_BEFORE = 60, SHOWN_IN_ALL = 72 }; /* characters; each escapes to at most 6 bytes */

static size_t skip_characters(const char *line, size_t length, size_t characters) {
    size_t at = 0;
    uint32_t code_point = 0;
    for (; at < length && characters > 0; characters--) {
        at += hr_utf8_decode(line + at, length - at, &code_point);
    }
    return at;
}

fault fault_in_line(const char *line, size_t length, const hr_error *error) {
    fault what = {.column = error->column > 0 ? error->column : 1};
    memcpy(what.message, error->message, strlen(error->message) + 1);

    const size_t hidden = what.column - 1 > SHOWN_BEFORE ? what.column - 1 - SHOWN_BEFORE / 2 : 0;
    const size_t before = what.column - 1 - hidden;
    const size_t start = skip_characters(line, length, hidden);
    const size_t mark = start + skip_characters(line + start, length - start, before);

    hr_text excerpt = hr_text_in(what.excerpt, sizeof what.excerpt);
    hr_text_add(&excerpt, hidden > 0 ? "..." : "");
    hr_text_add_escaped(&excerpt, line + start, mark - start, before);
    what.mark = hr_count_characters(what.excerpt, excerpt.length);
    hr_text_add_escaped(&excerpt, line + mark, length - mark, SHOWN_IN_ALL - before);
    return what;
}

bool fail_input(failure *why, failure_kind kind, const char *format, ...) {
    *why = (failure){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why->what.message, sizeof why->what.message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_system(failure *why, const char *doing, int cause) {
    fail_input(why, FAILURE_SYSTEM, "%s: %s", doing, strerror(cause));
    why->cause = cause;
    return false;
}
