#include "cli/support/output.h"

#include "cli/support/report.h"
#include "cli/support/signals.h"
#include "cli/support/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *output_name = "standard output";
static char final_path[PATH_MAX];
static char temporary_path[PATH_MAX + 32];
static atomic_bool temporary_exists;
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

static mode_t mode_for_new_file(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the final file, so that the rename stays on one file system. If a link leads to a
 * file, that file is replaced and the link stays. */
static int open_temporary(const char *path, const struct stat *old) {
    if (old != NULL && (access(path, W_OK) != 0 || realpath(path, final_path) == NULL)) {
        return -1;
    }
    if (old == NULL && snprintf(final_path, sizeof final_path, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    const char *slash = strrchr(final_path, '/');
    const int folder_length = slash != NULL ? (int)(slash + 1 - final_path) : 0;
    (void)snprintf(temporary_path, sizeof temporary_path, "%.*s.handrank-XXXXXX", folder_length,
                   final_path);
    const int file = mkstemp(temporary_path);
    if (file >= 0) {
        temporary_exists = true;
        if (old != NULL) {
            (void)!fchown(file, old->st_uid, old->st_gid);
        }
        (void)fchmod(file, old != NULL ? old->st_mode & 0777 : mode_for_new_file());
    }
    return file;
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
                                : open_temporary(path, exists ? &old : NULL);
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

void discard_output(void) {
    if (atomic_exchange(&temporary_exists, false)) {
        unlink(temporary_path);
    }
}

int finish_output(int status) {
    clear_progress();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_to_write(errno != 0 ? errno : EIO);
    }
    if (temporary_exists && (status == STATUS_DONE || keep_despite_status)) {
        if (close(STDOUT_FILENO) != 0 || rename(temporary_path, final_path) != 0) {
            fail_to_write(errno);
        }
        temporary_exists = false;
    }
    discard_output();
    return status;
}
