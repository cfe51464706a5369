/* A scan in progress. Taking and committing can run at the same time, so each has its own fields.
 */
#ifndef HANDRANK_ROWS_RUN_SCAN_STATE_H
#define HANDRANK_ROWS_RUN_SCAN_STATE_H

#include "rows/run/pipeline.h"
#include "rows/run/top.h"

#include <stdatomic.h>

typedef struct {
    source *input;
    const scan_job *job;
    const scan_options *options;
    const scan_listener *listener;
    uint64_t shard_from, shard_to; /* the lines that start in this range are ours */

    /* The taking side. */
    cutter cutter;
    top_reader top;
    uint64_t lines_cut; /* how many came before the next chunk, where that is known */
    bool lines_are_cut; /* false after a jump to the shard, until they are counted */
    uint64_t released;
    failure take_failure;

    /* The committing side. */
    uint64_t lines_before; /* the first chunk */
    bool any_committed, lines_before_known;
    uint64_t first_offset, lines_done, invalid;
    _Atomic uint64_t committed_offset;
    failure commit_failure;
} scan;

/* The pipeline's first and last steps; the context is a scan, and the slot a chunk. */
take_result take_chunk(void *context, void *slot, bool may_wait);
bool commit_chunk(void *context, void *slot);

/* How many lines or records start before this offset of a file. */
bool count_units_before(const scan *s, uint64_t offset, uint64_t *count, failure *why);

#endif
