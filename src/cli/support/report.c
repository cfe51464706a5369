#include "cli/support/report.h"

#include "cli/os/process.h"
#include "cli/os/whole_file.h"
#include "cli/support/terminal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *current_command;

void report_as_command(const char *name) {
    current_command = name;
}

hr_quoted quoted(const char *text) {
    return hr_quote(text, strlen(text));
}

shown_name shown_path(const char *path) {
    shown_name name;
    hr_text text = hr_text_in(name.text, sizeof name.text);
    hr_text_add_escaped(&text, path, strlen(path), sizeof name.text);
    return name;
}

__attribute__((format(HR_FORMAT_STYLE, 1, 0))) static void
report_line(const char *format, va_list arguments, const char *ending) {
    char message[2048];
    (void)vsnprintf(message, sizeof message, format, arguments);
    clear_progress();
    print_message("handrank: %s%s\n", message, ending);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_line(format, arguments, "");
    va_end(arguments);
}

static void print_excerpt(const located_fault *what) {
    if (what->excerpt[0] != '\0') {
        print_message("  %s\n  %*s%s^%s\n", what->excerpt, (int)what->mark, "",
                      colour(STDERR_FILENO, RED), colour(STDERR_FILENO, PLAIN));
    }
}

void report_fault(const char *path, const located_fault *what) {
    clear_progress();
    char place[64] = "";
    if (what->line != 0) {
        (void)snprintf(place, sizeof place, ":%" PRIu64 ":%zu", what->line, what->column);
    }
    print_message("%s%s%s:%s %s\n", colour(STDERR_FILENO, BOLD), shown_path(path).text, place,
                  colour(STDERR_FILENO, PLAIN), word_fault(&what->fault, what->line).text);
    print_excerpt(what);
}

void report_argument_fault(const char *name, const located_fault *what) {
    char bytes[128];
    hr_text place = hr_text_in(bytes, sizeof bytes);
    hr_fault fault = what->fault;
    if (fault.seat != 0 && fault.seat != HR_THE_BOARD) {
        hr_text_format(&place, "player %zu", fault.seat);
    } else {
        hr_text_add(&place, name);
    }
    fault.seat = 0; /* the place already says whose cards they are */
    if (what->line > 1) {
        hr_text_format(&place, ", line %" PRIu64, what->line);
    }
    if (what->line != 0) {
        hr_text_format(&place, ", column %zu", what->column);
    }
    report("%s: %s", bytes, word_fault(&fault, what->line).text);
    print_excerpt(what);
}

void report_bad_argument(const char *name, const char *text, const hr_fault *fault) {
    located_fault what = {.fault = *fault};
    locate_fault(&what, text, strlen(text), 1);
    report_argument_fault(name, &what);
}

void fail_usage(const char *format, ...) {
    char ending[64];
    (void)snprintf(ending, sizeof ending, " (see 'handrank %s%s--help')",
                   current_command != NULL ? current_command : "",
                   current_command != NULL ? " " : "");
    va_list arguments;
    va_start(arguments, format);
    report_line(format, arguments, ending);
    va_end(arguments);
    discard_whole_file();
    os_exit(STATUS_USAGE);
}

void fail_io(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_line(format, arguments, "");
    va_end(arguments);
    discard_whole_file();
    os_exit(STATUS_IO);
}

void fail_out_of_memory(void) {
    fail_io("out of memory");
}
