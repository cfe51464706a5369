/* Starting the program under test, talking to it and ending it. There is one at a time. */
#pragma once

#include "lib/core/text.h"

/* Runs in a process of its own, on the memory of os_share_memory, with its ends of the pipes. Its
 * standard input is empty, and its standard output is our stderr. */
typedef void (*child_function)(void *shared, int input, int output);

/* A command for the system's shell, or else a function. */
typedef struct {
    const char *command;
    child_function run;
    void *shared;
} child_program;

/* Zeroed memory that a function's process will see too, or NULL with errno set. One at a time. */
void *os_share_memory(size_t size);
void os_unshare_memory(void *shared, size_t size);

/* A system without fork starts this program again to run the function. So `main` calls this
 * first. In such a process it runs the function and exits; in any other it does nothing. */
void os_run_if_child(child_function run);

/* False, with errno set, if there is no pipe or process to be had. No other thread may be running.
 * Until end_child, a write to a closed pipe fails without a signal. */
bool start_child(const child_program *program);

typedef struct {
    bool can_write, can_read;
    bool has_ended; /* its output was read to the end, and it and all that it started are gone */
} child_events;

/* Waits for an event, but for `can_write` only if asked. False, with errno set, on a failure. */
bool wait_for_child(bool wants_to_write, int milliseconds, child_events *events);

/* These never wait. They give the number of bytes, which may be 0, or -1 once the pipe is closed.
 */
ptrdiff_t write_to_child(const void *bytes, size_t length);
ptrdiff_t read_from_child(void *to, size_t most);

/* It sees the end of its input, after all that was written. */
void close_child_input(void);

typedef struct {
    int system_error; /* an errno value if it could not be started, or 0 */
    bool has_crashed;
    int code; /* its exit status; or after a crash, the signal or exception */
} child_ending;

/* Call it once, after `has_ended`. */
child_ending read_child_ending(void);

/* Adds "was killed by signal 11 (Segmentation fault)", or the like. */
void describe_crash(hr_text *text, int code);

/* Adds what the shell means by an exit status, as in " (not found)", if it means anything. */
void explain_shell_status(hr_text *text, int status);

/* Kills the program and all it started, waits for that, and closes the pipes. Safe in a signal
 * handler, and when there is no child. */
void end_child(void);
