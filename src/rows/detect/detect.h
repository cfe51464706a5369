/* Detection: from the flags and a sample of a text to the plan for reading it. */
#pragma once

#include "rows/detect/sample.h"

/* Plans the input, and takes all above its rows off it. Close the plan whatever the result. */
bool plan_input(source *input, const row_format *format, read_plan *plan, failure *why);

/* For text that has no titles and is no table. */
bool skip_lines(source *input, uint64_t count, failure *why);
