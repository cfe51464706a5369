/* The flags that mean the same in every command. */
#pragma once

#include "cli/support/arguments.h"
#include "lib/kernel/kernel.h"

extern const flag game_flag;
extern const flag threads_flag;
extern const flag kernel_flag;
extern const flag seed_flag;
extern const flag output_flag;

/* Without the `format` flag, the output is in the format `used`. Prints a note if the name after -o
 * has the extension of another one. */
void note_unused_format(const arguments *args, const flag *format, const char *used);

/* Decided by the `format` flag, or without it by the extension of the name after -o. */
bool wants_svg(const arguments *args, const flag *format);

hr_game chosen_game(const arguments *args, hr_game otherwise);
unsigned chosen_threads(const arguments *args);
const hr_kernel *chosen_kernel(const arguments *args);
