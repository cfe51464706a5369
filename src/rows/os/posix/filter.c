#include "rows/os/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every libc declares it

enum { REPORT = 3 };

/* Where SIGCHLD is ignored or handled, waitpid gets no exit status. So a shell reports it. */
static int spawn(os_filter *filter, const char *program, const char *option, int input, int output,
                 int report) {
    char *const arguments[] = {
        "sh", "-c", "\"$0\" \"$1\" 3>&-; echo $? >&3", (char *)program, (char *)option, NULL};
    sigset_t usual;
    sigemptyset(&usual);
    sigaddset(&usual, SIGCHLD);
    sigaddset(&usual, SIGPIPE);
    posix_spawnattr_t signals;
    posix_spawn_file_actions_t actions;
    if (posix_spawnattr_init(&signals) != 0 || posix_spawn_file_actions_init(&actions) != 0) {
        return ENOMEM;
    }
    pid_t process = 0;
    int cause = 0;
    if ((cause = posix_spawnattr_setsigdefault(&signals, &usual)) == 0 &&
        (cause = posix_spawnattr_setflags(&signals, POSIX_SPAWN_SETSIGDEF)) == 0 &&
        (cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)) == 0 &&
        (cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) == 0 &&
        (cause = posix_spawn_file_actions_adddup2(&actions, report, REPORT)) == 0 &&
        (cause = posix_spawn(&process, "/bin/sh", &actions, &signals, arguments, environ)) == 0) {
        filter->process = process;
    }
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&signals);
    return cause;
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

int os_start_filter(os_filter *filter, const char *program, const char *option, int *file) {
    int text[2] = {-1, -1};
    int report[2] = {-1, -1};
    const int cause = open_pipe(text) && open_pipe(report)
                          ? spawn(filter, program, option, *file, text[1], report[1])
                          : errno;
    close(text[1]);
    close(report[1]);
    close(*file);
    *file = text[0];
    filter->report = report[0];
    if (cause != 0) {
        close(filter->report);
    }
    return cause;
}

void os_finish_filter(os_filter *filter) {
    if (filter->process == 0) {
        return;
    }
    char digits[8] = "";
    while (waitpid((pid_t)filter->process, NULL, 0) < 0 && errno == EINTR) {
    }
    filter->status =
        read(filter->report, digits, sizeof digits - 1) > 0 ? (int)strtol(digits, NULL, 10) : -1;
    close(filter->report);
    filter->process = 0;
}

/* This ends the shell. The program ends at its next write, once the caller has closed the pipe. */
void os_stop_filter(os_filter *filter) {
    const pid_t shell = (pid_t)filter->process;
    if (shell != 0 && waitpid(shell, NULL, WNOHANG) == 0) { /* or the id may be another's by now */
        kill(shell, SIGKILL);
    }
    os_finish_filter(filter);
}
