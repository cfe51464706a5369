/* Testing another evaluator: a command, a function in a shared library, or a callback. */
#pragma once

#include "check/against/plan.h"

/* Wrong answers go to the log, which starts as zeros but for its observer. It is too large for a
 * small stack. */
against_result check_against(const against_plan *plan, failure_log *log);
