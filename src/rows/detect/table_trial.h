/* Tries a line as the start of a table, on the rows below it and with each delimiter. */
#pragma once

#include "rows/detect/sample.h"
#include "rows/detect/titles.h"

enum { MAX_TITLE_LINES = 10 };

typedef enum { NOT_A_TABLE, A_TABLE, TRIAL_FAILED } trial_result;

/* What lasts from one line above the data to the next. */
typedef struct {
    const row_format *format;
    text_sample *sample;
    read_plan *plan;
    failure *why;
    char delimiter;        /* if a flag or a "sep=" line has said */
    hr_fault unknown_name; /* from the line that was most like the header that is wanted */
    size_t likeness;
    failure broken_header; /* a line that could not be tried: too long, or with an open quote */
} table_search;

static inline bool must_be_a_table(const row_format *format) {
    return format->task == TASK_ANNOTATE || format->delimiter != 0 || needs_names(format);
}

/* On success the plan is filled in, and its `bytes_above` says where the rows start. */
trial_result try_as_header(table_search *search, const line *text, top_line kind);
trial_result try_as_first_row(table_search *search, const line *text, top_line kind);
trial_result try_as_json(table_search *search, const line *text, top_line kind);

/* Ends a trial with the report's fault, if it has one. */
trial_result conclude_trial(table_search *search, const choice_report *report, const line *text);
