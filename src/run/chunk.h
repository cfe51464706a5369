/* Answering the lines of one chunk. */
#ifndef HANDRANK_RUN_CHUNK_H
#define HANDRANK_RUN_CHUNK_H

#include "run/scan.h"

void answer_chunk(const scan_job *job, const scan_options *options, chunk *work);

#endif
