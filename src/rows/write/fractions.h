/* The added columns that take more than a rank: strength and equity. */
#pragma once

#include "lib/equity/rows/solver.h"
#include "rows/write/annotation.h"

/* By seat and row. NaN is an empty cell. */
typedef struct {
    double strength[MAX_HANDS][BATCH_ROWS];
    double equity[HR_SEATS][BATCH_ROWS];
} batch_fractions;

static inline bool is_fraction(addition kind) {
    return kind == ADD_STRENGTH || kind == ADD_EQUITY;
}

static inline double fraction_at(const batch_fractions *all, const added_column *which,
                                 size_t index) {
    return (which->kind == ADD_EQUITY ? all->equity : all->strength)[which->seat][index];
}

/* One solver serves all of a table's batches and threads. Stores NULL if no fraction is wanted.
 * False if there is no memory. */
bool open_solver_for(const row_format *format, const addition_list *wanted, const hr_kernel *kernel,
                     hr_solver **solver);

/* Fills in the wanted fractions of the part's rows. Fails only if memory runs out. */
hr_status find_fractions(hr_solver *solver, const addition_list *wanted, const scored_rows *part,
                         batch_fractions *out);
