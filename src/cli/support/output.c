#include "cli/support/output.h"

#include "cli/os/output.h"
#include "cli/os/process.h"
#include "cli/os/whole_file.h"
#include "cli/support/report.h"
#include "cli/support/terminal.h"
#include "rows/os/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *output_name = "standard output";
static bool keep_despite_status;

static noreturn void fail_to_write(int cause) {
    if (os_reader_has_left(cause)) {
        os_die_of_broken_pipe();
    }
    fail_io("cannot write %s: %s", shown_path(output_name).text, strerror(cause));
}

static void refuse_inputs(const os_file_status *output, const char *const *inputs, size_t count) {
    for (size_t i = 0; i < count && output->kind == OS_REGULAR_FILE && output->number != 0; i++) {
        os_file_status input;
        const bool is_stdin = strcmp(inputs[i], "-") == 0;
        if ((is_stdin ? os_status_of_file(STDIN_FILENO, &input)
                      : os_status_of_path(inputs[i], &input)) &&
            input.device == output->device && input.number == output->number) {
            fail_usage("the output would overwrite the input %s", shown_path(inputs[i]).text);
        }
    }
}

void open_output(const char *path, const char *const *inputs, size_t input_count) {
    const bool is_stdout =
        path == NULL || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    os_file_status old;
    const bool exists =
        is_stdout ? os_status_of_file(STDOUT_FILENO, &old) : os_status_of_path(path, &old);
    if (exists) {
        refuse_inputs(&old, inputs, input_count);
    }
    if (is_stdout) {
        return;
    }
    output_name = path;
    /* A pipe, device or inherited descriptor must be written in place, not replaced. */
    const bool is_special = exists && (old.kind != OS_REGULAR_FILE || os_names_a_descriptor(path));
    const int file =
        is_special ? os_open_in_place(path, old.kind == OS_REGULAR_FILE) : start_whole_file(path);
    if (file < 0 || !os_send_output_to(file)) {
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
    if (!os_write(STDOUT_FILENO, bytes, length)) {
        fail_to_write(errno);
    }
}

void write_buffer(buffer *text) {
    if (text->failed) {
        fail_out_of_memory();
    }
    write_output(text->bytes, text->length);
    buffer_free(text);
}

void print_record(record *finished) {
    end_record(finished);
    write_buffer(finished->out);
}

void rewrite_output(uint64_t offset, const void *bytes, size_t length) {
    if (!os_rewrite_output(offset, bytes, length)) {
        fail_to_write(errno);
    }
}

int64_t output_position(void) {
    return os_output_position();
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
