/* Fast paths for lines with the same layout as one that the slow path has parsed. */
#pragma once

#include "lib/kernel/kernel.h"
#include "lib/text/lines.h"
#include "lib/text/spelling.h"

enum { HR_SHORTENED_BYTES = 32 * 1024, HR_MOST_STEPS = 512 };

/* A line that the slow path has read. The cards' offsets count from its start. */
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
    char *spare; /* room for the lines with their tens shortened */
    size_t spare_bytes;
} hr_lines_to_match;

typedef struct {
    size_t rows, bytes;
    bool goes_on; /* false if it stopped at a line that does not fit */
} hr_matched;

/* Lines of one width that are spelled in letters, which a kernel takes. */
typedef struct {
    hr_line_pattern line;
    bool shortening; /* "10" becomes "T" before lines are matched */
} hr_fixed_pattern;

/* False if the line is too wide, unfinished, or not spelled in letters. */
bool hr_learn_fixed_pattern(const hr_sample_line *sample, hr_fixed_pattern *pattern);
hr_matched hr_match_fixed_pattern(const hr_decoder *decoder, const hr_fixed_pattern *pattern,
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

/* Learning costs time, so a pattern that keeps failing is tried less and less often. */
typedef struct {
    bool is_known, has_failed;
    size_t run; /* lines that have fitted */
    unsigned pause, next_pause;
} hr_attempt;

/* Both patterns, and when to try which. Start from zeros, or with hr_open_patterns. */
typedef struct {
    hr_attempt fixed_attempt, loose_attempt;
    hr_loose_pattern loose;
    hr_fixed_pattern fixed;
} hr_patterns;

void hr_open_patterns(hr_patterns *patterns);

/* Until they are learnt again, no line fits. */
void hr_forget_patterns(hr_patterns *patterns);

enum { HR_FIXED_PATTERN = 1, HR_LOOSE_PATTERN = 2 };

/* Learns those among `kinds` that are due. */
void hr_learn_patterns(hr_patterns *patterns, unsigned kinds, input_kind input,
                       const hr_sample_line *sample);

/* Takes lines by the fixed pattern, or else by the loose one. False if no other way should take
 * them either: the next is for the slow path, so that the fixed pattern gets another try. */
bool hr_match_patterns(hr_patterns *patterns, const hr_decoder *decoder,
                       const hr_lines_to_match *lines, hr_matched *matched);
