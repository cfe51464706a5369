#include "rows/os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static bool take_status(const struct stat *found, os_file_status *status) {
    *status = (os_file_status){.kind = S_ISREG(found->st_mode)   ? OS_REGULAR_FILE
                                       : S_ISDIR(found->st_mode) ? OS_FOLDER
                                                                 : OS_PIPE_OR_DEVICE,
                               .size = (uint64_t)found->st_size,
                               .device = (uint64_t)found->st_dev,
                               .number = (uint64_t)found->st_ino};
    return true;
}

bool os_status_of_file(int file, os_file_status *status) {
    struct stat found;
    return fstat(file, &found) == 0 && take_status(&found, status);
}

bool os_status_of_path(const char *path, os_file_status *status) {
    struct stat found;
    return stat(path, &found) == 0 && take_status(&found, status);
}

int os_open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

FILE *os_open_stream(const char *path, bool appends) {
    return fopen(path, appends ? "ae" : "re");
}

bool os_empty_file(int file) {
    return ftruncate(file, 0) == 0 || errno == EINVAL;
}

/* After a failed read or write. Whoever gave us the descriptor may have made it non-blocking. */
static bool wait_to_try_again(int file, short event) {
    if (errno != EAGAIN) {
        return errno == EINTR;
    }
    (void)poll(&(struct pollfd){file, event, 0}, 1, -1);
    return true;
}

ptrdiff_t os_read(int file, void *to, size_t most) {
    ssize_t got = 0;
    while ((got = read(file, to, most)) < 0 && wait_to_try_again(file, POLLIN)) {
    }
    return got;
}

ptrdiff_t os_read_at(int file, void *to, size_t most, uint64_t offset) {
    ssize_t got = 0;
    while ((got = pread(file, to, most, (off_t)offset)) < 0 && errno == EINTR) {
    }
    return got;
}

bool os_is_ready_to_read(int file) {
    return poll(&(struct pollfd){file, POLLIN, 0}, 1, 0) > 0;
}

bool os_write(int file, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(file, (const char *)bytes + done, length - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (!wait_to_try_again(file, POLLOUT)) {
            return false;
        }
    }
    return true;
}

void os_widen_pipe(int file) {
#ifdef F_SETPIPE_SZ
    (void)fcntl(file, F_SETPIPE_SZ, 1 << 20);
#else
    (void)file;
#endif
}

bool os_is_separator(char character) {
    return character == '/';
}

bool os_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                    void *context) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    const struct dirent *entry = NULL;
    while ((entry = readdir(folder)) != NULL && visit(context, entry->d_name)) {
    }
    closedir(folder);
    return true;
}
