/* Files and folders. Paths are UTF-8, and no child process inherits a descriptor. A call that fails
 * gives -1, false or NULL, and sets errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { OS_REGULAR_FILE, OS_FOLDER, OS_PIPE_OR_DEVICE } os_file_kind;

typedef struct {
    os_file_kind kind;
    uint64_t size;
    uint64_t device, number; /* these tell regular files apart; some drives give all the number 0 */
} os_file_status;

bool os_status_of_file(int file, os_file_status *status);
bool os_status_of_path(const char *path, os_file_status *status);

int os_open_to_read(const char *path);
int os_duplicate(int file);

/* A binary stream that reads the file, or that adds to its end. */
FILE *os_open_stream(const char *path, bool appends);

/* A file to write and read, which is gone once it is closed. */
int os_temporary_file(void);

/* Cuts a regular file to no bytes, and leaves any other alone. */
bool os_empty_file(int file);

/* Waits for at least one byte. Gives the number read, which is 0 at the end. */
ptrdiff_t os_read(int file, void *to, size_t most);

/* The same, for a regular file and from any thread. It may move the file's position. */
ptrdiff_t os_read_at(int file, void *to, size_t most, uint64_t offset);

/* Whether os_read would return at once. */
bool os_is_ready_to_read(int file);

/* Writes all of the bytes. The cause is EPIPE if a pipe's reader has left. */
bool os_write(int file, const void *bytes, size_t length);

/* Asks for a larger buffer if the file is a pipe, so that reads are fewer and longer. */
void os_widen_pipe(int file);

/* NULL if the file cannot be mapped, which on some systems is always so. */
const char *os_map(int file, size_t size);
void os_unmap(const char *map, size_t size);

/* Gives back the memory of whole pages of a map, which stay readable. */
void os_release_pages(const char *start, size_t length);

/* Whether the character ends a folder's part of a path. */
bool os_is_separator(char character);

/* Calls `visit` with each name in the folder, "." and ".." too, until that gives false. Fails only
 * if the folder cannot be opened. */
bool os_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                    void *context);
