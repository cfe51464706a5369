/* A file that appears whole or not at all: it is written under another name, and renamed. There is
 * one at a time. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* Returns a descriptor, or -1 with errno set. `old` is the file that it will replace, or NULL. */
int start_whole_file(const char *path, const struct stat *old);

/* If a file was started, closes it and puts it in place. False with errno set if that fails. */
bool finish_whole_file(int file);

/* Removes the unfinished file, if any. Safe in a signal handler. */
void discard_whole_file(void);
