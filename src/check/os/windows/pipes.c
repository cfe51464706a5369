#include "check/os/windows/pipes.h"

#include <stdio.h>
#include <string.h>

enum { PIPE_BYTES = 1 << 16 };

static bool has_started(BOOL is_done) {
    return is_done || GetLastError() == ERROR_IO_PENDING;
}

static void start_reading(child_pipe *pipe) {
    pipe->taken = 0;
    pipe->has_failed =
        !has_started(ReadFile(pipe->ours, pipe->bytes, sizeof pipe->bytes, NULL, &pipe->transfer));
    if (pipe->has_failed) {
        SetEvent(pipe->transfer.hEvent);
    }
}

/* Only a named pipe can be used without waiting. */
HANDLE open_child_pipe(child_pipe *pipe, bool we_write) {
    static unsigned count;
    char name[64];
    (void)snprintf(name, sizeof name, "\\\\.\\pipe\\handrank-%lu-%u", GetCurrentProcessId(),
                   count++);
    const DWORD mode = FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE |
                       (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND);
    const DWORD their_access =
        we_write ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    pipe->transfer = (OVERLAPPED){.hEvent = CreateEventW(NULL, TRUE, TRUE, NULL)};
    pipe->ours = CreateNamedPipeA(name, mode, PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES,
                                  0, NULL);
    HANDLE theirs = pipe->ours != INVALID_HANDLE_VALUE && pipe->transfer.hEvent != NULL
                        ? CreateFileA(name, their_access, 0, NULL, OPEN_EXISTING, 0, NULL)
                        : INVALID_HANDLE_VALUE;
    if (theirs == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return NULL;
    }
    if (!we_write) {
        start_reading(pipe);
    }
    return theirs;
}

void close_child_pipe(child_pipe *pipe) {
    if (pipe->ours != NULL) {
        if (CancelIoEx(pipe->ours, &pipe->transfer)) {
            WaitForSingleObject(pipe->transfer.hEvent, INFINITE);
        }
        CloseHandle(pipe->ours);
        CloseHandle(pipe->transfer.hEvent);
        pipe->ours = NULL;
    }
}

bool is_idle(const child_pipe *pipe) {
    return WaitForSingleObject(pipe->transfer.hEvent, 0) == WAIT_OBJECT_0;
}

ptrdiff_t write_to_pipe(child_pipe *pipe, const void *bytes, size_t length) {
    if (pipe->ours == NULL || !is_idle(pipe)) {
        return pipe->ours == NULL ? -1 : 0;
    }
    const DWORD size = length < sizeof pipe->bytes ? (DWORD)length : sizeof pipe->bytes;
    memcpy(pipe->bytes, bytes, size);
    if (size > 0 && !has_started(WriteFile(pipe->ours, pipe->bytes, size, NULL, &pipe->transfer))) {
        close_child_pipe(pipe);
        return -1;
    }
    return (ptrdiff_t)size;
}

ptrdiff_t read_from_pipe(child_pipe *pipe, void *to, size_t most) {
    if (pipe->ours == NULL || !is_idle(pipe)) {
        return pipe->ours == NULL ? -1 : 0;
    }
    DWORD got = 0;
    if (pipe->has_failed || !GetOverlappedResult(pipe->ours, &pipe->transfer, &got, FALSE)) {
        close_child_pipe(pipe);
        return -1;
    }
    const size_t size = got - pipe->taken < most ? got - pipe->taken : most;
    memcpy(to, pipe->bytes + pipe->taken, size);
    pipe->taken += size;
    if (pipe->taken == got) {
        start_reading(pipe);
    }
    return (ptrdiff_t)size;
}
