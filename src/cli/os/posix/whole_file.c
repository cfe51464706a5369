#include "cli/os/whole_file.h"

#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char final_path[PATH_MAX];
static char temporary_path[PATH_MAX + 32];
static atomic_bool temporary_exists;

static mode_t mode_for_new_file(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (int)(slash + 1 - path) : 0;
}

/* Sets final_path to where the links lead, so that they stay. realpath needs a file there. */
static bool follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char target[PATH_MAX];
    for (int links = 0, kept = 0; links <= MOST_LINKS; links++) {
        if (snprintf(final_path + kept, (size_t)(PATH_MAX - kept), "%s", path) >= PATH_MAX - kept) {
            errno = ENAMETOOLONG;
            return false;
        }
        const ssize_t length = readlink(final_path, target, sizeof target - 1);
        if (length < 0) {
            return true;
        }
        target[length] = '\0';
        path = target;
        kept = target[0] == '/' ? 0 : folder_length(final_path);
    }
    errno = ELOOP;
    return false;
}

int start_whole_file(const char *path) {
    /* This also stops at a link that the system would not follow for us. */
    if ((access(path, W_OK) != 0 && errno != ENOENT) || !follow_links(path)) {
        return -1;
    }
    /* Beside the final file, so that the rename stays on one file system. */
    (void)snprintf(temporary_path, sizeof temporary_path, "%.*s.handrank-XXXXXX",
                   folder_length(final_path), final_path);
    const int file = mkstemp(temporary_path);
    if (file >= 0) {
        temporary_exists = true;
        struct stat old;
        const bool replaces = stat(path, &old) == 0;
        if (replaces) {
            (void)!fchown(file, old.st_uid, old.st_gid);
        }
        (void)fchmod(file, replaces ? old.st_mode & 0777 : mode_for_new_file());
    }
    return file;
}

bool finish_whole_file(int file) {
    /* Without the sync, a crash could leave the new name on a file that lacks its data. */
    if (temporary_exists &&
        (fsync(file) != 0 || close(file) != 0 || rename(temporary_path, final_path) != 0)) {
        return false;
    }
    temporary_exists = false;
    return true;
}

void discard_whole_file(void) {
    if (atomic_exchange(&temporary_exists, false)) {
        unlink(temporary_path);
    }
}
