#include "../support.h"

#include <sys/mman.h>
#include <unistd.h>

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t in_whole_pages(size_t size) {
    return (size + page_size() - 1) / page_size() * page_size();
}

void *guarded_alloc(size_t size) {
    char *start = mmap(NULL, in_whole_pages(size) + page_size(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(start != MAP_FAILED);
    assert_int_equal(mprotect(start + in_whole_pages(size), page_size(), PROT_NONE), 0);
    return start + in_whole_pages(size) - size;
}

void guarded_free(void *memory, size_t size) {
    char *start = (char *)memory + size - in_whole_pages(size);
    assert_int_equal(munmap(start, in_whole_pages(size) + page_size()), 0);
}

void open_pipe(int ends[2]) {
    assert_int_equal(pipe(ends), 0);
}
