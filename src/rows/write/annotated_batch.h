/* The fast path of annotated.h. */
#pragma once

#include "rows/write/annotated.h"

enum { COPY_STEP = 16 }; /* text is copied in whole steps, so its buffer needs one to spare */

void write_batch_rows(const annotator *self, const scored_rows *part, buffer *out);

/* Appends the rest of a row. The last line gets a line end if it has none, so that outputs can be
 * joined. */
static inline void close_row(const annotator *self, const char *rest, size_t length, buffer *out) {
    buffer_add_bytes(out, rest, length);
    buffer_add(out, hr_whole_lines_length(rest, length) > 0 ? "" : self->line_end);
}
