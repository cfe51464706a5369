#include "rows/source/source.h"

#include "rows/os/files.h"
#include "rows/source/signatures.h"
#include "rows/source/utf16.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { SMALL_READ = 4096, LARGE_READ = 256 * 1024 };

static bool fail_cut_short(failure *why) {
    fail_input(why, FAILURE_SYSTEM, HR_HINT_NONE, "the file was cut short while it was being read");
    why->cause = EIO;
    return false;
}

static bool read_once(source *input, size_t most, buffer *to, failure *why) {
    char *end = buffer_reserve(to, most);
    if (end == NULL) {
        return fail_no_memory(why);
    }
    if (input->unread > 0) {
        const uint64_t offset = input->size - input->unread;
        const size_t length = input->unread < most ? (size_t)input->unread : most;
        to->length += length;
        input->unread -= length;
        input->ended = input->unread == 0;
        return source_copy(input, offset, length, end, why);
    }
    const ptrdiff_t got = os_read(input->file, end, most);
    if (got < 0) {
        return fail_system(why, "cannot read", errno);
    }
    to->length += (size_t)got;
    input->ended = got == 0;
    return got > 0 || (source_is_whole(input, why) && finish_unpacker(&input->unpacker, why));
}

static bool decode(source *input, failure *why) {
    const bool is_big_endian = strcmp(input->encoding, "UTF-16BE") == 0;
    return decode_utf16(&input->undecoded, is_big_endian, input->ended, &input->ahead) ||
           fail_no_memory(why);
}

bool source_read(source *input, size_t most, failure *why) {
    const size_t old = input->ahead.length;
    return read_once(input, most, input->is_utf16 ? &input->undecoded : &input->ahead, why) &&
           (!input->is_utf16 || decode(input, why)) &&
           (input->filter == NULL || input->filter(input, old, why));
}

bool source_is_ready(const source *input) {
    return input->ended || input->unread > 0 || os_is_ready_to_read(input->file);
}

static bool accept_signature(source *input, signature found, failure *why) {
    input->is_array = found.is_array;
    input->has_utf8_mark = found.mark_length > 0;
    if (found.unpacker != NULL) {
        return fail_input(
            why, FAILURE_DATA, HR_HINT_NONE,
            "this stream is compressed; give the file's name, or pipe it through '%s -dc'",
            found.unpacker);
    }
    return found.refusal == NULL ||
           fail_input(why, FAILURE_DATA, HR_HINT_NONE, "%s", found.refusal);
}

static bool open_stream(source *input, failure *why) {
    buffer *ahead = &input->ahead;
    input->is_stream = true;
    os_widen_pipe(input->file);
    /* A short first line must get its answer without waiting for more. Tar writes whole blocks. */
    do {
        if (!source_read(input, SMALL_READ, why)) {
            return false;
        }
    } while (!input->ended && ahead->length < SIGNATURE_BYTES &&
             hr_whole_lines_length(ahead->bytes, ahead->length) == 0);
    const signature found = signature_of(ahead->bytes, ahead->length);
    buffer_drop_front(ahead, found.mark_length);
    if (found.encoding == NULL) {
        return accept_signature(input, found, why);
    }
    input->encoding = found.encoding;
    input->is_utf16 = true;
    input->undecoded = *ahead;
    *ahead = (buffer){0};
    return decode(input, why);
}

static bool open_regular_file(source *input, uint64_t size, source_access access, failure *why) {
    char start[TAR_SIGNATURE_BYTES];
    const ptrdiff_t got = os_read_at(input->file, start, sizeof start, 0);
    if (got < 0) {
        return fail_system(why, "cannot read", errno);
    }
    const signature found = signature_of(start, (size_t)got);
    if (found.unpacker != NULL || found.encoding != NULL) {
        (void)lseek(input->file, 0, SEEK_SET); /* it will be read from the front */
    }
    if (found.unpacker != NULL) {
        return start_unpacker(&input->unpacker, found.unpacker, &input->file, why) &&
               open_stream(input, why);
    }
    input->size = size;
    if (found.encoding != NULL) {
        return open_stream(input, why);
    }
    input->position = found.mark_length;
    /* Where mapping fails, as under a limit on address space, plain reads still work. */
    if (access == SOURCE_MAP && size <= SIZE_MAX) {
        input->memory = os_map(input->file, (size_t)size);
    }
    /* Standard input is used up, as it would be by reading. */
    (void)lseek(input->file, 0, SEEK_END);
    return accept_signature(input, found, why);
}

bool source_open(source *input, const char *path, source_access access, failure *why) {
    const bool is_stdin = strcmp(path, "-") == 0;
    *input = (source){.file = is_stdin ? os_duplicate(STDIN_FILENO) : os_open_to_read(path),
                      .encoding = "UTF-8"};
    os_file_status status;
    if (input->file < 0 || !os_status_of_file(input->file, &status)) {
        return fail_system(why, "cannot open", errno);
    }
    if (status.kind == OS_FOLDER) {
        return fail_system(why, "cannot read", EISDIR);
    }
    /* Files in /proc have content and a size of 0. */
    if (status.kind == OS_REGULAR_FILE && status.size > 0 && lseek(input->file, 0, SEEK_CUR) == 0) {
        return open_regular_file(input, status.size, access, why);
    }
    return open_stream(input, why);
}

