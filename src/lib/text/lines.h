/* Lines end in LF, CRLF or CR, in any mix, or in CR CR LF, as Python's csv module writes them on
 * Windows. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_LINE_BYTES = 64 * 1024, MAX_TABLE_LINE_BYTES = 1024 * 1024 };

typedef struct {
    const char *text;
    size_t length;   /* without its line end */
    size_t whole;    /* with it */
    uint64_t number; /* from 1, where the reader counts lines */
    uint64_t offset; /* in the input */
} line;

static inline bool hr_ends_line(char byte) {
    return (uint8_t)byte <= '\r' && (byte == '\n' || byte == '\r');
}

/* Of the line end that starts here, with `left` bytes to go. */
static inline size_t hr_line_end_length(const char *end, size_t left) {
    if (end[0] != '\r' || left < 2) {
        return 1;
    }
    return end[1] == '\n' ? 2 : left > 2 && end[1] == '\r' && end[2] == '\n' ? 3 : 1;
}

/* The line that starts this text. */
line hr_first_line_of(const char *text, size_t length);

/* The first place from `from` on where a line starts, or `length`. */
size_t hr_next_line_start(const char *text, size_t length, size_t from);

/* The length of the first `count` lines. */
size_t hr_length_of_lines(const char *text, size_t length, size_t count);

/* The length of the text's whole lines. A CR at the very end counts as a line end. */
size_t hr_whole_lines_length(const char *text, size_t length);

/* How many line ends there are. A CR at the very end counts as one. */
uint64_t hr_count_line_ends(const char *text, size_t length);

/* The same, and one more for an unfinished line. */
static inline uint64_t count_lines(const char *text, size_t length) {
    return hr_count_line_ends(text, length) + (length > 0 && !hr_ends_line(text[length - 1]));
}
