/* Learning the fixed-width pattern of a line, so that a kernel can decode the lines like it. */
#ifndef HANDRANK_ROWS_READ_PATTERN_H
#define HANDRANK_ROWS_READ_PATTERN_H

#include "rows/read/row.h"
#include "rows/source/lines.h"

typedef struct {
    hr_line_pattern line;
    row_shape shape;
    bool has_tens;      /* the line wrote a ten as "10"; the pattern has "T" there */
    bool may_have_tens; /* text may be matched after its tens are shortened */
} row_pattern;

/* The pattern comes from the tokenizer's own reading of the line, so any line that fits it would
 * be read the same way. False if the line is invalid, too wide, unfinished, or not spelled in
 * letters. */
bool learn_pattern(const row_format *format, const line *text, row_pattern *pattern);

#endif
