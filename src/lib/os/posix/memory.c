#include "lib/os/memory.h"

#include <stdlib.h>

void *hr_aligned_alloc(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void hr_aligned_free(void *memory) {
    free(memory);
}
