/* What --summary prints. */
#ifndef HANDRANK_CLI_SCORE_SUMMARY_H
#define HANDRANK_CLI_SCORE_SUMMARY_H

#include "rows/run/engine.h"

void print_summary(output_format format, const row_format *rows, const row_totals *totals,
                   uint64_t digest);

#endif
