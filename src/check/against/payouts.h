/* The showdown protocol: judging a command's payouts, and shrinking its failures. */
#pragma once

#include "check/against/plan.h"

/* To shrink, it runs the command again, once for each step. */
void check_payouts(const against_plan *plan, failure_log *log, against_result *result);
