/* --dry-run: says how inputs would be read, and scores nothing. */
#pragma once

#include "cli/support/reading.h"

extern const flag dry_run_flag;

/* Prints to standard output even under -o, and returns the exit status. */
int show_plans(const arguments *args, input_paths inputs, const row_format *format);
