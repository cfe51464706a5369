/* The parts of the showdown command. */
#pragma once

#include "rows/plan/format.h"
#include "rows/read/showdown.h"
#include "rows/run/scan.h"
#include "rows/write/record.h"

typedef struct {
    row_format rows;
    output_format format;
    hr_odd_chips odd_chips;
    bool adds_expected;
    const hr_kernel *kernel;
} showdown_options;

/* Pays a checked showdown as the options say. `cache` may be NULL. */
hr_status settle_as_asked(written_showdown *written, const showdown_options *options,
                          hr_payout_cache *cache, hr_fault *fault);

/* Returns the exit status. */
int settle_file(const char *path, const showdown_options *options, const scan_options *scan);

/* For a person: a table of the seats, then each pot. */
void add_showdown_report(buffer *text, const written_showdown *settled);

/* For a file: winners, low winners in a hi-lo game, payouts, any expected payouts and the
 * reason, between tabs. */
void add_showdown_row(buffer *text, const written_showdown *settled);

/* `settled` is NULL for a bad line, and `line_number` 0 for a showdown that is not from a file. */
void add_showdown_json(buffer *text, const written_showdown *settled, uint64_t line_number);

/* A row for each seat, and one for a bad line. The arguments are as above. */
void add_showdown_csv(buffer *text, const showdown_options *options,
                      const written_showdown *settled, uint64_t line_number);
void add_showdown_csv_header(buffer *text, const showdown_options *options, bool is_from_file);
