/* A writer turns scored rows into output. */
#pragma once

#include "rows/read/reader.h"
#include "rows/write/record.h"

#include <handrank/describe.h>

enum { MAX_HANDS = 23 }; /* two cards each, and a board */

/* By seat and row. */
typedef struct {
    _Alignas(64) hr_rank high[MAX_HANDS][BATCH_ROWS];
    _Alignas(64) hr_rank low[MAX_HANDS][BATCH_ROWS]; /* in hi-lo games */
    _Alignas(64) uint8_t verdicts[BATCH_ROWS];       /* of two hands */
    uint8_t is_bad[BATCH_ROWS];
} batch_scores;

/* The valid rows of a batch from `from` up to `to`. */
typedef struct {
    hr_game game;
    const batch *rows;
    const batch_scores *scores;
    uint64_t first_line; /* of the batch's row 0 */
    size_t from, to;
} scored_rows;

/* Its calls come in parallel. */
typedef struct {
    void *context;
    bool numbered; /* needs true line numbers */
    void (*write)(void *context, const scored_rows *part, buffer *out);
    /* Appends what stands for a bad row. */
    void (*mark)(void *context, const line *text, const hr_fault *fault, buffer *out);
} row_writer;
