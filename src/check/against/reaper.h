/* The process between handrank and the program under test, whose one job is to end that program
 * and all that it started. Being a process of its own, it does so even if handrank is killed. */
#ifndef HANDRANK_CHECK_AGAINST_REAPER_H
#define HANDRANK_CHECK_AGAINST_REAPER_H

#include <stdnoreturn.h>

typedef struct {
    int start_error; /* an errno value if the shell could not be started, or 0 */
    int wait_status;
} child_ending;

/* Runs the command in a shell until it exits or the `lifeline` socket closes. Then kills whatever
 * is left, and writes a child_ending to the lifeline. Call it after a fork, with every signal
 * blocked. */
noreturn void run_and_reap(const char *command, int input, int output, int lifeline);

#endif
