/* What the Windows files of every layer share: UTF-16, errno, handles and starting a process. */
#pragma once

#include <stdbool.h>
#include <windows.h>

/* The caller frees these. NULL, with errno set, on a failure. */
wchar_t *to_utf16(const char *text);
char *to_utf8(const wchar_t *text);

/* The same, in a form that Windows takes however long it is. */
wchar_t *to_windows_path(const char *path);

/* Sets errno from GetLastError, and returns false. */
bool fail_with_last_error(void);

/* CreateFile, leaving others free to write and delete. Sets errno on a failure. */
HANDLE open_path(const char *path, DWORD access, DWORD creation, DWORD flags);

HANDLE handle_of(int file);

/* A binary descriptor that owns the handle, or -1 if that is invalid. */
int descriptor_of(HANDLE handle);

typedef struct {
    const wchar_t *program;
    wchar_t *command_line;
    HANDLE input, output; /* its standard error is ours */
    HANDLE extra;         /* an inheritable handle, or NULL */
    DWORD flags;
} process_plan;

/* The process inherits no other handle, and Ctrl-C does not reach it. Sets errno on a failure. */
bool start_process(const process_plan *plan, PROCESS_INFORMATION *started);
