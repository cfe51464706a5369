/* The top of a text: its titles and header, and from them and the first rows, how to read it. */
#pragma once

#include "rows/read/table.h"

enum { MAX_TITLE_LINES = 10 };

typedef struct {
    row_format format; /* with the game and the hands that an annotation's columns decide */
    bool is_table;
    table table;
    unsigned titles;              /* lines that were skipped, and are not the table's header */
    uint64_t comments_with_cards; /* among the lines above the data */
    buffer header;                /* the table's, with its line end */
    buffer preamble;              /* a byte order mark and Excel's "sep=" line, if there are any */
} text_layout;

/* Takes all above the data off the input. Close the layout whatever the result. */
bool read_top(source *input, const row_format *format, text_layout *layout, failure *why);
void close_layout(text_layout *layout);

static inline const table *table_of(const text_layout *layout) {
    return layout->is_table ? &layout->table : NULL;
}

/* For text that has no titles and is no table. */
bool skip_lines(source *input, uint64_t count, failure *why);
