/* A process of its own, the reaper, stands between handrank and the program under test. It ends
 * that program and all that it started, even if handrank is killed. */
#pragma once

#include "check/os/child.h"

#include <stdnoreturn.h>

/* Runs the program until it exits or the `lifeline` socket closes. Then kills whatever is left, and
 * writes a child_ending to the lifeline. Call it after a fork, with every signal blocked. */
noreturn void run_and_reap(const child_program *program, int input, int output, int lifeline);
