/* Standard output. A call that fails gives false or -1, and sets errno. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the path names a file that another program has opened for us, as /dev/fd/3 does. */
bool os_names_a_descriptor(const char *path);

/* Opens a pipe, a device or such a file. A regular file is added to. */
int os_open_in_place(const char *path, bool is_regular);

/* Makes standard output another name of the file, which stays open. */
bool os_send_output_to(int file);

/* Where the next write lands, or -1 if the output cannot be rewritten. */
int64_t os_output_position(void);
bool os_rewrite_output(uint64_t offset, const void *bytes, size_t length);

/* Whether a write that has just failed with this errno value met a pipe without a reader. */
bool os_reader_has_left(int cause);
