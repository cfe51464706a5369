#include "lib/text/lines.h"

line hr_first_line_of(const char *text, size_t length) {
    size_t end = 0;
    while (end < length && !hr_ends_line(text[end])) {
        end++;
    }
    const bool crlf = end + 1 < length && text[end] == '\r' && text[end + 1] == '\n';
    return (line){.text = text, .length = end, .whole = end + (end < length) + crlf};
}

size_t hr_next_line_start(const char *text, size_t length, size_t from) {
    if (from == 0 || from >= length) {
        return from == 0 ? 0 : length;
    }
    return from - 1 + hr_first_line_of(text + from - 1, length - from + 1).whole;
}

size_t hr_length_of_lines(const char *text, size_t length, size_t count) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        at += hr_first_line_of(text + at, length - at).whole;
    }
    return at;
}

size_t hr_whole_lines_length(const char *text, size_t length) {
    while (length > 0 && !hr_ends_line(text[length - 1])) {
        length--;
    }
    return length;
}

uint64_t hr_count_line_ends(const char *text, size_t length) {
    enum { RUN = 224 }; /* short enough for a byte to count it, which compilers vectorise well */
    uint64_t count = length > 0 && hr_ends_line(text[length - 1]);
    for (size_t start = 0; start + 1 < length; start += RUN) {
        const size_t run = length - 1 - start < RUN ? length - 1 - start : RUN;
        const char *at = text + start;
        uint8_t in_run = 0;
        for (size_t i = 0; i < run; i++) {
            in_run += (at[i] == '\n') | ((at[i] == '\r') & (at[i + 1] != '\n'));
        }
        count += in_run;
    }
    return count;
}
