/* Each command has a file of its own. */
#ifndef HANDRANK_CLI_COMMANDS_H
#define HANDRANK_CLI_COMMANDS_H

#include "cli/support/arguments.h"

extern const command compare_command;
extern const command rank_command;
extern const command deal_command;
extern const command showdown_command;
extern const command equity_command;
extern const command range_command;
extern const command verify_command;
extern const command judge_command;

#endif
