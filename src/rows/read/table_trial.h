/* Tries a line as the start of a table, on the rows below it and with each delimiter. */
#pragma once

#include "rows/read/titles.h"
#include "rows/read/top.h"

typedef enum { NOT_A_TABLE, A_TABLE, TRIAL_FAILED } trial_result;

/* What lasts from one line of the top to the next. */
typedef struct {
    source *input;
    const row_format *format;
    char delimiter; /* if a flag or a "sep=" line has said */
    text_layout *layout;
    failure *why;
    hr_fault unknown_name; /* from the line that was most like the header that is wanted */
    size_t likeness;
    failure broken_header; /* a line that could not be tried: too long, or with an open quote */
} table_search;

/* Each looks at the input's next line. On success the layout is filled in, and the input is at the
 * first row. */
trial_result try_as_header(table_search *search, top_line kind);
trial_result try_as_first_row(table_search *search, top_line kind);
trial_result try_as_json(table_search *search);
