/* The host takes standard output as a stream, and lets the program write no file. */
#include "cli/os/output.h"

#include "cli/os/whole_file.h"

#include <errno.h>

static int refuse(void) {
    errno = EROFS;
    return -1;
}

bool os_names_a_descriptor(const char *path) {
    return false;
}

int os_open_in_place(const char *path, bool is_regular) {
    return refuse();
}

bool os_send_output_to(int file) {
    return refuse() == 0;
}

int64_t os_output_position(void) {
    return refuse();
}

bool os_rewrite_output(uint64_t offset, const void *bytes, size_t length) {
    return refuse() == 0;
}

bool os_reader_has_left(int cause) {
    return cause == EPIPE;
}

int start_whole_file(const char *path) {
    return refuse();
}

bool finish_whole_file(int file) {
    return true;
}

void discard_whole_file(void) {
}
