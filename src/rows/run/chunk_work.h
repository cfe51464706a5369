/* A worker's part of a scan: it answers the lines of one chunk. */
#pragma once

#include "rows/run/scan.h"

static inline size_t longest_line_of(const scan_job *job) {
    return job->is_table ? MAX_TABLE_LINE_BYTES : MAX_LINE_BYTES;
}

/* Answers `work->whole`. */
void answer_chunk(const scan_job *job, on_error policy, chunk_work *work);

void free_chunk_work(void *slot);
