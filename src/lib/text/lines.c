#include "lib/text/lines.h"

line hr_first_line_of(const char *text, size_t length) {
    size_t end = 0;
    while (end < length && !hr_ends_line(text[end])) {
        end++;
    }
    const size_t whole = end < length ? end + hr_line_end_length(text + end, length - end) : end;
    return (line){.text = text, .length = end, .whole = whole};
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

/* A line end is counted at its last byte. Bytes hold the counts, which compilers vectorise well. */
uint64_t hr_count_line_ends(const char *text, size_t length) {
    enum { RUN = 240 };
    uint64_t count = 0;
    size_t start = 0;
    for (; start + RUN + 2 <= length; start += RUN) {
        const char *at = text + start;
        uint8_t feeds = 0;
        uint8_t returns = 0;
        for (size_t i = 0; i < RUN; i++) {
            feeds += at[i] == '\n';
            returns |= (at[i] == '\r') & (at[i + 1] != '\n');
        }
        count += feeds;
        if (returns != 0) {
            returns = 0;
            for (size_t i = 0; i < RUN; i++) {
                returns += (at[i] == '\r') & (at[i + 1] != '\n') &
                           ((at[i + 1] != '\r') | (at[i + 2] != '\n'));
            }
            count += returns;
        }
    }
    for (; start < length; start++) {
        count += hr_ends_line(text[start]) && hr_line_end_length(text + start, length - start) == 1;
    }
    return count;
}
