/* Lines that are like one that was read with care, and so would be read the same way. A kernel
 * takes those of one width that are spelled in letters. */
#pragma once

#include "rows/read/reader.h"

enum { SHORTENED_BYTES = 32 * 1024 };

typedef struct {
    hr_line_pattern line;
    row_shape shape;
    bool shortening; /* "10" becomes "T" before lines are matched */
    char shortened[SHORTENED_BYTES];
} fixed_pattern;

/* False if the line is too wide, unfinished, or not spelled in letters. */
bool learn_fixed_pattern(const line *text, const row *accepted, fixed_pattern *pattern);

/* Both match_ calls fill the batch, and return false if it ends at a line that does not fit. */
bool match_fixed_pattern(const hr_decoder *decoder, fixed_pattern *pattern, const chunk *rest,
                         batch *rows);

enum { MOST_STEPS = 512 };

/* For free-form lines that have the same text between their cards, but for the lengths of runs of
 * spaces and of digits. The cards may be of any width. */
typedef struct {
    row_shape shape;
    size_t count;
    struct {
        uint8_t kind, value;
    } steps[MOST_STEPS];
} loose_pattern;

bool learn_loose_pattern(input_kind input, const line *text, const row *accepted,
                         loose_pattern *pattern);
bool match_loose_pattern(const loose_pattern *pattern, const chunk *rest, batch *rows);

/* One or two digits, perhaps with ".0" after them, from `least` to `most`. Returns the bytes taken,
 * or 0. */
static inline size_t read_small_number(const char *text, size_t length, unsigned least,
                                       unsigned most, unsigned *value) {
    if (length == 0 || !hr_is_digit(text[0])) {
        return 0;
    }
    const bool has_two = length > 1 && hr_is_digit(text[1]);
    *value = (unsigned)(has_two ? 10 * (text[0] - '0') + text[1] - '0' : text[0] - '0');
    const size_t size = 1U + has_two;
    const bool has_point = size + 1 < length && text[size] == '.' && text[size + 1] == '0';
    return *value >= least && *value <= most ? size + (has_point ? 2 : 0) : 0;
}
