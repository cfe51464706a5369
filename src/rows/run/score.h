/* The work of `compare` and `rank`: an input of text or .npy, to results in any format. */
#ifndef HANDRANK_ROWS_RUN_SCORE_H
#define HANDRANK_ROWS_RUN_SCORE_H

#include "rows/run/scan.h"
#include "rows/write/results.h"

/* A game and a number of hands are enough; zeros are the defaults for the rest. Two hands need a
 * game that is not hi-lo. */
typedef struct {
    row_format rows;
    result_style style;
    scan_options scan;
    const hr_kernel *kernel; /* NULL for the fastest */
    bool count_outcomes;
} score_options;

enum { OUTCOMES = HR_CATEGORY_COUNT };

typedef struct {
    uint64_t scored;
    uint64_t invalid;            /* marked or skipped */
    uint64_t shared;             /* scored pairs with a card in both hands */
    uint64_t scored_in_bulk;     /* those that took the fast path */
    uint64_t outcomes[OUTCOMES]; /* by hr_verdict or hr_category, if counted */
} score_totals;

/* Sends the results to the listener, without a CSV header, and adds to the totals. */
bool score_source(source *input, const score_options *options, const scan_listener *listener,
                  score_totals *totals, failure *why);

#endif
