/* Exact equity of ranges reads seven-card ranks straight from two tables. */
#ifndef HANDRANK_LIB_EQUITY_EXACT_KERNEL_TABLES_H
#define HANDRANK_LIB_EQUITY_EXACT_KERNEL_TABLES_H

#include "lib/equity/spot.h"

typedef struct {
    const hr_rank *by_faces, *by_mask; /* as in hr_order */
    hr_rank *memory;                   /* for the caller to free */
} hr_kernel_tables;

/* The library's kernels share the library's tables. Any other, such as the reference, is asked for
 * every entry. False if there is no memory. */
bool hr_get_kernel_tables(const hr_spot *spot, hr_kernel_tables *tables);

#endif
