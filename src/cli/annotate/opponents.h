/* The flags for the opponents and the sampling of the equity columns. */
#pragma once

#include "cli/support/arguments.h"
#include "rows/compute/added.h"

extern const flag against_flag;
extern const flag opponents_flag;

/* Fills in the request, whose kinds are known, and fits the format to it. Exits on a mistake. */
void choose_opponents(const arguments *args, column_request *request, row_format *format);
