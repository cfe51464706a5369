/* What --summary prints. */
#ifndef HANDRANK_CLI_SUMMARY_H
#define HANDRANK_CLI_SUMMARY_H

#include "run/score.h"

void print_summary(result_format format, const row_format *rows, const score_totals *totals,
                   uint64_t digest);

#endif
