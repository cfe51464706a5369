/* Compressed files are read through the system's own programs. */
#pragma once

#include "rows/source/failure.h"

#include <sys/types.h>

typedef struct {
    const char *program;
    pid_t process; /* 0 if none runs */
} unpacker;

/* Gives the file to the program, and replaces `*file` with the pipe that it writes to. */
bool start_unpacker(unpacker *child, const char *program, int *file, failure *why);

/* Once the pipe has ended: fails unless the program succeeded. */
bool finish_unpacker(unpacker *child, failure *why);

void stop_unpacker(unpacker *child);
