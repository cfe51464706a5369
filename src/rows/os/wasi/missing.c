/* WASI has no maps, copies of descriptors, temporary files or other programs. */
#include "rows/os/files.h"
#include "rows/os/filter.h"

#include <errno.h>

int os_duplicate(int file) {
    errno = ENOTSUP;
    return -1;
}

int os_temporary_file(void) {
    errno = ENOTSUP;
    return -1;
}

const char *os_map(int file, size_t size) {
    return NULL;
}

void os_unmap(const char *map, size_t size) {
}

void os_release_pages(const char *start, size_t length) {
}

int os_start_filter(os_filter *filter, const char *program, const char *option, int *file) {
    return ENOTSUP;
}

void os_finish_filter(os_filter *filter) {
}

void os_stop_filter(os_filter *filter) {
}
