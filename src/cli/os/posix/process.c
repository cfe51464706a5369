#include "cli/os/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* glibc reserves 64 MiB of address space for each thread's heap, and `ulimit -v` counts that. */
static void share_one_heap_if_capped(void) {
#ifdef __GLIBC__
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems set it
char **os_start_program(int *count, char **arguments) {
    (void)count;
    share_one_heap_if_capped();
    return arguments;
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems set it
const char *const *os_expand_wildcards(const char *const *paths, size_t *count) {
    (void)count;
    return paths;
}

bool os_is_terminal(int file) {
    return isatty(file);
}

static void (*before_dying)(os_signal reason);

/* Dies of the signal itself, so that a shell sees why. Several threads can fault at once: the first
 * one cleans up, and the others wait for the end. */
static noreturn void die_by_signal(int number) {
    static atomic_flag dying = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&dying)) {
        pause();
    }
    before_dying(number == SIGINT   ? OS_INTERRUPT
                 : number == SIGBUS ? OS_MAP_FAULT
                                    : OS_OTHER_SIGNAL);
    sigset_t only_this;
    sigemptyset(&only_this);
    sigaddset(&only_this, number);
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only_this, NULL);
    (void)raise(number);
    _exit(128 + number);
}

void os_catch_signals(void (*clean_up)(os_signal reason)) {
    before_dying = clean_up;
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGBUS, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = die_by_signal};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction old;
        /* A signal that was ignored stays so, as nohup expects. */
        if (sigaction(numbers[i], &action, &old) == 0 && old.sa_handler == SIG_IGN) {
            sigaction(numbers[i], &old, NULL);
        }
    }
    /* Past a file size limit, a write then fails with a cause that can be reported. */
    (void)signal(SIGXFSZ, SIG_IGN);
}

void os_die_of_broken_pipe(void) {
    die_by_signal(SIGPIPE);
}

void os_exit(int status) {
    _exit(status);
}
