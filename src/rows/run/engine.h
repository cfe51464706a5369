/* The row engine: reader, card columns, scores and added columns, writer. */
#pragma once

#include "rows/read/reader.h"
#include "rows/run/scan.h"
#include "rows/write/writer.h"

typedef struct {
    row_format rows;
    scan_options scan;
    const hr_kernel *kernel; /* NULL for the fastest */
    bool count_outcomes;
    bool skips_shared; /* does not count the pairs that have a card in both hands */
} engine_options;

/* Reads text or .npy, sends what the writer makes of each row to the listener, and adds to the
 * totals. */
bool run_engine(source *input, const engine_options *options, const row_writer *writer,
                const scan_listener *listener, row_totals *totals, failure *why);

/* The same after planning, with any reader. `first` may come from earlier rows of the table. */
typedef struct {
    const engine_options *options;
    reader reader;
    const row_writer *writer;
    first_shape first;
} engine;

bool run_planned(engine *run, source *input, const scan_listener *listener, row_totals *totals,
                 failure *why);

/* Reports what was passed over above the data. */
void tell_top(const scan_listener *listener, const read_plan *plan, row_totals *totals);
