/* The program runs in a job object. That ends it and all that it started, even if handrank is
 * killed. */
#include "check/os/child.h"

#include "check/os/windows/pipes.h"
#include "rows/source/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The whole command line of a function's process, with the number of the memory's handle. */
#define FUNCTION_COMMAND "handrank --run-function-on "

enum { LONGEST_PATH = 32768, LONGEST_KILL_MS = 5000 };

static HANDLE shared_memory;
static HANDLE job, process;
static DWORD starting_thread;
static child_pipe to_child, from_child;
static bool input_is_to_close;

void *os_share_memory(size_t size) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    shared_memory =
        CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, (DWORD)size, NULL);
    void *shared = MapViewOfFile(shared_memory, FILE_MAP_WRITE, 0, 0, 0);
    if (shared == NULL) {
        CloseHandle(shared_memory);
        errno = ENOMEM;
    }
    return shared;
}

void os_unshare_memory(void *shared, size_t size) {
    (void)size;
    UnmapViewOfFile(shared);
    CloseHandle(shared_memory);
}

/* No debugger or error report may keep the process alive. */
static LONG WINAPI exit_with_exception(EXCEPTION_POINTERS *crash) {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

void os_run_if_child(child_function run) {
    const char *line = GetCommandLineA();
    if (strncmp(line, FUNCTION_COMMAND, strlen(FUNCTION_COMMAND)) != 0) {
        return;
    }
    HANDLE memory = ULongToHandle(strtoul(line + strlen(FUNCTION_COMMAND), NULL, 10));
    void *shared = MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0);
    if (shared == NULL) {
        return;
    }
    SetUnhandledExceptionFilter(exit_with_exception);
    const int input = _dup(_fileno(stdin));
    const int output = _dup(_fileno(stdout));
    const int nothing = _open("NUL", _O_RDWR);
    (void)_dup2(nothing, _fileno(stdin));
    if (_dup2(_fileno(stderr), _fileno(stdout)) != 0) {
        (void)_dup2(nothing, _fileno(stdout));
    }
    run(shared, input, output);
    exit(EXIT_SUCCESS);
}

/* With /s, cmd takes all between the outer quotes as it is. With /d, it runs nothing else first. */
static wchar_t *command_line_of(const child_program *program) {
    buffer line = {0};
    if (program->command != NULL) {
        buffer_format(&line, "cmd /d /s /c \"%s\"", program->command);
    } else {
        buffer_format(&line, FUNCTION_COMMAND "%lu", HandleToULong(shared_memory));
    }
    errno = ENOMEM;
    wchar_t *wide = line.failed ? NULL : to_utf16(line.bytes);
    buffer_free(&line);
    return wide;
}

/* It starts suspended, so that it can start nothing before it is in the job. */
static bool start_in_job(const child_program *program, HANDLE input, HANDLE output) {
    static wchar_t path[LONGEST_PATH];
    if (program->command != NULL) {
        wcscpy(path + GetSystemDirectoryW(path, MAX_PATH), L"\\cmd.exe");
    } else {
        GetModuleFileNameW(NULL, path, LONGEST_PATH);
    }
    const process_plan plan = {.program = path,
                               .command_line = command_line_of(program),
                               .input = input,
                               .output = output,
                               .extra = program->command == NULL ? shared_memory : NULL,
                               .flags = CREATE_SUSPENDED};
    PROCESS_INFORMATION started;
    const bool is_started = plan.command_line != NULL && start_process(&plan, &started);
    free(plan.command_line);
    if (!is_started) {
        return false;
    }
    process = started.hProcess;
    const bool is_in_job = AssignProcessToJobObject(job, process) || fail_with_last_error();
    if (is_in_job) {
        ResumeThread(started.hThread);
    } else {
        TerminateProcess(process, EXIT_FAILURE);
    }
    CloseHandle(started.hThread);
    return is_in_job;
}

static bool create_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    job = CreateJobObjectW(NULL, NULL);
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits) ||
           fail_with_last_error();
}

