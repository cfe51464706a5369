/* A file that appears whole or not at all: it is written under another name, and renamed. There is
 * one at a time. */
#pragma once

#include <stdbool.h>

/* Returns a descriptor, or -1 with errno set. It has the permissions of the file that it will
 * replace. */
int start_whole_file(const char *path);

/* If a file was started, closes it and puts it in place. False with errno set if that fails. */
bool finish_whole_file(int file);

/* Removes the unfinished file, if any. Safe in a signal handler. */
void discard_whole_file(void);
