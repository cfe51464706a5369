/* Messages on standard error, and the exit statuses. */
#pragma once

#include "cli/support/hints.h"
#include "rows/source/failure.h"

#include <stdnoreturn.h>

enum { STATUS_DONE = 0, STATUS_BAD_DATA = 1, STATUS_USAGE = 2, STATUS_IO = 3 };

/* Users' text, escaped for a message: quoted(word).text and shown_path(path).text. */
hr_quoted quoted(const char *text);
typedef struct {
    char text[512];
} shown_name;
shown_name shown_path(const char *path);

/* One line, as "handrank: ...". */
void report(const char *format, ...) HR_PRINTF(1);

/* "FILE:LINE:COLUMN: what is wrong", then the line with a mark under the column. */
void report_fault(const char *path, const located_fault *what);

/* The same for an argument, as "--board, column 5: what is wrong". If the fault is a player's, the
 * argument is called "player 2" instead of `name`. */
void report_argument_fault(const char *name, const located_fault *what);

/* The same, for a fault with an offset in the argument's text. */
void report_bad_argument(const char *name, const char *text, const hr_fault *fault);

/* Each reports one line, discards an unfinished -o file and exits. */
noreturn void fail_usage(const char *format, ...) HR_PRINTF(1);
noreturn void fail_io(const char *format, ...) HR_PRINTF(1);
noreturn void fail_out_of_memory(void);

/* Names the command whose help fail_usage points to. */
void report_as_command(const char *name);
