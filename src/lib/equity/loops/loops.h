/* The inner loops of equity. They are plain C and free of branches, so that the compiler turns them
 * into vector code, and are compiled once for each instruction set. All give the same results. */
#pragma once

#include "lib/equity/batch.h"
#include "lib/equity/sample/alias_table.h"
#include "lib/equity/sample/stub_dealer.h"

enum { HR_DRAWS = 128 }; /* indexes that are drawn at a time */

typedef struct {
    /* Splits HR_POT among the best ranks in each of up to HR_BATCH deals, given one list of ranks
     * for each player. Nobody gets anything where all have HR_NO_LOW. */
    void (*split_pots)(const hr_rank *const *ranks, unsigned players, size_t deals,
                       hr_shares *shares);
    /* Adds one player's shares times `scale`, where `pot` is a win before scaling. */
    void (*count_shares)(const int16_t *shares, size_t deals, int16_t pot, uint64_t scale,
                         hr_count *count);
    /* Adds each player's score, times `sign`, where column i stands for ways[i] <= 1024 deals. */
    void (*score_columns)(const hr_rank *const *ranks, unsigned players, const int16_t *ways,
                          size_t columns, int64_t sign, hr_score *scores);

    /* Stores HR_DRAWS independent draws. */
    void (*draw_indexes)(const hr_alias_table *aliases, hr_random *random, uint32_t *indexes);
    /* Fills the dealer's open columns, in all HR_BATCH deals. */
    void (*deal_stub)(const hr_stub_dealer *dealer, hr_random *random, hr_batch *batch);
} hr_equity_loops;

extern const hr_equity_loops hr_portable_loops, hr_avx2_loops;

const hr_equity_loops *hr_loops_of(const hr_kernel *kernel);
