#include "lib/text/patterns.h"

enum {
    WORTHWHILE_RUN = 16, /* matched lines that repay learning their pattern */
    LONGEST_PAUSE = 255
};

static bool is_due(hr_attempt *which) {
    if (which->pause > 0) {
        which->pause--;
        return false;
    }
    which->run = 0;
    return true;
}

static void note_outcome(hr_attempt *which, bool goes_on, size_t lines) {
    which->is_known = goes_on;
    which->has_failed = !goes_on;
    which->run += lines;
    if (which->run >= WORTHWHILE_RUN) {
        which->next_pause = 0;
    } else if (!goes_on) {
        which->pause = which->next_pause;
        which->next_pause = (which->next_pause * 2 + 1) & LONGEST_PAUSE;
    }
}

void hr_open_patterns(hr_patterns *patterns) {
    patterns->fixed_attempt = patterns->loose_attempt = (hr_attempt){0};
    patterns->fixed.shortening = false;
}

void hr_forget_patterns(hr_patterns *patterns) {
    patterns->fixed_attempt.is_known = patterns->loose_attempt.is_known = false;
}

void hr_learn_patterns(hr_patterns *patterns, unsigned kinds, input_kind input,
                       const hr_sample_line *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        if (sample->cards[i].card >= HR_JOKER) { /* a pattern needs a face and a suit */
            return;
        }
    }
    if ((kinds & HR_FIXED_PATTERN) != 0 && input == INPUT_TEXT &&
        is_due(&patterns->fixed_attempt)) {
        note_outcome(&patterns->fixed_attempt, hr_learn_fixed_pattern(sample, &patterns->fixed), 0);
    }
    if ((kinds & HR_LOOSE_PATTERN) != 0 && is_due(&patterns->loose_attempt)) {
        note_outcome(&patterns->loose_attempt,
                     hr_learn_loose_pattern(input, sample, &patterns->loose), 0);
    }
}

bool hr_match_patterns(hr_patterns *patterns, const hr_decoder *decoder,
                       const hr_lines_to_match *lines, hr_matched *matched) {
    hr_attempt *fixed = &patterns->fixed_attempt;
    *matched = (hr_matched){0};
    if (fixed->is_known) {
        *matched = hr_match_fixed_pattern(decoder, &patterns->fixed, lines);
        note_outcome(fixed, matched->goes_on, matched->rows);
    }
    if (matched->rows > 0) {
        return true;
    }
    if (fixed->has_failed && is_due(fixed)) {
        return false;
    }
    if (patterns->loose_attempt.is_known) {
        *matched = hr_match_loose_pattern(&patterns->loose, lines);
        note_outcome(&patterns->loose_attempt, matched->goes_on, matched->rows);
    }
    return true;
}
