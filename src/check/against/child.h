/* Starting and ending the program under test. There is one at a time. */
#pragma once

#include <stdbool.h>

typedef struct {
    int start_error; /* an errno value if the shell could not be started, or 0 */
    int wait_status;
} child_ending;

/* A shell command, or else a function that runs in a fork of this process. The function is given
 * its ends of the pipes; its standard input is empty, and its standard output is our stderr. */
typedef struct {
    const char *command;
    void (*run)(void *context, int input, int output);
    void *context;
} child_program;

/* Our ends of its pipes. None of them blocks. */
typedef struct {
    int input, output; /* the caller closes these */
    int ending;        /* has a child_ending once the program and all it started are gone */
} child_pipes;

/* False, with errno set, if there is no pipe or process to be had. No other thread may be running.
 * Until end_child, a write to a closed pipe fails without a signal. */
bool start_child(const child_program *program, child_pipes *pipes);

/* Kills the program and all it started, and waits for that. Safe in a signal handler, and when
 * there is no child. */
void end_child(void);
