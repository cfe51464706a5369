#include "cli/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool os_names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0 ||
           strcmp(path, "/dev/stderr") == 0;
}

int os_open_in_place(const char *path, bool is_regular) {
    return open(path, O_WRONLY | (is_regular ? O_APPEND : 0));
}

bool os_send_output_to(int file) {
    return dup2(file, STDOUT_FILENO) >= 0;
}

int64_t os_output_position(void) {
    const bool appends = (fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND) != 0;
    return appends || isatty(STDOUT_FILENO) ? -1 : lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

bool os_rewrite_output(uint64_t offset, const void *bytes, size_t length) {
    errno = EIO; /* for a short write */
    return pwrite(STDOUT_FILENO, bytes, length, (off_t)offset) == (ssize_t)length;
}

bool os_reader_has_left(int cause) {
    return cause == EPIPE;
}
