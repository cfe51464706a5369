#include "cli/os/whole_file.h"

#include "rows/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768, LONGEST_NAME = 32, MOST_TRIES = 100 };

static wchar_t final_path[LONGEST_PATH];
static wchar_t temporary_path[LONGEST_PATH + LONGEST_NAME];
static atomic_bool temporary_exists;

/* Sets final_path to where any links lead, so that they stay. Fails if the file may not be written.
 */
static bool find_final_path(const char *path) {
    HANDLE old = open_path(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (old == INVALID_HANDLE_VALUE && errno != ENOENT) {
        return false;
    }
    DWORD length = 0;
    if (old != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(old, final_path, LONGEST_PATH, 0);
        CloseHandle(old);
    }
    if (length == 0) {
        wchar_t *given = to_windows_path(path);
        length = given != NULL ? GetFullPathNameW(given, LONGEST_PATH, final_path, NULL) : 0;
        free(given);
    }
    errno = length == 0 ? ENOENT : ENAMETOOLONG;
    return length > 0 && length < LONGEST_PATH;
}

/* Those of the file that will be replaced, or NULL for the folder's. The caller frees them. */
static PSECURITY_DESCRIPTOR old_permissions(void) {
    DWORD size = 0;
    GetFileSecurityW(final_path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    PSECURITY_DESCRIPTOR permissions = size > 0 ? malloc(size) : NULL;
    if (permissions != NULL &&
        !GetFileSecurityW(final_path, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        free(permissions);
        return NULL;
    }
    return permissions;
}

int start_whole_file(const char *path) {
    if (!find_final_path(path)) {
        return -1;
    }
    /* Beside the final file, so that the rename stays on one drive. */
    wchar_t *name = wcsrchr(wcscpy(temporary_path, final_path), L'\\') + 1;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security,
                                    .lpSecurityDescriptor = old_permissions()};
    HANDLE file = INVALID_HANDLE_VALUE;
    errno = EEXIST;
    for (unsigned i = 0; file == INVALID_HANDLE_VALUE && errno == EEXIST && i < MOST_TRIES; i++) {
        (void)swprintf(name, LONGEST_NAME, L".handrank-%lx-%x", GetCurrentProcessId(), i);
        /* It must be possible to delete it while it is open. */
        file = CreateFileW(temporary_path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                           &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        temporary_exists = file != INVALID_HANDLE_VALUE || fail_with_last_error();
    }
    free(security.lpSecurityDescriptor);
    return descriptor_of(file);
}

bool finish_whole_file(int file) {
    /* Without the flush, a crash could leave the new name on a file that lacks its data. */
    if (temporary_exists && (!FlushFileBuffers(handle_of(file)) || _close(file) != 0 ||
                             !MoveFileExW(temporary_path, final_path, MOVEFILE_REPLACE_EXISTING))) {
        return fail_with_last_error();
    }
    temporary_exists = false;
    return true;
}

void discard_whole_file(void) {
    if (atomic_exchange(&temporary_exists, false)) {
        DeleteFileW(temporary_path);
    }
}
