/* Compressed files are read through the system's own programs. */
#pragma once

#include "rows/os/filter.h"
#include "rows/source/failure.h"

typedef struct {
    const char *program;
    os_filter filter;
} unpacker;

/* Gives the file to the program, and replaces `*file` with the pipe that it writes to. */
bool start_unpacker(unpacker *child, const char *program, int *file, failure *why);

/* Once the pipe has ended: fails unless the program succeeded. May be called again. */
bool finish_unpacker(unpacker *child, failure *why);
