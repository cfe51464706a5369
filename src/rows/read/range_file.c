#include "rows/read/range_file.h"

#include "rows/source/source.h"

#include <string.h>

enum { MOST_BYTES = 128 << 20, BYTES_AT_ONCE = 256 << 10 };

static bool read_all(source *input, buffer *text, failure *why) {
    for (size_t length = 1; length > 0; source_skip(input, length)) {
        const char *bytes = source_peek(input, BYTES_AT_ONCE, &length, why);
        if (bytes == NULL) {
            return false;
        }
        buffer_add_bytes(text, bytes, length);
        if (text->failed) {
            return fail_no_memory(why);
        }
        if (text->length > MOST_BYTES) {
            return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                              "a range file may be at most 128 MiB");
        }
        /* A NUL would end the text early. */
        const char *nul = memchr(bytes, '\0', length);
        if (nul != NULL) {
            hr_fault fault;
            hr_refuse(&fault, HR_ERROR_SYNTAX, text->length - length + (size_t)(nul - bytes),
                      "a range is text, but this file has a NUL byte; save it as UTF-8");
            return fail_in_text(why, &fault, text->bytes, text->length, 1);
        }
    }
    return true;
}

bool read_range_file(const char *path, buffer *text, failure *why) {
    source input;
    const bool is_read = source_open(&input, path, SOURCE_READ, why) && read_all(&input, text, why);
    source_close(&input);
    if (!is_read) {
        return false;
    }
    while (text->length > 0 && hr_ends_line(text->bytes[text->length - 1])) {
        text->length--;
    }
    buffer_add_bytes(text, "", 1);
    text->length--;
    return !text->failed || fail_no_memory(why);
}
