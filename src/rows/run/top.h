/* The top of an input: passes over its header or titles, then lets the job settle its format. */
#ifndef HANDRANK_ROWS_RUN_TOP_H
#define HANDRANK_ROWS_RUN_TOP_H

#include "rows/run/scan.h"

typedef struct {
    const scan_job *job;
    const scan_options *options;
    const scan_listener *listener;
    bool in_data, settled;
    uint64_t lines_skipped;
    unsigned titles;
    bool title_is_odd;
    fault likely_cause; /* if there turns out to be no data */
} top_reader;

/* Takes the skipped lines off the front of the piece. */
bool read_top(top_reader *top, piece *text, failure *why);

/* At the end of the input: fails if there were titles and nothing else. */
bool finish_top(const top_reader *top, failure *why);

#endif
