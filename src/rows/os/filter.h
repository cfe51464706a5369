/* Another program that reads a file and writes to a pipe, as `gzip -dc` does. */
#pragma once

#include <stdint.h>

typedef struct {
    intptr_t process; /* 0 if none runs */
    int report;       /* on POSIX, the pipe on which its exit status comes */
    int status;       /* once it has ended; 0 is success */
} os_filter;

/* Statuses, as a shell gives them. */
enum { OS_CANNOT_RUN = 126, OS_NOT_FOUND = 127 };

/* Runs a program from PATH with one option. Gives it the file, and replaces `*file` with the pipe.
 * Returns 0 or an errno value. If the program is missing, the pipe is empty and the status tells.
 */
int os_start_filter(os_filter *filter, const char *program, const char *option, int *file);

/* Once the pipe has ended: waits for the program, if it runs, and sets `status`. */
void os_finish_filter(os_filter *filter);

/* Ends the program, if it runs. It may live until the caller has closed the pipe. */
void os_stop_filter(os_filter *filter);
