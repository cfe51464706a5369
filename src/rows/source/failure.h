/* What went wrong with an input, ready to be shown after the input itself is gone. */
#pragma once

#include "lib/core/fault.h"

typedef struct {
    hr_fault fault;
    uint64_t line;     /* from 1; 0 if the fault is the whole file's */
    size_t column;     /* in characters, from 1 */
    char excerpt[448]; /* the line around the column, escaped */
    size_t mark;       /* how many characters of the excerpt come before the column */
} located_fault;

/* Turns the fault's offset in this text, which starts on this line, into a place to show. */
void locate_fault(located_fault *what, const char *text, size_t length, uint64_t line_number);

hr_status refuse_long_line(bool is_table, hr_fault *fault);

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
    located_fault what;
} failure;

/* These record a failure, and return false. */
bool fail_no_memory(failure *why);
bool fail_cancelled(failure *why);
bool fail_input(failure *why, failure_kind kind, hr_hint hint, const char *format, ...)
    HR_PRINTF(4);
bool fail_system(failure *why, const char *doing, int cause);
bool fail_in_text(failure *why, const hr_fault *fault, const char *text, size_t length,
                  uint64_t line_number);
