#include "rows/os/files.h"

#include "rows/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_TRANSFER = 1 << 24 };

static DWORD in_one_call(size_t length) {
    return length < LONGEST_TRANSFER ? (DWORD)length : LONGEST_TRANSFER;
}

static bool status_of_handle(HANDLE file, os_file_status *status) {
    *status = (os_file_status){.kind = OS_PIPE_OR_DEVICE};
    if (GetFileType(file) != FILE_TYPE_DISK) {
        return file != INVALID_HANDLE_VALUE;
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found)) {
        return fail_with_last_error();
    }
    *status = (os_file_status){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR_FILE,
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .device = found.dwVolumeSerialNumber,
        .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    return true;
}

bool os_status_of_file(int file, os_file_status *status) {
    return status_of_handle(handle_of(file), status);
}

/* NUL, CON and the like become \\.\NAME, as named pipes are. To open a pipe would use it up. */
static bool names_a_device(const char *path) {
    wchar_t *wide = to_utf16(path);
    wchar_t full[MAX_PATH] = L"";
    const bool fits = wide != NULL && GetFullPathNameW(wide, MAX_PATH, full, NULL) < MAX_PATH;
    free(wide);
    return fits && wcsncmp(full, L"\\\\.\\", 4) == 0 && wcschr(full, L':') == NULL;
}

bool os_status_of_path(const char *path, os_file_status *status) {
    if (names_a_device(path)) {
        *status = (os_file_status){.kind = OS_PIPE_OR_DEVICE};
        return true;
    }
    /* Without the flag, a folder does not open. */
    HANDLE file = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool is_known = status_of_handle(file, status);
    CloseHandle(file);
    return is_known;
}

int os_open_to_read(const char *path) {
    return descriptor_of(open_path(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
}

/* The copy can be inherited, but start_process names each handle that it passes on. */
int os_duplicate(int file) {
    return _dup(file);
}

FILE *os_open_stream(const char *path, bool appends) {
    wchar_t *wide = to_windows_path(path);
    FILE *stream = wide != NULL ? _wfopen(wide, appends ? L"ab" : L"rb") : NULL;
    free(wide);
    return stream;
}

/* tmpfile would use the root of the drive, where users may not write. */
int os_temporary_file(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    HANDLE file = INVALID_HANDLE_VALUE;
    if (GetTempPathW(ARRAYSIZE(folder), folder) && GetTempFileNameW(folder, L"hr", 0, path)) {
        file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    }
    return file != INVALID_HANDLE_VALUE || fail_with_last_error() ? descriptor_of(file) : -1;
}

bool os_empty_file(int file) {
    return GetFileType(handle_of(file)) != FILE_TYPE_DISK || _chsize(file, 0) == 0;
}

static ptrdiff_t read_from(int file, void *to, size_t most, OVERLAPPED *place) {
    for (;;) {
        DWORD got = 0;
        SetLastError(NO_ERROR);
        const bool is_read = ReadFile(handle_of(file), to, in_one_call(most), &got, place);
        const DWORD error = GetLastError();
        if (got == 0 && error == ERROR_OPERATION_ABORTED) {
            continue; /* Ctrl-C at a console, which must not pass for the end of the input */
        }
        const bool has_ended = error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF;
        return is_read || has_ended || fail_with_last_error() ? (ptrdiff_t)got : -1;
    }
}

ptrdiff_t os_read(int file, void *to, size_t most) {
    return read_from(file, to, most, NULL);
}

ptrdiff_t os_read_at(int file, void *to, size_t most, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    return read_from(file, to, most, &place);
}

bool os_is_ready_to_read(int file) {
    HANDLE handle = handle_of(file);
    DWORD waiting = 0;
    return GetFileType(handle) == FILE_TYPE_DISK ||
           (PeekNamedPipe(handle, NULL, 0, NULL, &waiting, NULL) && waiting > 0);
}

bool os_write(int file, const void *bytes, size_t length) {
    DWORD written = 0;
    for (size_t done = 0; done < length; done += written) {
        if (!WriteFile(handle_of(file), (const char *)bytes + done, in_one_call(length - done),
                       &written, NULL)) {
            return fail_with_last_error();
        }
    }
    return true;
}

/* Only whoever makes a pipe can choose its size. */
void os_widen_pipe(int file) {
    (void)file;
}

/* Files are read instead. A map would keep other programs from emptying their own file, and would
 * crash when a network drive goes away. */
const char *os_map(int file, size_t size) {
    (void)file, (void)size;
    return NULL;
}

void os_unmap(const char *map, size_t size) {
    (void)map, (void)size;
}

void os_release_pages(const char *start, size_t length) {
    (void)start, (void)length;
}

bool os_is_separator(char character) {
    return character == '/' || character == '\\' || character == ':';
}

static HANDLE find_first_name(const char *folder, WIN32_FIND_DATAW *entry) {
    const size_t length = strlen(folder);
    const bool has_separator = length == 0 || os_is_separator(folder[length - 1]);
    char *pattern = malloc(length + sizeof "\\*");
    wchar_t *wide = NULL;
    if (pattern != NULL) {
        (void)snprintf(pattern, length + sizeof "\\*", "%s%s*", folder, has_separator ? "" : "\\");
        wide = to_windows_path(pattern);
    }
    HANDLE search = wide != NULL ? FindFirstFileW(wide, entry) : INVALID_HANDLE_VALUE;
    if (wide != NULL && search == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
    }
    free(wide);
    free(pattern);
    return search;
}

bool os_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                    void *context) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first_name(path, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    char name[3 * MAX_PATH];
    do {
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
    } while (visit(context, name) && FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
