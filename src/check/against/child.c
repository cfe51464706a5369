#include "check/against/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, LIFELINE, CHANNELS };
enum { READ_END, WRITE_END };

static _Atomic pid_t reaper;
static atomic_int lifeline;

/* Keeps both ends from the command, and off 0, 1 and 2, which may have been closed. */
static bool make_private(int ends[2]) {
    for (int i = 0; i < 2; i++) {
        const int first = ends[i];
        ends[i] = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(first);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}

static void close_all(const int ends[CHANNELS]) {
    const int cause = errno;
    for (int i = 0; i < CHANNELS; i++) {
        if (ends[i] >= 0) {
            close(ends[i]);
        }
    }
    errno = cause;
}

/* No handler of ours may run in the reaper, or here before end_child knows of it. */
static bool fork_reaper(const char *command, const int ours[CHANNELS], const int theirs[CHANNELS]) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t forked = fork();
    if (forked == 0) {
        close_all(ours);
        run_and_reap(command, theirs[INPUT], theirs[OUTPUT], theirs[LIFELINE]);
    }
    lifeline = ours[LIFELINE];
    reaper = forked;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return forked > 0;
}

bool start_child(const char *command, child_pipes *pipes) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int sockets[2] = {-1, -1};
    const bool opened = pipe(input) == 0 && make_private(input) && pipe(output) == 0 &&
                        make_private(output) && socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0 &&
                        make_private(sockets);
    const int ours[CHANNELS] = {input[WRITE_END], output[READ_END], sockets[0]};
    const int theirs[CHANNELS] = {input[READ_END], output[WRITE_END], sockets[1]};
    const bool started = opened && fork_reaper(command, ours, theirs);
    close_all(theirs);
    if (!started) {
        close_all(ours);
        return false;
    }
    for (int i = 0; i < CHANNELS; i++) {
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    *pipes = (child_pipes){ours[INPUT], ours[OUTPUT], ours[LIFELINE]};
    return true;
}

void end_child(void) {
    if (reaper > 0) {
        shutdown(lifeline, SHUT_RDWR);
        while (waitpid(reaper, NULL, 0) < 0 && errno == EINTR) {
        }
        reaper = 0;
        close(lifeline);
    }
}
