/* Answering the lines of one chunk. */
#ifndef HANDRANK_ROWS_RUN_CHUNK_H
#define HANDRANK_ROWS_RUN_CHUNK_H

#include "rows/run/scan.h"

void answer_chunk(const scan_job *job, const scan_options *options, chunk *work);

#endif
