#include "cli/support/terminal.h"

#include "cli/os/process.h"
#include "lib/core/clock.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *colour(int descriptor, style which) {
    static const char *const sequences[] = {
        [PLAIN] = "\033[0m", [BOLD] = "\033[1m",   [DIM] = "\033[2m",
        [RED] = "\033[31m",  [GREEN] = "\033[32m", [CYAN] = "\033[36m"};
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    const bool wanted = (no_colour == NULL || no_colour[0] == '\0') &&
                        (terminal == NULL || strcmp(terminal, "dumb") != 0);
    return wanted && os_is_terminal(descriptor) ? sequences[which] : "";
}

void print_message(const char *format, ...) {
    if (os_is_terminal(STDOUT_FILENO)) {
        (void)fflush(stdout);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fflush(stderr);
}

void print_bar(double fraction, unsigned width) {
    static const char *const eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    unsigned left = (unsigned)(fraction * width * 8);
    left += left == 0 && fraction > 0;
    (void)fputs(colour(STDOUT_FILENO, CYAN), stdout);
    for (unsigned column = 0; column < width; column++) {
        const unsigned here = left < 8 ? left : 8;
        (void)fputs(eighths[here], stdout);
        left -= here;
    }
    (void)fputs(colour(STDOUT_FILENO, PLAIN), stdout);
}

enum { PROGRESS_WIDTH = 48 };
static atomic_bool progress_is_showing;

void show_progress(const char *label, uint64_t done, uint64_t total) {
    static double next_time;
    const double now = hr_seconds_now();
    if (next_time == 0) {
        next_time = now + 1;
    }
    if (now < next_time) {
        return;
    }
    next_time = now + 0.2;
    if (!os_is_terminal(STDERR_FILENO)) {
        return;
    }
    char line[PROGRESS_WIDTH + 1];
    if (total > 0) {
        (void)snprintf(line, sizeof line, "%s %.0f%%", label, 100.0 * (double)done / (double)total);
    } else {
        (void)snprintf(line, sizeof line, "%s %" PRIu64, label, done);
    }
    print_message("\r%-*s", PROGRESS_WIDTH, line);
    progress_is_showing = true;
}

void clear_progress(void) {
    if (atomic_exchange(&progress_is_showing, false)) {
        char blank[PROGRESS_WIDTH + 2];
        memset(blank, ' ', sizeof blank);
        blank[0] = blank[sizeof blank - 1] = '\r';
        (void)!write(STDERR_FILENO, blank, sizeof blank);
    }
}

void clear_progress_before_output(void) {
    if (progress_is_showing && os_is_terminal(STDOUT_FILENO)) {
        clear_progress();
    }
}
