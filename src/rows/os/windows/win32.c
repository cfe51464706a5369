#include "rows/os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

wchar_t *to_utf16(const char *text) {
    const int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)size + 1, sizeof *wide);
    if (wide != NULL) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    }
    return wide;
}

char *to_utf8(const wchar_t *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow != NULL) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    }
    return narrow;
}

/* Past MAX_PATH, C:\a must be written \\?\C:\a, and \\server\a must be \\?\UNC\server\a. */
wchar_t *to_windows_path(const char *path) {
    enum { ROOM_FOR_A_NAME = 32 }; /* callers add a short one */
    wchar_t *given = to_utf16(path);
    const DWORD size = given != NULL ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    if (size < MAX_PATH - ROOM_FOR_A_NAME || wcsncmp(given, L"\\\\?\\", 4) == 0) {
        return given;
    }
    const size_t room = wcslen(L"\\\\?\\UNC");
    wchar_t *full = calloc(room + size, sizeof *full);
    if (full != NULL) {
        GetFullPathNameW(given, size, full + room, NULL);
        const bool is_on_server = full[room] == L'\\';
        const wchar_t *rest = full + room + is_on_server;
        wcscpy(full, is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
        wmemmove(full + wcslen(full), rest, wcslen(rest) + 1);
    }
    free(given);
    return full;
}

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    default:
        return EIO;
    }
}

bool fail_with_last_error(void) {
    errno = errno_of(GetLastError());
    return false;
}

HANDLE open_path(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *wide = to_windows_path(path);
    if (wide == NULL) {
        return INVALID_HANDLE_VALUE;
    }
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, flags, NULL);
    const int cause = errno_of(GetLastError());
    free(wide);
    errno = cause;
    return file;
}

HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

int descriptor_of(HANDLE handle) {
    return handle != INVALID_HANDLE_VALUE ? _open_osfhandle((intptr_t)handle, _O_NOINHERIT) : -1;
}

/* NULL if we lack that handle ourselves. */
static HANDLE inheritable_copy(HANDLE handle) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    if (handle != INVALID_HANDLE_VALUE) {
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    return copy;
}

static bool create_process(const process_plan *plan, STARTUPINFOEXW *startup, HANDLE *inherited,
                           size_t count, PROCESS_INFORMATION *started) {
    void *storage[16];
    SIZE_T size = sizeof storage;
    LPPROC_THREAD_ATTRIBUTE_LIST attributes = (void *)storage;
    if (!InitializeProcThreadAttributeList(attributes, 1, 0, &size)) {
        return fail_with_last_error();
    }
    startup->lpAttributeList = attributes;
    const DWORD flags = plan->flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP;
    const bool is_created =
        (UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                   count * sizeof *inherited, NULL, NULL) &&
         CreateProcessW(plan->program, plan->command_line, NULL, NULL, TRUE, flags, NULL, NULL,
                        &startup->StartupInfo, started)) ||
        fail_with_last_error();
    DeleteProcThreadAttributeList(attributes);
    startup->lpAttributeList = NULL;
    return is_created;
}

bool start_process(const process_plan *plan, PROCESS_INFORMATION *started) {
    HANDLE streams[] = {inheritable_copy(plan->input), inheritable_copy(plan->output),
                        inheritable_copy(GetStdHandle(STD_ERROR_HANDLE))};
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]}};
    HANDLE inherited[ARRAYSIZE(streams) + 1] = {plan->extra};
    size_t count = plan->extra != NULL;
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) {
        inherited[count] = streams[i];
        count += streams[i] != NULL;
    }
    const bool is_created = create_process(plan, &startup, inherited, count, started);
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) {
        CloseHandle(streams[i]);
    }
    return is_created;
}
