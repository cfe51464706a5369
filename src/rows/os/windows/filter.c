#include "rows/os/filter.h"

#include "rows/os/windows/win32.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum { PIPE_BYTES = 1 << 20, LONGEST_VARIABLE = 32768, LONGEST_COMMAND = 64 };

/* Windows would look in the current folder, which may hold anyone's files. So would SearchPath, for
 * an empty part of PATH. */
static bool find_program(const char *program, wchar_t found[MAX_PATH]) {
    wchar_t *name = to_utf16(program);
    wchar_t *folders = calloc(LONGEST_VARIABLE, sizeof *folders);
    bool is_found = false;
    if (name != NULL && folders != NULL) {
        GetEnvironmentVariableW(L"PATH", folders, LONGEST_VARIABLE);
        wchar_t *rest = NULL;
        for (const wchar_t *folder = wcstok_s(folders, L";\"", &rest); folder != NULL && !is_found;
             folder = wcstok_s(NULL, L";\"", &rest)) {
            const DWORD length = SearchPathW(folder, name, L".exe", MAX_PATH, found, NULL);
            is_found = length > 0 && length < MAX_PATH;
        }
    }
    free(folders);
    free(name);
    return is_found;
}

static void run_program(os_filter *filter, const char *program, const char *option, HANDLE input,
                        HANDLE output) {
    wchar_t path[MAX_PATH];
    char command[LONGEST_COMMAND];
    (void)snprintf(command, sizeof command, "%s %s", program, option);
    /* If we have no console, it must not open a window for one. */
    const process_plan plan = {.program = path,
                               .command_line = to_utf16(command),
                               .input = input,
                               .output = output,
                               .flags = GetConsoleCP() == 0 ? DETACHED_PROCESS : 0};
    PROCESS_INFORMATION started;
    if (!find_program(program, path)) {
        filter->status = OS_NOT_FOUND;
    } else if (plan.command_line == NULL || !start_process(&plan, &started)) {
        filter->status = OS_CANNOT_RUN;
    } else {
        CloseHandle(started.hThread);
        filter->process = (intptr_t)started.hProcess;
    }
    free(plan.command_line);
}

int os_start_filter(os_filter *filter, const char *program, const char *option, int *file) {
    HANDLE ours = NULL;
    HANDLE theirs = NULL;
    if (!CreatePipe(&ours, &theirs, NULL, PIPE_BYTES)) {
        fail_with_last_error();
        return errno;
    }
    run_program(filter, program, option, handle_of(*file), theirs);
    CloseHandle(theirs);
    _close(*file);
    *file = descriptor_of(ours);
    return 0;
}

static HANDLE process_of(const os_filter *filter) {
    return (HANDLE)filter->process; // NOLINT(performance-no-int-to-ptr)
}

void os_finish_filter(os_filter *filter) {
    if (filter->process != 0) {
        DWORD status = 0;
        WaitForSingleObject(process_of(filter), INFINITE);
        filter->status = GetExitCodeProcess(process_of(filter), &status) ? (int)status : -1;
        CloseHandle(process_of(filter));
        filter->process = 0;
    }
}

void os_stop_filter(os_filter *filter) {
    if (filter->process != 0) {
        TerminateProcess(process_of(filter), EXIT_FAILURE);
    }
    os_finish_filter(filter);
}
