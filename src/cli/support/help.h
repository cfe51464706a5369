#pragma once

#include "cli/support/arguments.h"

void print_program_help(const command *const *commands, size_t count);
void print_command_help(const command *of);
void print_version(void);
