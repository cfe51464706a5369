#include "cli/os/output.h"

#include "rows/os/files.h"
#include "rows/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <unistd.h>
#include <winternl.h>

bool os_names_a_descriptor(const char *path) {
    (void)path;
    return false;
}

int os_open_in_place(const char *path, bool is_regular) {
    os_file_status status;
    if (os_status_of_path(path, &status) && status.kind == OS_FOLDER) {
        errno = EISDIR;
        return -1;
    }
    return descriptor_of(
        open_path(path, is_regular ? FILE_APPEND_DATA : GENERIC_WRITE, OPEN_EXISTING, 0));
}

bool os_send_output_to(int file) {
    return _dup2(file, STDOUT_FILENO) == 0;
}

/* A handle that may only append writes at the end, wherever its position is. */
static bool can_write_anywhere(HANDLE file) {
    IO_STATUS_BLOCK outcome;
    FILE_ACCESS_INFORMATION access;
    return GetFileType(file) == FILE_TYPE_DISK &&
           NtQueryInformationFile(file, &outcome, &access, sizeof access, FileAccessInformation) ==
               0 &&
           (access.AccessFlags & FILE_WRITE_DATA) != 0;
}

int64_t os_output_position(void) {
    return can_write_anywhere(handle_of(STDOUT_FILENO)) ? _telli64(STDOUT_FILENO) : -1;
}

bool os_rewrite_output(uint64_t offset, const void *bytes, size_t length) {
    const int64_t position = _telli64(STDOUT_FILENO);
    return _lseeki64(STDOUT_FILENO, (int64_t)offset, SEEK_SET) >= 0 &&
           os_write(STDOUT_FILENO, bytes, length) &&
           _lseeki64(STDOUT_FILENO, position, SEEK_SET) >= 0;
}

/* The C library knows only one of the errors that Windows has for this. */
bool os_reader_has_left(int cause) {
    return cause == EPIPE ||
           (cause == EINVAL && GetFileType(handle_of(STDOUT_FILENO)) == FILE_TYPE_PIPE);
}
