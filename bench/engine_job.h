/* Runs the row engine on a job's input, in memory. */
#pragma once

#include "job.h"
#include "rows/run/engine.h"

/* Makes room for the results, once the input has its size. */
void allocate_output(job *self);
void score_input(job *self, const row_format *format, row_writer writer);
