/* A worker's part of a scan: it answers the lines of one chunk. */
#pragma once

#include "rows/run/scan.h"

static inline bool is_table(const scan_job *job) {
    return job->plan != NULL && job->plan->is_table && job->row_bytes == 0;
}

/* If quotes may span lines; otherwise 0. */
static inline char delimiter_of(const scan_job *job) {
    return is_table(job) ? job->plan->delimiter : 0;
}

static inline size_t longest_line_of(const scan_job *job) {
    return is_table(job) ? MAX_TABLE_LINE_BYTES : MAX_LINE_BYTES;
}

/* Answers `work->whole`. */
void answer_chunk(const scan_job *job, on_error policy, chunk_work *work);

void free_chunk_work(void *slot);
