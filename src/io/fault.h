/* A bad line, ready to be shown after the input itself is gone. */
#ifndef HANDRANK_IO_FAULT_H
#define HANDRANK_IO_FAULT_H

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

#endif
