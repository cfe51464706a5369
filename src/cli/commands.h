/* The program's commands. */
#pragma once

#include "cli/support/arguments.h"

extern const command annotate_command;
extern const command compare_command;
extern const command rank_command;
extern const command deal_command;
extern const command showdown_command;
extern const command history_command;
extern const command equity_command;
extern const command range_command;
extern const command verify_command;
extern const command judge_command;
