/* Calling a function of a shared library on many hands. It runs in a child process, on one thread,
 * so that it may crash or hang. */
#pragma once

#include "check/against/plan.h"

typedef int64_t (*hand_function)(const unsigned char *cards, size_t count);

/* Whether the name is FILE:SYMBOL. */
bool names_a_function(const char *name);

/* Loads such a name into this process for good. If that fails, adds the reason and gives NULL. */
hand_function load_function(const char *name, hr_text *error);

enum { CALLS_IN_BATCH = 8192 };

/* Takes up to a batch of answers. The rows have ROW_SLACK. */
typedef void (*number_taker)(void *context, const hr_card *rows, const int64_t *numbers,
                             size_t count, uint64_t first_line);

/* What the child runs. `main` gives it to os_run_if_child. */
void answer_library_calls(void *shared, int input, int output);

/* Asks the plan's library all the questions, and fills in the result's `exchange`, `unanswered`
 * and `load_error`. Returns only when the child is gone. */
void call_library(const against_plan *plan, question_series *questions, number_taker take,
                  void *context, against_result *result);
