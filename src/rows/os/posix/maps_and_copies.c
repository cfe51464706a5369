/* Maps, copies of descriptors and temporary files: the part of files.h that WASI lacks. */
#include "rows/os/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

int os_duplicate(int file) {
    return fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int os_temporary_file(void) {
    FILE *stream = tmpfile();
    if (stream == NULL) {
        return -1;
    }
    const int file = os_duplicate(fileno(stream));
    (void)fclose(stream);
    return file;
}

const char *os_map(int file, size_t size) {
    const void *map = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    return map != MAP_FAILED ? map : NULL;
}

void os_unmap(const char *map, size_t size) {
    munmap((void *)map, size);
}

void os_release_pages(const char *start, size_t length) {
    (void)madvise((void *)start, length, MADV_DONTNEED);
}
