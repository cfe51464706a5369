/* The start of a text, from which it is planned. Detection reads no further than it must, so that a
 * co-process gets its answers; and how the text arrives changes nothing. */
#pragma once

#include "rows/detect/roles.h"
#include "rows/source/source.h"

enum { SAMPLE_ROWS = 1000, SAMPLE_BYTES = 64 << 20 };

typedef struct {
    const char *text;
    size_t length;
    uint64_t lines_above;
    bool is_complete;  /* no more will come */
    bool ran_out;      /* more text was needed, so detection must run again */
    size_t open_quote; /* in the line last asked for, or NOWHERE */
} text_sample;

/* Calls `study` on ever longer samples from the input's position, until one does not run out.
 * Takes nothing off the input. */
bool study_sample(source *input, bool (*study)(text_sample *sample, void *context, failure *why),
                  void *context, failure *why);

/* The line at this offset, which with a delimiter goes on within quotes. It has no bytes at the
 * end, or if a quote stays open. */
line sample_line(text_sample *sample, size_t at, char delimiter);

static inline size_t end_of(const line *text) {
    return (size_t)text->offset + text->whole;
}

static inline uint64_t number_of(const text_sample *sample, const line *text) {
    return sample->lines_above + hr_count_line_ends(sample->text, (size_t)text->offset) + 1;
}

/* Goes through the first rows from an offset on. */
typedef struct {
    text_sample *sample;
    const read_plan *plan;
    size_t at, count;
} row_cursor;

/* Leaves out the lines that are passed over. False after SAMPLE_ROWS. */
bool next_row(row_cursor *rows, line *text);

/* Its context is a row_cursor at the first row. */
tally_function tally_rows;
