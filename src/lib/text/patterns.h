/* Lines that are like one that was read with care, and so would be read the same way. */
#pragma once

#include "lib/kernel/kernel.h"
#include "lib/text/lines.h"
#include "lib/text/spelling.h"

enum { HR_SHORTENED_BYTES = 32 * 1024, HR_MOST_STEPS = 512 };

/* A line that was read with care. The cards' offsets count from its start. */
typedef struct {
    const line *text;
    size_t count;
    hr_spelled_card cards[HR_MAX_ROW_CARDS];
} hr_sample_line;

/* Whole lines, of which a pattern takes at most `most_rows`. Card p of row i goes to cards[p *
 * stride + i]. */
typedef struct {
    const char *text;
    size_t length, most_rows;
    hr_card *cards;
    size_t stride;
} hr_lines_to_match;

typedef struct {
    size_t rows, bytes;
    bool goes_on; /* false if it stopped at a line that does not fit */
} hr_matched;

/* Lines of one width that are spelled in letters, which a kernel takes. */
typedef struct {
    hr_line_pattern line;
    bool shortening; /* "10" becomes "T" before lines are matched */
    char shortened[HR_SHORTENED_BYTES];
} hr_fixed_pattern;

/* False if the line is too wide, unfinished, or not spelled in letters. */
bool hr_learn_fixed_pattern(const hr_sample_line *sample, hr_fixed_pattern *pattern);
hr_matched hr_match_fixed_pattern(const hr_decoder *decoder, hr_fixed_pattern *pattern,
                                  const hr_lines_to_match *lines);

/* Free-form lines that have the same text between their cards, but for the lengths of runs of
 * spaces and of digits. The cards may be of any width. */
typedef struct {
    size_t count;
    struct {
        uint8_t kind, value;
    } steps[HR_MOST_STEPS];
} hr_loose_pattern;

bool hr_learn_loose_pattern(input_kind input, const hr_sample_line *sample,
                            hr_loose_pattern *pattern);
hr_matched hr_match_loose_pattern(const hr_loose_pattern *pattern, const hr_lines_to_match *lines);

enum {
    HR_WORTHWHILE_RUN = 16, /* matched lines that repay learning their pattern */
    HR_LONGEST_PAUSE = 255
};

/* Learning costs time, so a pattern that keeps failing is tried less and less often. */
typedef struct {
    bool is_known, has_failed;
    size_t run; /* lines that have fitted */
    unsigned pause, next_pause;
} hr_attempt;

static inline bool hr_is_due(hr_attempt *which) {
    if (which->pause > 0) {
        which->pause--;
        return false;
    }
    which->run = 0;
    return true;
}

static inline void hr_note_outcome(hr_attempt *which, bool goes_on, size_t lines) {
    which->is_known = goes_on;
    which->has_failed = !goes_on;
    which->run += lines;
    if (which->run >= HR_WORTHWHILE_RUN) {
        which->next_pause = 0;
    } else if (!goes_on) {
        which->pause = which->next_pause;
        which->next_pause = (which->next_pause * 2 + 1) & HR_LONGEST_PAUSE;
    }
}

/* Asked before each batch of a slower way, which would otherwise keep the lines for good. If so,
 * the next line is to be read with care, and the fixed pattern learnt again. */
static inline bool hr_deserves_another_try(hr_attempt *fixed) {
    return fixed->has_failed && hr_is_due(fixed);
}
