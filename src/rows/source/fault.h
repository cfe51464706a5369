/* What went wrong with an input, ready to be shown after the input itself is gone. */
#ifndef HANDRANK_ROWS_SOURCE_FAULT_H
#define HANDRANK_ROWS_SOURCE_FAULT_H

#include "lib/core/text.h"

#include <handrank/base.h>

typedef struct {
    uint64_t line; /* from 1; 0 if the fault is the whole file's */
    size_t column; /* in characters, from 1 */
    char message[sizeof((hr_error *)0)->message];
    char excerpt[448]; /* the line around the column, escaped */
    size_t mark;       /* how many characters of the excerpt come before the column */
} fault;

/* Leaves the line's number to the caller. An error without a column is put at the first. */
fault fault_in_line(const char *line, size_t length, const hr_error *error);

typedef enum {
    FAILURE_NONE,
    FAILURE_DATA,     /* the content is wrong */
    FAILURE_USAGE,    /* an option does not suit this input */
    FAILURE_SYSTEM,   /* reading, memory or threads */
    FAILURE_CANCELLED /* a listener asked to stop */
} failure_kind;

/* What ended a run early. */
typedef struct {
    failure_kind kind;
    int cause; /* an errno value, for FAILURE_SYSTEM */
    fault what;
} failure;

/* These record a failure of the whole input, and return false. */
bool fail_input(failure *why, failure_kind kind, const char *format, ...) HR_PRINTF(3);
bool fail_system(failure *why, const char *doing, int cause);

#endif
