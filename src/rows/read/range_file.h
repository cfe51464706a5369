/* The text of a range that is given as @FILE. */
#pragma once

#include "rows/source/buffer.h"
#include "rows/source/failure.h"

/* Reads the file as any other input is read: with a byte order mark, as UTF-16 or compressed. "-"
 * is standard input. The text loses its last line ends, and ends in a NUL, which `length` leaves
 * out. Free it whatever the result. */
bool read_range_file(const char *path, buffer *text, failure *why);
