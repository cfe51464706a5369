/* Checking the whole way from bytes of text to bytes of output. */
#pragma once

#include "check/self/self_check.h"

typedef struct {
    uint64_t lines;
    uint64_t mismatches; /* runs of lines whose output was not the reference's */
    const char *kernel;  /* this and `line` tell of the first */
    char line[HR_MAX_PATTERN_WIDTH];
} text_result;

/* Writes seeded deals in several spellings, and runs each through the code of `compare`, or of
 * `rank` in a hi-lo game, on every kernel. Returns 0 or an errno value. */
int check_text_path(hr_scoring scoring, uint64_t lines, const check_options *options,
                    text_result *result);
