/* Writes a plan as the equivalent flags, quoted for a shell, each with a space before it. */
#pragma once

#include "rows/plan/plan.h"

void add_shell_word(buffer *to, const char *word);

/* The flags that choose the plan's columns. */
void add_column_flags(const read_plan *plan, buffer *to);

/* The flags that would also take the last of these ignored columns. */
void suggest_flags(const read_plan *plan, const table_column *ignored, size_t count, buffer *to);
