/* WASI cannot start a program or load a library, so `verify` can check only handrank itself. The
 * calls that would start one fail, and the others are then never reached. */
#include "check/os/child.h"
#include "check/os/library.h"

#include <errno.h>
#include <string.h>

void *os_load_library(const char *path, hr_text *error) {
    hr_text_add(error, strerror(ENOTSUP));
    return NULL;
}

os_function os_find_function(void *library, const char *name) {
    return NULL;
}

void *os_share_memory(size_t size) {
    errno = ENOTSUP;
    return NULL;
}

void os_unshare_memory(void *shared, size_t size) {
}

void os_run_if_child(child_function run) {
}

bool start_child(const child_program *program) {
    errno = ENOTSUP;
    return false;
}

bool wait_for_child(bool wants_to_write, int milliseconds, child_events *events) {
    return false;
}

ptrdiff_t write_to_child(const void *bytes, size_t length) {
    return -1;
}

ptrdiff_t read_from_child(void *to, size_t most) {
    return -1;
}

void close_child_input(void) {
}

child_ending read_child_ending(void) {
    return (child_ending){.system_error = ENOTSUP};
}

void describe_crash(hr_text *text, int code) {
}

void explain_shell_status(hr_text *text, int status) {
}

void end_child(void) {
}
