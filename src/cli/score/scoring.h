/* What `compare` and `rank` share, which is all but the number of hands on a line. */
#pragma once

#include "cli/support/common_flags.h"
#include "cli/support/dry_run.h"
#include "cli/support/row_flags.h"
#include "rows/run/engine.h"

extern const flag format_flag;
extern const flag explain_flag;
extern const flag summary_flag;
extern const flag cards_flag;

#define SCORING_FLAGS                                                                              \
    &game_flag, &cards_flag, &format_flag, &explain_flag, &summary_flag, &output_flag,             \
        &on_error_flag, &dry_run_flag, &input_flag, &columns_flag, &delimiter_flag, &na_flag,      \
        &header_flag, &every_line_flag, &mixed_flag, &hand_size_flag, &board_size_flag,            \
        &shard_flag, &threads_flag, &kernel_flag

/* Scores the command's files, and returns the exit status. */
int run_scoring(const arguments *args, hr_game default_game, unsigned hands);

/* What --summary prints. */
void print_summary(output_format format, const row_format *rows, const row_totals *totals,
                   uint64_t digest);
