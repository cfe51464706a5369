/* Telling data from the titles, headers and counts above it. */
#pragma once

#include "lib/text/lines.h"
#include "rows/read/row.h"

typedef enum {
    TOP_BLANK,
    TOP_TITLE,
    TOP_ODD_TITLE, /* a title, but if no data follows, it is reported as the error */
    TOP_AMBIGUOUS, /* ends the run */
    TOP_DATA
} top_line;

/* A line with fewer than two cards is a title, unless it looks like damaged data. For all but
 * TOP_BLANK and TOP_DATA, `fault` says why the line is not data. */
top_line classify_top_line(const row_format *format, const line *text, hr_fault *fault);
