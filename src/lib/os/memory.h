/* Memory that is aligned more strictly than malloc's. Windows has no aligned_alloc. */
#pragma once

#include <stddef.h>

/* The size is a multiple of the alignment. NULL if there is no memory. */
void *hr_aligned_alloc(size_t alignment, size_t size);
void hr_aligned_free(void *memory);
