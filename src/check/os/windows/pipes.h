/* A pipe to or from a child, which we can use without waiting. Windows has no poll for pipes: a
 * read or write is started, and an event says when it is done. */
#pragma once

#include "rows/os/windows/win32.h"

#include <stddef.h>

typedef struct {
    HANDLE ours;         /* NULL once closed */
    OVERLAPPED transfer; /* its event is set while no transfer is under way */
    size_t taken;        /* of the bytes that the last read brought */
    bool has_failed;     /* the last read could not start */
    char bytes[1 << 14];
} child_pipe;

/* Gives the child's end, or NULL with errno set. Close the pipe whatever the result. */
HANDLE open_child_pipe(child_pipe *pipe, bool we_write);

/* Gives up a transfer that is under way. */
void close_child_pipe(child_pipe *pipe);

bool is_idle(const child_pipe *pipe);

/* As write_to_child and read_from_child. */
ptrdiff_t write_to_pipe(child_pipe *pipe, const void *bytes, size_t length);
ptrdiff_t read_from_pipe(child_pipe *pipe, void *to, size_t most);
