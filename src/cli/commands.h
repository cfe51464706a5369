/* Each command has a file of its own. */
#ifndef HANDRANK_CLI_COMMANDS_H
#define HANDRANK_CLI_COMMANDS_H

#include "cli/arguments.h"

extern __attribute__((weak)) const command compare_command;
extern __attribute__((weak)) const command rank_command;
extern __attribute__((weak)) const command deal_command;
extern __attribute__((weak)) const command showdown_command;
extern __attribute__((weak)) const command equity_command;
extern __attribute__((weak)) const command range_command;
extern __attribute__((weak)) const command verify_command;
extern __attribute__((weak)) const command judge_command;

#endif
