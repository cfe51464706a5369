/* Compressed files are read through the system's own programs. */
#pragma once

#include "rows/source/failure.h"

#include <sys/types.h>

typedef struct {
    const char *program;
    pid_t process; /* 0 if none runs */
    int report;    /* the pipe on which its exit status comes */
    int status;    /* once it has ended; 0 is success */
} unpacker;

/* Gives the file to the program, and replaces `*file` with the pipe that it writes to. */
bool start_unpacker(unpacker *child, const char *program, int *file, failure *why);

/* Once the pipe has ended: fails unless the program succeeded. May be called again. */
bool finish_unpacker(unpacker *child, failure *why);

void stop_unpacker(unpacker *child);