source source_of_memory(const char *bytes, size_t length) {
    const signature found = signature_of(bytes, length);
    return (source){.file = -1,
                    .is_array = found.is_array,
                    .encoding = "UTF-8",
                    .has_utf8_mark = found.encoding == NULL && found.mark_length > 0,
                    .size = length,
                    .position = found.encoding == NULL ? found.mark_length : 0,
                    .memory = length > 0 ? bytes : ""};
}

void source_blame_damage(source *input, failure *why) {
    bool goes_on = why->kind == FAILURE_DATA || why->kind == FAILURE_USAGE;
    for (; goes_on && input->unpacker.filter.process != 0; input->ahead.length = 0) {
        goes_on = read_once(input, LARGE_READ, &input->ahead, why);
    }
    if (goes_on) { /* the program may have ended before the failure */
        finish_unpacker(&input->unpacker, why);
    }
}

static bool is_mapped(const source *input) {
    return input->file >= 0 && input->memory != NULL;
}

static void close_file(source *input) {
    if (is_mapped(input)) {
        os_unmap(input->memory, (size_t)input->size);
    }
    if (input->file >= 0) {
        close(input->file);
    }
    input->memory = NULL;
}

void source_close(source *input) {
    os_stop_filter(&input->unpacker.filter);
    close_file(input);
    buffer_free(&input->ahead);
    buffer_free(&input->undecoded);
    buffer_free(&input->json.lines);
    *input = (source){.file = -1};
}

const char *source_peek(source *input, size_t wanted, size_t *length, failure *why) {
    if (!input->is_stream) {
        const uint64_t left = input->size - input->position;
        *length = left < 2 * wanted + SMALL_READ ? (size_t)left : 2 * wanted + SMALL_READ;
        return source_view(input, input->position, *length, &input->ahead, why);
    }
    while (input->ahead.length < wanted && !input->ended) {
        if (!source_read(input, wanted + SMALL_READ, why)) {
            return NULL;
        }
    }
    *length = input->ahead.length;
    return *length > 0 ? input->ahead.bytes : "";
}

void source_skip(source *input, size_t length) {
    input->position += length;
    buffer_drop_front(&input->ahead, input->is_stream ? length : 0);
}

bool source_skip_line(source *input, failure *why) {
    for (size_t wanted = 1, length = 0;;) {
        const char *text = source_peek(input, wanted, &length, why);
        if (text == NULL) {
            return false;
        }
        const line next = hr_first_line_of(text, length);
        /* A line end is as long as CR CR LF, so one that has only CRs so far may go on. */
        const size_t rest = length - next.length;
        const bool may_go_on = rest < 3 && memcmp(text + next.length, "\r\r", rest) == 0;
        if (!may_go_on || length < wanted) {
            source_skip(input, next.whole);
            input->lines++;
            return true;
        }
        source_skip(input, next.length);
        wanted = rest + 1;
    }
}

bool source_copy(const source *input, uint64_t offset, size_t length, char *to, failure *why) {
    if (input->file < 0) {
        memcpy(to, input->memory + offset, length);
        return true;
    }
    for (size_t done = 0; done < length;) {
        const ptrdiff_t got = os_read_at(input->file, to + done, length - done, offset + done);
        if (got <= 0) {
            return got == 0 ? fail_cut_short(why) : fail_system(why, "cannot read", errno);
        }
        done += (size_t)got;
    }
    return true;
}

const char *source_view(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why) {
    if (input->memory != NULL) {
        return input->memory + offset;
    }
    spare->length = 0;
    char *bytes = buffer_reserve(spare, length);
    if (bytes == NULL) {
        fail_no_memory(why);
    }
    return bytes != NULL && source_copy(input, offset, length, bytes, why) ? bytes : NULL;
}

void source_release(const source *input, uint64_t from, uint64_t to) {
    if (is_mapped(input) && from < to) {
        os_release_pages(input->memory + from, (size_t)(to - from));
    }
}

bool source_is_whole(const source *input, failure *why) {
    os_file_status status;
    if (input->file < 0 || input->size == 0 || !os_status_of_file(input->file, &status)) {
        return true;
    }
    return status.size >= input->size || fail_cut_short(why);
}

bool source_make_seekable(source *input, failure *why) {
    const int copy = os_temporary_file();
    const uint64_t start = input->position;
    bool written = copy >= 0 && lseek(copy, (off_t)start, SEEK_SET) >= 0;
    const char *text = "";
    for (size_t length = 1; written && text != NULL && length > 0;) {
        if ((text = source_peek(input, LARGE_READ, &length, why)) != NULL) {
            written = os_write(copy, text, length);
            source_skip(input, length);
        }
    }
    written = written || fail_system(why, "cannot write a temporary file", errno);
    close_file(input);
    input->file = copy;
    input->is_stream = false;
    input->size = input->position > start ? input->position : 0;
    input->position = input->size > 0 ? start : 0;
    return written && text != NULL;
}
