#include "check/os/posix/reaper.h"

#include "check/os/orphans.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not all systems declare it

/* The shell leads a new process group, with the signals that a fresh process has. */
static int start_shell(const char *command, int input, int output, pid_t *shell) {
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    if (dup2(input, STDIN_FILENO) < 0 || dup2(output, STDOUT_FILENO) < 0) {
        return errno;
    }
    char *const words[] = {"sh", "-c", (char *)command, NULL};
    return posix_spawn(shell, "/bin/sh", NULL, &attributes, words, environ);
}

static noreturn void run_function(const child_program *program, int input, int output) {
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++) {
        (void)signal(number, SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    (void)!freopen("/dev/null", "r", stdin);
    program->run(program->shared, input, output);
    (void)fflush(stdout);
    _exit(0);
}

/* The function's process stands where the shell would. */
static int start_program(const child_program *program, int input, int output, pid_t *shell) {
    if (program->command != NULL) {
        return start_shell(program->command, input, output, shell);
    }
    *shell = fork();
    if (*shell == 0) {
        setpgid(0, 0);
        run_function(program, input, output);
    }
    return *shell < 0 ? errno : 0;
}

static void wake(int signal_number) {
    (void)signal_number;
}

/* Leaves the shell unreaped, so that its group's number cannot pass to another process. */
static bool shell_has_ended(pid_t shell) {
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == shell) {
            return true;
        }
        if (ended.si_pid == 0) {
            return false;
        }
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void wait_for_shell_or_lifeline(pid_t shell, int lifeline) {
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    while (!shell_has_ended(shell)) {
        fd_set watched;
        FD_ZERO(&watched);
        FD_SET(lifeline, &watched);
        if (pselect(lifeline + 1, &watched, NULL, NULL, NULL, &all_but_child) >= 0 ||
            errno != EINTR) {
            return;
        }
    }
}

noreturn void run_and_reap(const child_program *program, int input, int output, int lifeline) {
    setpgid(0, 0); /* out of reach of a signal to handrank's group */
    adopt_orphans();
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    pid_t shell = 0;
    child_ending ending = {.system_error = start_program(program, input, output, &shell)};

    /* Lets go of the pipes, and moves the lifeline to where an fd_set is sure to reach. */
    close(input);
    close(output);
    close(STDOUT_FILENO);
    dup2(lifeline, STDIN_FILENO);

    if (ending.system_error == 0) {
        wait_for_shell_or_lifeline(shell, STDIN_FILENO);
        kill(-shell, SIGKILL);
        kill(shell, SIGKILL);
        int status = 0;
        waitpid(shell, &status, 0);
        ending.has_crashed = WIFSIGNALED(status);
        ending.code = ending.has_crashed ? WTERMSIG(status) : WEXITSTATUS(status);
        kill_orphans();
    }
    (void)!write(lifeline, &ending, sizeof ending);
    _exit(0);
}
