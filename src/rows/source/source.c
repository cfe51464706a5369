#include "rows/source/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_cut_short(failure *why) {
    fail_input(why, FAILURE_SYSTEM, "the file was cut short while it was being read");
    why->cause = EIO;
    return false;
}

static bool is_utf16(const source *input) {
    return input->encoding == ENCODING_UTF16_LE || input->encoding == ENCODING_UTF16_BE;
}

static bool read_once(source *input, size_t most, buffer *to, failure *why) {
    char *end = buffer_reserve(to, most);
    if (end == NULL) {
        return fail_system(why, "cannot read", ENOMEM);
    }
    for (;;) {
        const ssize_t got = read(input->file, end, most);
        if (got >= 0) {
            to->length += (size_t)got;
            input->ended = got == 0;
            return got > 0 || source_is_whole(input, why);
        }
        if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){input->file, POLLIN, 0}, 1, -1);
        } else if (errno != EINTR) {
            return fail_system(why, "cannot read", errno);
        }
    }
}

static bool convert(source *input, buffer *to, failure *why) {
    buffer *from = &input->undecoded;
    buffer_drop_front(from,
                      convert_utf16(input->encoding, from->bytes, from->length, input->ended, to));
    return !to->failed || fail_system(why, "cannot read", ENOMEM);
}

bool source_read(source *input, size_t most, buffer *to, failure *why) {
    if (!is_utf16(input)) {
        return read_once(input, most, to, why);
    }
    return read_once(input, most, &input->undecoded, why) && convert(input, to, why);
}

bool source_is_ready(const source *input) {
    return input->ended || poll(&(struct pollfd){input->file, POLLIN, 0}, 1, 0) > 0;
}

static bool recognise(source *input, const char *start, size_t length, failure *why) {
    const sniffed found = sniff_encoding(start, length);
    input->encoding = found.kind;
    input->start = found.mark_length;
    return found.refusal == NULL || fail_input(why, FAILURE_DATA, "%s", found.refusal);
}

static bool open_stream(source *input, failure *why) {
    buffer *ahead = &input->ahead;
    input->is_stream = true;
    /* A short first line must get its answer without waiting for more. */
    do {
        if (!read_once(input, 4096, ahead, why)) {
            return false;
        }
    } while (!input->ended && ahead->length < SNIFF_BYTES &&
             !memchr(ahead->bytes, '\n', ahead->length) &&
             !memchr(ahead->bytes, '\r', ahead->length));
    if (!recognise(input, ahead->bytes, ahead->length, why)) {
        return false;
    }
    buffer_drop_front(ahead, input->start);
    input->start = 0;
    if (!is_utf16(input)) {
        return true;
    }
    input->undecoded = *ahead;
    *ahead = (buffer){0};
    return convert(input, ahead, why);
}

static bool open_regular_file(source *input, uint64_t size, source_access access, failure *why) {
    char start[SNIFF_BYTES];
    const ssize_t got = pread(input->file, start, sizeof start, 0);
    if (got < 0) {
        return fail_system(why, "cannot read", errno);
    }
    input->size = size;
    if (!recognise(input, start, (size_t)got, why)) {
        return false;
    }
    if (is_utf16(input)) {
        return open_stream(input, why);
    }
    /* Where mapping fails, as under a limit on address space, plain reads still work. */
    if (access == SOURCE_MAP && size <= SIZE_MAX) {
        const void *map = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, input->file, 0);
        input->memory = map != MAP_FAILED ? map : NULL;
    }
    /* Standard input is used up, as it would be by reading. */
    (void)lseek(input->file, 0, SEEK_END);
    return true;
}

bool source_open(source *input, const char *path, source_access access, failure *why) {
    const bool is_stdin = strcmp(path, "-") == 0;
    *input = (source){.file = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                                       : open(path, O_RDONLY | O_CLOEXEC)};
    struct stat status;
    if (input->file < 0 || fstat(input->file, &status) != 0) {
        return fail_system(why, "cannot open", errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return fail_system(why, "cannot read", EISDIR);
    }
    /* Files in /proc have content and a size of 0. */
    if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(input->file, 0, SEEK_CUR) == 0) {
        return open_regular_file(input, (uint64_t)status.st_size, access, why);
    }
#ifdef F_SETPIPE_SZ
    (void)fcntl(input->file, F_SETPIPE_SZ, 1 << 20); /* fewer, longer reads */
#endif
    return open_stream(input, why);
}

source source_of_memory(const char *bytes, size_t length) {
    const sniffed found = sniff_encoding(bytes, length);
    source input = {.file = -1, .size = length, .memory = length > 0 ? bytes : ""};
    if (found.kind == ENCODING_UTF8 || found.kind == ENCODING_NPY) {
        input.encoding = found.kind;
        input.start = found.mark_length;
    }
    return input;
}

static bool is_mapped(const source *input) {
    return input->file >= 0 && input->memory != NULL;
}

void source_close(source *input) {
    if (is_mapped(input)) {
        munmap((void *)input->memory, (size_t)input->size);
    }
    if (input->file >= 0) {
        close(input->file);
    }
    buffer_free(&input->ahead);
    buffer_free(&input->undecoded);
    *input = (source){.file = -1};
}

const char *source_copy(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why) {
    if (input->file < 0) {
        return input->memory + offset;
    }
    spare->length = 0;
    char *bytes = buffer_reserve(spare, length);
    if (bytes == NULL) {
        fail_system(why, "cannot read", ENOMEM);
        return NULL;
    }
    for (size_t done = 0; done < length;) {
        const ssize_t got = pread(input->file, bytes + done, length - done, (off_t)(offset + done));
        if (got == 0 || (got < 0 && errno != EINTR)) {
            (void)(got == 0 ? fail_cut_short(why) : fail_system(why, "cannot read", errno));
            return NULL;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return bytes;
}

const char *source_view(const source *input, uint64_t offset, size_t length, buffer *spare,
                        failure *why) {
    return input->memory != NULL ? input->memory + offset
                                 : source_copy(input, offset, length, spare, why);
}

void source_release(const source *input, uint64_t from, uint64_t to) {
    if (is_mapped(input) && from < to) {
        (void)madvise((void *)(input->memory + from), (size_t)(to - from), MADV_DONTNEED);
    }
}

bool source_is_whole(const source *input, failure *why) {
    struct stat status;
    if (input->file < 0 || input->size == 0 || fstat(input->file, &status) != 0) {
        return true;
    }
    return (uint64_t)status.st_size >= input->size || fail_cut_short(why);
}
