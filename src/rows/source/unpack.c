#include "rows/source/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every libc declares it

enum { REPORT = 3, TRAILING_BYTES = 2, CANNOT_RUN = 126, NOT_FOUND = 127 };

/* Where SIGCHLD is ignored or handled, waitpid gets no exit status. So a shell reports it. */
static int spawn(unpacker *child, int input, int output, int report) {
    char *const arguments[] = {"sh", "-c", "\"$0\" -dc 3>&-; echo $? >&3", (char *)child->program,
                               NULL};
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
        child->process = process;
    }
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&signals);
    return cause;
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool start_unpacker(unpacker *child, const char *program, int *file, failure *why) {
    int text[2] = {-1, -1};
    int report[2] = {-1, -1};
    child->program = program;
    const int cause =
        open_pipe(text) && open_pipe(report) ? spawn(child, *file, text[1], report[1]) : errno;
    close(text[1]);
    close(report[1]);
    close(*file);
    *file = text[0];
    child->report = report[0];
    if (cause != 0) {
        close(child->report);
        fail_system(why, "cannot start /bin/sh to unpack this file", cause);
        why->cause = EIO; /* ENOENT would say that the file is missing */
    }
    return cause == 0;
}

static void collect(unpacker *child) {
    char digits[8] = "";
    while (waitpid(child->process, NULL, 0) < 0 && errno == EINTR) {
    }
    child->status =
        read(child->report, digits, sizeof digits - 1) > 0 ? (int)strtol(digits, NULL, 10) : -1;
    close(child->report);
    child->process = 0;
}

bool finish_unpacker(unpacker *child, failure *why) {
    if (child->process != 0) {
        collect(child);
    }
    const int status = child->status;
    if (status == 0 || (status == TRAILING_BYTES && strcmp(child->program, "gzip") == 0)) {
        return true;
    }
    fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE,
               status == CANNOT_RUN || status == NOT_FOUND
                   ? "this file is compressed, and %s cannot be run"
                   : "%s could not unpack this file; it may be damaged or cut short",
               child->program);
    why->cause = EIO;
    return false;
}

/* This ends the shell. The program ends at its next write, once the caller has closed the pipe. */
void stop_unpacker(unpacker *child) {
    if (child->process != 0) {
        if (waitpid(child->process, NULL, WNOHANG) == 0) { /* or the id may be another's by now */
            kill(child->process, SIGKILL);
        }
        collect(child);
    }
}
