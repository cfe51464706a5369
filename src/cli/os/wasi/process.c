/* WASI has no signals. */
#include "cli/os/process.h"

#include <stdlib.h>
#include <unistd.h>

char **os_start_program(int *count, char **arguments) {
    return arguments;
}

const char *const *os_expand_wildcards(const char *const *paths, size_t *count) {
    return paths;
}

bool os_is_terminal(int file) {
    return isatty(file);
}

void os_catch_signals(void (*clean_up)(os_signal reason)) {
}

void os_die_of_broken_pipe(void) {
    _exit(EXIT_FAILURE);
}

void os_exit(int status) {
    _exit(status);
}
