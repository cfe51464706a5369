/* What --dry-run shows: a plan, and what its first rows add to it. */
#pragma once

#include "rows/detect/detect.h"

/* Start from zeros, and close it. It is too large for the stack. */
typedef struct {
    read_plan plan;
    row_shape shape; /* of the first valid row; zeros if there is none */
    buffer ignored;  /* the columns that hold cards and were not chosen */
    buffer facts;    /* pairs of a name and a value, each of which ends in a NUL */
} survey;

/* Reads no more than the first rows. */
bool survey_input(source *input, const row_format *format, survey *found, failure *why);

/* Adds the facts on the columns, the game and the sizes. */
void list_column_facts(survey *found);

static inline void close_survey(survey *found) {
    close_plan(&found->plan);
    buffer_free(&found->ignored);
    buffer_free(&found->facts);
}
