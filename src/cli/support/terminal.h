/* What only a terminal gets: colour, bars and progress. */
#pragma once

#include "lib/core/text.h"

typedef enum { PLAIN, BOLD, DIM, RED, GREEN, CYAN } style;

/* The escape sequence, or "" unless the descriptor is a terminal and NO_COLOR is unset. */
const char *colour(int descriptor, style which);

/* Prints to stderr at once, and on a terminal after all that was printed to stdout. Windows buffers
 * both streams. */
void print_message(const char *format, ...) HR_PRINTF(1);

/* Prints a bar to stdout: `fraction` of `width` columns, padded to that width. */
void print_bar(double fraction, unsigned width);

/* Shows "LABEL 42%" on stderr, from a second after the first call, and only on a terminal. With a
 * total of 0 it shows "LABEL 1234". Cheap enough to call often, from one thread at a time. */
void show_progress(const char *label, uint64_t done, uint64_t total);

/* Wipes the progress line. Safe in a signal handler. */
void clear_progress(void);

/* The same, if stdout is a terminal too. */
void clear_progress_before_output(void);
