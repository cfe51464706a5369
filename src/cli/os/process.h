/* The program's own process: its start, its terminal and its end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdnoreturn.h>

/* Makes the standard streams binary, and returns the arguments in UTF-8. */
char **os_start_program(int *count, char **arguments);

/* Where the shell leaves `*` and `?` to the program, replaces each pattern with the paths that
 * match it, sorted. A pattern that matches nothing stays. NULL if there is no memory. */
const char *const *os_expand_wildcards(const char *const *paths, size_t *count);

bool os_is_terminal(int file);

typedef enum { OS_INTERRUPT, OS_MAP_FAULT, OS_OTHER_SIGNAL } os_signal;

/* From now on, a signal that ends the program calls this first, once. It may run in a signal
 * handler, or on a thread of its own. */
void os_catch_signals(void (*clean_up)(os_signal reason));

/* Cleans up, and ends as a program does whose reader has left. */
noreturn void os_die_of_broken_pipe(void);

/* Ends at once, without flushing. Safe in a signal handler. */
noreturn void os_exit(int status);
