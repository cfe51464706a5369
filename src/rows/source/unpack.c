#include "rows/source/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every libc declares it

static int spawn(unpacker *child, int input, int output) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0) {
        return cause;
    }
    char *const arguments[] = {(char *)child->program, "-dc", NULL};
    pid_t process = 0;
    if ((cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)) == 0 &&
        (cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) == 0 &&
        (cause = posix_spawnp(&process, child->program, &actions, NULL, arguments, environ)) == 0) {
        child->process = process;
    }
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool start_unpacker(unpacker *child, const char *program, int *file, failure *why) {
    child->program = program;
    int ends[2];
    if (pipe(ends) != 0) {
        return fail_system(why, "cannot unpack", errno);
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const int cause = spawn(child, *file, ends[1]);
    close(ends[1]);
    close(*file);
    *file = ends[0];
    if (cause != 0) {
        fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE,
                   "this file is compressed, and %s cannot be run: %s", program, strerror(cause));
        why->cause = EIO; /* ENOENT would say that the file is missing */
    }
    return cause == 0;
}

static bool exits_well(unpacker *child) {
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(child->process, &status, 0)) < 0 && errno == EINTR) {
    }
    child->process = 0;
    return ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool finish_unpacker(unpacker *child, failure *why) {
    if (child->process == 0 || exits_well(child)) {
        return true;
    }
    fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE,
               "%s could not unpack this file; it may be damaged or cut short", child->program);
    why->cause = EIO;
    return false;
}

void stop_unpacker(unpacker *child) {
    if (child->process != 0) {
        kill(child->process, SIGKILL);
        exits_well(child);
    }
}
