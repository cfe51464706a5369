/* The row engine: source, reader, card columns, scores, writer. */
#pragma once

#include "rows/run/scan.h"
#include "rows/write/writer.h"

typedef struct {
    row_format rows;
    scan_options scan;
    const hr_kernel *kernel; /* NULL for the fastest */
    bool count_outcomes;
} engine_options;

/* Reads text or .npy, sends what the writer makes of each row to the listener, and adds to the
 * totals. */
bool run_engine(source *input, const engine_options *options, const row_writer *writer,
                const scan_listener *listener, row_totals *totals, failure *why);

/* Reports what was passed over above the data. */
void tell_top(const scan_listener *listener, const text_layout *layout, row_totals *totals);
