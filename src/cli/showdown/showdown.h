/* The parts of the showdown command. */
#pragma once

#include "rows/plan/format.h"
#include "rows/read/showdown.h"
#include "rows/run/scan.h"

typedef struct {
    row_format rows;
    bool as_json;
    const hr_kernel *kernel;
} showdown_options;

/* Returns the exit status. */
int settle_file(const char *path, const showdown_options *options, const scan_options *scan);

/* For a person: a table of the seats, then each pot. */
void add_showdown_report(buffer *text, const written_showdown *settled);

/* For a file: winners, low winners in a hi-lo game, payouts and the reason, between tabs. */
void add_showdown_row(buffer *text, const written_showdown *settled);

/* `settled` is NULL for a bad line, and `line_number` 0 for a showdown that is not from a file. */
void add_showdown_json(buffer *text, const written_showdown *settled, uint64_t line_number);
