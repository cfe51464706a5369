/* Memory for what is too large for the stack. */
#pragma once

#include "cli/support/report.h"

#include <stdlib.h>

/* Zeros, to be freed. Exits if there is no memory. */
static inline void *allocate_or_exit(size_t size) {
    void *memory = calloc(1, size);
    if (memory == NULL) {
        fail_out_of_memory();
    }
    return memory;
}
