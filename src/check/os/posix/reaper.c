#include "check/os/posix/reaper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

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

/* 0 if the process is gone. */
static pid_t parent_of(pid_t process) {
    char path[48];
    (void)snprintf(path, sizeof path, "/proc/%ld/stat", (long)process);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return 0;
    }
    char fields[256];
    fields[fread(fields, 1, sizeof fields - 1, file)] = '\0';
    (void)fclose(file);
    /* "PID (NAME) STATE PARENT ...", where the name may hold anything. */
    const char *name_end = strrchr(fields, ')');
    const size_t gap = strlen(") S ");
    return name_end != NULL && strlen(name_end) > gap ? (pid_t)strtol(name_end + gap, NULL, 10) : 0;
}

/* False if there were none. */
static bool kill_own_children(void) {
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        return false;
    }
    bool killed = false;
    for (const struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
        const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == getpid() && kill(process, SIGKILL) == 0) {
            waitpid(process, NULL, 0);
            killed = true;
        }
    }
    closedir(processes);
    return killed;
}

/* Processes that left the shell's group, as `timeout` and `setsid` do, become the reaper's children
 * when their parents die. Only Linux offers that. */
static void adopt_orphans(void) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

static void kill_orphans(void) {
    pid_t reaped = 0;
    do {
        reaped = waitpid(-1, NULL, WNOHANG);
    } while (reaped > 0 || (reaped == 0 && kill_own_children()));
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
