/* The top of a text: its titles, its header, and blank lines among them. */
#pragma once

#include "rows/read/format.h"
#include "rows/source/source.h"

enum { MAX_TITLE_LINES = 10 };

/* Takes all above the data off the input, and counts the titles that it detected. */
bool skip_top(source *input, const row_format *format, unsigned *titles, failure *why);
