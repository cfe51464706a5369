/* Deals that are laid out card by card, ranked by the kernel and counted. Sampling works this way
 * in every game, and so does enumeration in all but hold'em and short deck. */
#pragma once

#include "lib/equity/job.h"
#include "lib/equity/shares.h"

typedef hr_card hr_batch_column[HR_BATCH];

typedef struct {
    hr_rank of[2][HR_SEATS][HR_BATCH]; /* by side */
} hr_batch_ranks;

/* Too large for the stack. */
typedef struct {
    /* One for each card of a deal: the board's, then each hand's. Known cards come first. */
    hr_batch_column columns[HR_LARGEST_DECK];
    hr_batch_ranks ranks;
    hr_shares shares;
} hr_batch;

static inline unsigned hr_hand_column(const hr_spot *spot, unsigned seat) {
    return spot->board_size + seat * spot->hand_size;
}

/* Shares are in units of which a whole pot has HR_BOTH_HALVES, to allow for hi-lo games. */
enum { HR_BOTH_HALVES = 2 * HR_POT };

typedef struct {
    uint64_t wins, ties, shares, squares;
} hr_count;

typedef struct {
    uint64_t deals;
    hr_count whole[HR_SEATS];
    hr_count high[HR_SEATS], low[HR_SEATS]; /* in hi-lo games; each as if it were a pot of HR_POT */
    uint64_t categories[HR_SEATS][HR_CATEGORY_COUNT]; /* if the spot asks for them */
} hr_counts;

/* Writes the known cards into their columns. */
void hr_open_batch(const hr_spot *spot, hr_batch *batch);

/* Ranks every hand with the first `board_size` cards of the board. */
void hr_rank_batch(const hr_spot *spot, hr_batch *batch, unsigned board_size, size_t deals);

/* `shares` gets each player's: of HR_POT, or in hi-lo games of HR_BOTH_HALVES. */
void hr_count_ranks(const hr_spot *spot, const hr_batch_ranks *ranks, size_t deals,
                    hr_shares *shares, hr_counts *counts);

/* Both of the above. It also adds to the spot's holdings, under the job's lock. */
void hr_count_batch(const hr_spot *spot, hr_job *job, hr_batch *batch, size_t deals,
                    hr_counts *counts);

/* How many deals of two players end each way for one of them: by the high, and then the low. */
enum { HR_LOSES, HR_TIES, HR_WINS, HR_NOBODY_HAS_ONE };
typedef struct {
    uint64_t of[HR_WINS + 1][HR_NOBODY_HAS_ONE + 1];
} hr_outcomes;

/* Overwrites `scratch`. */
void hr_count_outcomes(const hr_spot *spot, unsigned seat, const hr_outcomes *outcomes,
                       hr_batch *scratch, hr_counts *counts);

void hr_add_counts(const hr_counts *part, uint64_t times, hr_counts *total);

/* Safe from any of the job's threads. Integer sums come out the same in any order. */
void hr_merge_counts(hr_job *job, const hr_counts *part, hr_counts *total);

/* Rough nanoseconds to rank and count one deal. */
double hr_deal_cost(const hr_spot *spot);

void hr_report_counts(const hr_spot *spot, const hr_counts *counts, hr_method method,
                      hr_equity_result *result);
