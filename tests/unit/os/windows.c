#include "../support.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum { PAGE_BYTES = 4096 };

static size_t in_whole_pages(size_t size) {
    return (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

void *guarded_alloc(size_t size) {
    const size_t usable = in_whole_pages(size);
    char *start = VirtualAlloc(NULL, usable + PAGE_BYTES, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    assert_non_null(start);
    assert_true(VirtualProtect(start + usable, PAGE_BYTES, PAGE_NOACCESS, &(DWORD){0}));
    return start + usable - size;
}

void guarded_free(void *memory, size_t size) {
    assert_true(VirtualFree((char *)memory + size - in_whole_pages(size), 0, MEM_RELEASE));
}

void open_pipe(int ends[2]) {
    assert_int_equal(_pipe(ends, 1 << 16, _O_BINARY), 0);
}