bool start_child(const child_program *program) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); /* children inherit this */
    starting_thread = GetCurrentThreadId();
    input_is_to_close = false;
    HANDLE input = open_child_pipe(&to_child, true);
    HANDLE output = open_child_pipe(&from_child, false);
    const bool is_started =
        input != NULL && output != NULL && create_job() && start_in_job(program, input, output);
    CloseHandle(input);
    CloseHandle(output);
    if (!is_started) {
        end_child();
    }
    return is_started;
}

static bool is_signalled(HANDLE object) {
    return WaitForSingleObject(object, 0) == WAIT_OBJECT_0;
}

/* To close the pipe during a write would lose those bytes. */
static void close_input_if_due(void) {
    if (input_is_to_close && to_child.ours != NULL && is_idle(&to_child)) {
        close_child_pipe(&to_child);
    }
}

bool wait_for_child(bool wants_to_write, int milliseconds, child_events *events) {
    const bool has_exited = is_signalled(process);
    if (has_exited) { /* what it started may hold the pipe open */
        TerminateJobObject(job, EXIT_FAILURE);
    }
    HANDLE watched[3];
    DWORD count = 0;
    if (from_child.ours != NULL) {
        watched[count++] = from_child.transfer.hEvent;
    }
    if (from_child.ours == NULL || !has_exited) {
        watched[count++] = process;
    }
    if (to_child.ours != NULL && (wants_to_write || input_is_to_close)) {
        watched[count++] = to_child.transfer.hEvent;
    }
    if (WaitForMultipleObjects(count, watched, FALSE, (DWORD)milliseconds) == WAIT_FAILED) {
        return fail_with_last_error();
    }
    close_input_if_due();
    *events = (child_events){.can_write = wants_to_write && !input_is_to_close &&
                                          to_child.ours != NULL && is_idle(&to_child),
                             .can_read = from_child.ours != NULL && is_idle(&from_child),
                             .has_ended = from_child.ours == NULL && is_signalled(process)};
    return true;
}

ptrdiff_t write_to_child(const void *bytes, size_t length) {
    return write_to_pipe(&to_child, bytes, length);
}

ptrdiff_t read_from_child(void *to, size_t most) {
    return read_from_pipe(&from_child, to, most);
}

void close_child_input(void) {
    input_is_to_close = true;
    close_input_if_due();
}

/* An exception that nothing handled becomes the exit status. Its top two bits are set. */
child_ending read_child_ending(void) {
    DWORD status = 0;
    if (!GetExitCodeProcess(process, &status)) {
        return (child_ending){.system_error = ECHILD};
    }
    return (child_ending){.has_crashed = status >> 28 == 0xC, .code = (int)status};
}

void describe_crash(hr_text *text, int code) {
    static const struct {
        DWORD code;
        const char *name;
    } known[] = {{STATUS_ACCESS_VIOLATION, "access violation"},
                 {STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"},
                 {STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"},
                 {STATUS_STACK_OVERFLOW, "stack overflow"},
                 {STATUS_STACK_BUFFER_OVERRUN, "aborted"},
                 {STATUS_DLL_NOT_FOUND, "a DLL is missing"}};
    hr_text_format(text, "crashed with exception 0x%08lX", (DWORD)code);
    for (size_t i = 0; i < ARRAYSIZE(known); i++) {
        if (known[i].code == (DWORD)code) {
            hr_text_format(text, " (%s)", known[i].name);
        }
    }
}

void explain_shell_status(hr_text *text, int status) {
    enum { NOT_FOUND = 9009 };
    hr_text_add(text, status == NOT_FOUND ? " (not found)" : "");
}

void end_child(void) {
    if (GetCurrentThreadId() != starting_thread) {
        return; /* Ctrl-C has a thread of its own, and the job ends with this process */
    }
    if (job != NULL) {
        TerminateJobObject(job, EXIT_FAILURE);
        WaitForSingleObject(process, LONGEST_KILL_MS);
        CloseHandle(process);
        CloseHandle(job);
        job = process = NULL;
    }
    close_child_pipe(&to_child);
    close_child_pipe(&from_child);
}
