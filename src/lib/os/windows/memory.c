#include "lib/os/memory.h"

#include <malloc.h>

void *hr_aligned_alloc(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void hr_aligned_free(void *memory) {
    _aligned_free(memory);
}
