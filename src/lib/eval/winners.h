/* Who wins each of many deals. */
#pragma once

#include "lib/kernel/kernel.h"

/* ranks[seat][row] is a seat's rank, for up to 64 seats. Stores for each row a mask of the seats
 * with the best one. A rank of 0 or HR_NO_LOW is out of the deal, so a mask can be empty. */
void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners);

/* Stores ranks[seat][row]. The columns are each seat's hand and then the board. Each deal must come
 * from one deck, or be void: all of its cards 255, which ranks 0. */
void hr_rank_seats(const hr_ranker *ranker, const hr_scoring *scoring, const hr_columns *deals,
                   size_t seats, size_t rows, hr_rank *const *ranks);

/* hr_winners_batch on this kernel, for one seat or more and at most HR_DECK cards a row. */
size_t hr_judge_deals(const hr_kernel *kernel, const hr_scoring *scoring, const hr_card *cards,
                      size_t seats, size_t rows, uint64_t *winners, hr_rank *ranks);

/* Where `boards` is NULL, each row of hands ends in its board. */
typedef struct {
    const hr_card *hands, *boards;
    size_t hands_step, boards_step; /* the cards in a row of each; 0 if one board serves all */
} hr_deal_rows;

/* hr_judge_deals, where the boards may lie apart from the hands. */
size_t hr_judge_deal_rows(const hr_kernel *kernel, const hr_scoring *scoring,
                          const hr_deal_rows *from, size_t seats, size_t rows, uint64_t *winners,
                          hr_rank *ranks);
