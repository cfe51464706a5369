#include "lib/text/lines.h"

#include <string.h>

typedef uint8_t byte_vector __attribute__((vector_size(16)));
enum { LANES = sizeof(byte_vector), MOST_ROUNDS = 240 };

static inline byte_vector where(const char *text, uint8_t byte) {
    byte_vector bytes;
    memcpy(&bytes, text, sizeof bytes);
    return (byte_vector)(bytes == byte);
}

static inline bool has_line_end(const char *text) {
    const byte_vector found = where(text, '\n') | where(text, '\r');
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

line hr_first_line_of(const char *text, size_t length) {
    size_t end = 0;
    while (length - end >= LANES && !has_line_end(text + end)) {
        end += LANES;
    }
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

static inline uint64_t sum_of(byte_vector counts) {
    uint64_t sum = 0;
    for (size_t i = 0; i < LANES; i++) {
        sum += counts[i];
    }
    return sum;
}

/* A line end is counted at its last byte. Most text has no CR but before an LF, and needs one pass.
 */
static uint64_t count_in_run(const char *text, size_t length) {
    byte_vector ends = {0};
    byte_vector others = {0};
    _Pragma("GCC unroll 4") for (const char *at = text; at < text + length; at += LANES) {
        ends -= where(at + 1, '\n');
        others |= where(at, '\r') & ~where(at + 1, '\n');
    }
    /* Feeds were counted a byte late, which saves a comparison. */
    const uint64_t feeds = sum_of(ends) + (text[0] == '\n') - (text[length] == '\n');
    if (sum_of(others) == 0) {
        return feeds;
    }
    ends = (byte_vector){0};
    for (const char *at = text; at < text + length; at += LANES) {
        ends -=
            where(at, '\r') & ~where(at + 1, '\n') & ~(where(at + 1, '\r') & where(at + 2, '\n'));
    }
    return feeds + sum_of(ends);
}

uint64_t hr_count_line_ends(const char *text, size_t length) {
    uint64_t count = 0;
    size_t at = 0;
    for (size_t run = 0; length - at >= LANES + 2; at += run) {
        const size_t rounds = (length - at - 2) / LANES;
        run = (rounds < MOST_ROUNDS ? rounds : MOST_ROUNDS) * LANES;
        count += count_in_run(text + at, run);
    }
    for (; at < length; at++) {
        count += hr_ends_line(text[at]) && hr_line_end_length(text + at, length - at) == 1;
    }
    return count;
}
