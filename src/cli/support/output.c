#include "cli/support/output.h"

#include "cli/support/report.h"
#include "cli/support/signals.h"
#include "cli/support/terminal.h"
#include "cli/support/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *output_name = "standard output";
static bool keep_despite_status;

static noreturn void fail_to_write(int cause) {
    if (cause == EPIPE) {
        die_by_signal(SIGPIPE);
    }
    fail_io("cannot write %s: %s", shown_path(output_name).text, strerror(cause));
}

static void refuse_inputs(const struct stat *output, const char *const *inputs, size_t count) {
    for (size_t i = 0; i < count && S_ISREG(output->st_mode); i++) {
        struct stat input;
        const bool is_stdin = strcmp(inputs[i], "-") == 0;
        if ((is_stdin ? fstat(STDIN_FILENO, &input) : stat(inputs[i], &input)) == 0 &&
            input.st_dev == output->st_dev && input.st_ino == output->st_ino) {
            fail_usage("the output would overwrite the input %s", shown_path(inputs[i]).text);
        }
    }
}

/* Such a file belongs to whoever opened it, and is not ours to replace. */
static bool names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0 ||
           strcmp(path, "/dev/stderr") == 0;
}

void open_output(const char *path, const char *const *inputs, size_t input_count) {
    const bool is_stdout =
        path == NULL || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    struct stat old;
    const bool exists = (is_stdout ? fstat(STDOUT_FILENO, &old) : stat(path, &old)) == 0;
    if (exists) {
        refuse_inputs(&old, inputs, input_count);
    }
    if (is_stdout) {
        return;
    }
    output_name = path;
    const bool is_special = exists && (!S_ISREG(old.st_mode) || names_a_descriptor(path));
    const int file = is_special ? open(path, O_WRONLY | (S_ISREG(old.st_mode) ? O_APPEND : 0))
                                : start_whole_file(path, exists ? &old : NULL);
    if (file < 0 || dup2(file, STDOUT_FILENO) < 0) {
        fail_to_write(errno);
    }
    if (file != STDOUT_FILENO) {
        close(file);
    }
}

void write_output(const void *bytes, size_t length) {
    if (fflush(stdout) != 0) {
        fail_to_write(errno);
    }
    clear_progress_before_output();
    for (const char *at = bytes; length > 0;) {
        const ssize_t written = write(STDOUT_FILENO, at, length);
        if (written >= 0) {
            at += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            fail_to_write(errno);
        }
    }
}

void write_buffer(buffer *text) {
    if (text->failed) {
        fail_io("cannot go on: %s", strerror(ENOMEM));
    }
    write_output(text->bytes, text->length);
    buffer_free(text);
}

void print_record(record *finished) {
    end_record(finished);
    write_buffer(finished->out);
}

void rewrite_output(uint64_t offset, const void *bytes, size_t length) {
    const ssize_t written = pwrite(STDOUT_FILENO, bytes, length, (off_t)offset);
    if (written != (ssize_t)length) {
        fail_to_write(written < 0 ? errno : EIO);
    }
}

int64_t output_position(void) {
    const bool appends = (fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND) != 0;
    return appends || isatty(STDOUT_FILENO) ? -1 : lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

void keep_output(void) {
    keep_despite_status = true;
}

int finish_output(int status) {
    clear_progress();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_to_write(errno != 0 ? errno : EIO);
    }
    if ((status == STATUS_DONE || keep_despite_status) && !finish_whole_file(STDOUT_FILENO)) {
        fail_to_write(errno);
    }
    discard_whole_file();
    return status;
}
