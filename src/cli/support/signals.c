#include "cli/support/signals.h"

#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "cli/support/whole_file.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char cut_short_message[sizeof(shown_name) + 64];
static void (*_Atomic extra_clean_up)(void);

void watch_mapped_file(const char *path) {
    cut_short_message[0] = '\0';
    if (path != NULL) {
        (void)snprintf(cut_short_message, sizeof cut_short_message,
                       "handrank: %s: the file was cut short while it was being read\n",
                       shown_path(path).text);
    }
}

void on_fatal_signal(void (*clean_up)(void)) {
    extra_clean_up = clean_up;
}

/* Several threads can fault at once. The first one speaks, and the others wait for the end. */
static void last_words(const char *message) {
    static atomic_flag dying = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&dying)) {
        pause();
    }
    void (*const clean_up)(void) = extra_clean_up;
    if (clean_up != NULL) {
        clean_up();
    }
    discard_whole_file();
    clear_progress();
    if (message[0] != '\0') {
        (void)!write(STDERR_FILENO, message, strlen(message));
    }
}

void die_by_signal(int number) {
    last_words(number == SIGINT ? "handrank: interrupted\n" : "");
    sigset_t only_this;
    sigemptyset(&only_this);
    sigaddset(&only_this, number);
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only_this, NULL);
    (void)raise(number);
    _exit(128 + number);
}

static void handle(int number) {
    if (number == SIGBUS && cut_short_message[0] != '\0') {
        last_words(cut_short_message);
        _exit(STATUS_IO);
    }
    die_by_signal(number);
}

void install_signal_handlers(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGBUS, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = handle};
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
