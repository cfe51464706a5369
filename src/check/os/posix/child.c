#include "check/os/child.h"

#include "check/os/posix/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, LIFELINE, CHANNELS };
enum { READ_END, WRITE_END };

static _Atomic pid_t reaper;
static atomic_int lifeline;
static atomic_int to_child = -1, from_child = -1;
static struct sigaction on_broken_pipe;

void *os_share_memory(size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return shared != MAP_FAILED ? shared : NULL;
}

void os_unshare_memory(void *shared, size_t size) {
    munmap(shared, size);
}

void os_run_if_child(child_function run) {
    (void)run;
}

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
static bool fork_reaper(const child_program *program, const int ours[CHANNELS],
                        const int theirs[CHANNELS]) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t forked = fork();
    if (forked == 0) {
        close_all(ours);
        run_and_reap(program, theirs[INPUT], theirs[OUTPUT], theirs[LIFELINE]);
    }
    lifeline = ours[LIFELINE];
    reaper = forked;
    if (forked > 0) {
        sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &on_broken_pipe);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return forked > 0;
}

bool start_child(const child_program *program) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int sockets[2] = {-1, -1};
    const bool opened = pipe(input) == 0 && make_private(input) && pipe(output) == 0 &&
                        make_private(output) && socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0 &&
                        make_private(sockets);
    const int ours[CHANNELS] = {input[WRITE_END], output[READ_END], sockets[0]};
    const int theirs[CHANNELS] = {input[READ_END], output[WRITE_END], sockets[1]};
    const bool started = opened && fork_reaper(program, ours, theirs);
    close_all(theirs);
    if (!started) {
        close_all(ours);
        return false;
    }
    for (int i = 0; i < CHANNELS; i++) {
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    to_child = ours[INPUT];
    from_child = ours[OUTPUT];
    return true;
}

bool wait_for_child(bool wants_to_write, int milliseconds, child_events *events) {
    const bool has_output = from_child >= 0;
    struct pollfd watched[] = {{wants_to_write ? to_child : -1, POLLOUT, 0},
                               {has_output ? from_child : lifeline, POLLIN, 0}};
    const bool has_waited = poll(watched, 2, milliseconds) >= 0 || errno == EINTR;
    *events = (child_events){.can_write = watched[0].revents != 0,
                             .can_read = watched[1].revents != 0 && has_output,
                             .has_ended = watched[1].revents != 0 && !has_output};
    return has_waited;
}

static void close_pipe(atomic_int *end) {
    const int file = atomic_exchange(end, -1);
    if (file >= 0) {
        close(file);
    }
}

static bool is_worth_another_try(ssize_t result) {
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

ptrdiff_t write_to_child(const void *bytes, size_t length) {
    const ssize_t written = write(to_child, bytes, length);
    return is_worth_another_try(written) ? 0 : written;
}

ptrdiff_t read_from_child(void *to, size_t most) {
    const ssize_t got = read(from_child, to, most);
    if (got > 0 || is_worth_another_try(got)) {
        return got > 0 ? got : 0;
    }
    close_pipe(&from_child);
    return -1;
}

void close_child_input(void) {
    close_pipe(&to_child);
}

child_ending read_child_ending(void) {
    child_ending ending;
    const bool is_whole = read(lifeline, &ending, sizeof ending) == sizeof ending;
    return is_whole ? ending : (child_ending){.system_error = ECHILD};
}

void describe_crash(hr_text *text, int code) {
    hr_text_format(text, "was killed by signal %d (%s)", code, strsignal(code));
}

/* A shell that outlives its command passes on how that ended in its own status. */
void explain_shell_status(hr_text *text, int status) {
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SIGNALS = 128, LAST_COMMON_SIGNAL = 31 };
    if (status == NOT_EXECUTABLE || status == NOT_FOUND) {
        hr_text_add(text, status == NOT_FOUND ? " (not found)" : " (not executable)");
    } else if (status > SIGNALS && status <= SIGNALS + LAST_COMMON_SIGNAL) {
        hr_text_format(text, " (killed by signal %d, %s)", status - SIGNALS,
                       strsignal(status - SIGNALS));
    }
}

void end_child(void) {
    if (reaper > 0) {
        shutdown(lifeline, SHUT_RDWR);
        while (waitpid(reaper, NULL, 0) < 0 && errno == EINTR) {
        }
        reaper = 0;
        close(lifeline);
        close_pipe(&to_child);
        close_pipe(&from_child);
        sigaction(SIGPIPE, &on_broken_pipe, NULL);
    }
}
