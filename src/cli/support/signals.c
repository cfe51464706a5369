#include "cli/support/signals.h"

#include "cli/os/process.h"
#include "cli/os/whole_file.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"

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

static void say(const char *message) {
    (void)!write(STDERR_FILENO, message, (unsigned)strlen(message));
}

static void clean_up_and_explain(os_signal reason) {
    void (*const clean_up)(void) = extra_clean_up;
    if (clean_up != NULL) {
        clean_up();
    }
    discard_whole_file();
    clear_progress();
    if (reason == OS_INTERRUPT) {
        say("handrank: interrupted\n");
    } else if (reason == OS_MAP_FAULT && cut_short_message[0] != '\0') {
        say(cut_short_message);
        os_exit(STATUS_IO);
    }
}

void install_signal_handlers(void) {
    os_catch_signals(clean_up_and_explain);
}
