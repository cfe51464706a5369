/* What scoring text and scoring arrays share: a batch of rows, from cards to output. */
#ifndef HANDRANK_ROWS_RUN_BATCH_H
#define HANDRANK_ROWS_RUN_BATCH_H

#include "rows/run/score.h"

enum { BATCH_ROWS = 512 }; /* small enough for the first-level cache */

typedef struct {
    const score_options *options; /* with its kernel chosen */
    score_totals *totals;
} scorer;

/* Must start a chunk's state. */
typedef struct {
    score_totals totals;
    _Alignas(64) hr_card cards[HR_MAX_ROW_CARDS][BATCH_ROWS];
    rank_spellings spellings;
} batch;

hr_columns batch_columns(batch *rows);

/* Where a ranker should prefetch once `used` bytes are decoded: past what the decoder asked for. */
static inline const char *upcoming_input(const char *bytes, size_t length, size_t used) {
    const size_t skipped = used + HR_PREFETCH_DISTANCE;
    return skipped + (size_t)BATCH_ROWS * HR_UPCOMING_BYTES <= length ? bytes + skipped : NULL;
}

/* Scores the first `count` rows of these columns into the chunk's output, up to the first that is
 * invalid. Returns how many it scored. */
size_t score_batch(const score_options *options, row_shape shape, const hr_columns *cards,
                   size_t count, chunk *work, uint64_t first_line);

/* A scan_job's `mark` and `collect`, for a context that starts with a scorer. */
void mark_row(void *context, chunk *work, uint64_t line_number);
void collect_totals(void *context, chunk *work);

bool score_text(source *input, scorer base, const scan_listener *listener, failure *why);
bool score_array(source *input, scorer base, const scan_listener *listener, failure *why);

#endif
