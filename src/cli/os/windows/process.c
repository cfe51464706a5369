#include "cli/os/process.h"

#include "rows/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* In msvcrt.dll, and in no header. */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                   int *new_mode);

enum { BUFFER_BYTES = 1 << 14 };
enum { OUT_OF_MEMORY = 3, BROKEN_PIPE = 128 + 13 }; /* the second as a POSIX shell shows SIGPIPE */

static UINT old_code_page; /* 0 if it was left alone */
static void (*before_dying)(os_signal reason);

/* Ctrl-C runs on a thread of its own. Whichever thread starts to end the program first finishes. */
static void be_the_one_that_ends(void) {
    static _Atomic DWORD ending_thread;
    DWORD first = 0;
    if (!atomic_compare_exchange_strong(&ending_thread, &first, GetCurrentThreadId()) &&
        first != GetCurrentThreadId()) {
        Sleep(INFINITE);
    }
}

/* The console outlives us. */
static void restore_console(void) {
    be_the_one_that_ends();
    if (old_code_page != 0) {
        SetConsoleOutputCP(old_code_page);
    }
}

static void flush_and_restore_console(void) {
    (void)fflush(NULL);
    restore_console();
}

/* Without a buffer, printf would write byte by byte, and a console would get parts of characters.
 * A console must also be asked for UTF-8, and for the escape sequences of colour. */
static void prepare_output(FILE *stream) {
    const int file = _fileno(stream);
    (void)_setmode(file, _O_BINARY);
    (void)setvbuf(stream, NULL, _IOFBF, BUFFER_BYTES);
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(file), &mode)) {
        SetConsoleMode(handle_of(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        if (GetConsoleOutputCP() != CP_UTF8) {
            old_code_page = GetConsoleOutputCP();
            SetConsoleOutputCP(CP_UTF8);
        }
    }
}

char **os_start_program(int *count, char **arguments) {
    (void)_setmode(_fileno(stdin), _O_BINARY);
    prepare_output(stdout);
    prepare_output(stderr);
    (void)atexit(flush_and_restore_console);
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    /* `arguments` has lost all that is not in the system's code page. */
    const bool is_parsed = __wgetmainargs(count, &wide, &environment, 0, &(int){0}) == 0;
    arguments = is_parsed ? calloc((size_t)*count + 1, sizeof *arguments) : NULL;
    for (int i = 0; i < *count; i++) {
        if (arguments == NULL || (arguments[i] = to_utf8(wide[i])) == NULL) {
            os_exit(OUT_OF_MEMORY);
        }
    }
    return arguments;
}

/* isatty would take NUL for a terminal. */
bool os_is_terminal(int file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode);
}

static noreturn void clean_up_and_exit(os_signal reason, DWORD status) {
    be_the_one_that_ends();
    before_dying(reason);
    os_exit((int)status);
}

static BOOL WINAPI handle_console_event(DWORD event) {
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    clean_up_and_exit(is_key ? OS_INTERRUPT : OS_OTHER_SIGNAL, STATUS_CONTROL_C_EXIT);
}

void os_catch_signals(void (*clean_up)(os_signal reason)) {
    before_dying = clean_up;
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

void os_die_of_broken_pipe(void) {
    clean_up_and_exit(OS_OTHER_SIGNAL, BROKEN_PIPE);
}

/* _exit would still run the DLLs' clean-up, which can wait for a lock that another thread holds. */
void os_exit(int status) {
    restore_console();
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    _exit(status);
}
