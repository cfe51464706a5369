/* Loading a shared library, for good. */
#pragma once

#include "lib/core/text.h"

typedef void (*os_function)(void);

/* A path without a folder names a file in the current one. On a failure, adds the reason and gives
 * NULL. */
void *os_load_library(const char *path, hr_text *error);

/* NULL if the library exports no such name. */
os_function os_find_function(void *library, const char *name);
