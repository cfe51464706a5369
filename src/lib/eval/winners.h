/* Who wins each of many deals. */
#pragma once

#include "lib/kernel/kernel.h"

/* ranks[seat][row] is a seat's rank, for up to 64 seats. Stores for each row a mask of the seats
 * with the best one. A rank of 0 or HR_NO_LOW is out of the deal, so a mask can be empty. */
void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners);

/* Holds these columns to the game's deck, with no gaps. */
hr_deck_check hr_deck_check_of(hr_game game, hr_card *const *at, size_t columns);

/* Sets `is_bad` to 1 for a deal with a card twice or one outside the deck, and to 0 for any other.
 * Returns how many are bad. */
size_t hr_find_bad_deals(const hr_ranker *ranker, const hr_deck_check *deals, size_t rows,
                         uint8_t *is_bad);

/* Each seat's `hand` columns, and then the board's. */
typedef struct {
    hr_card *const *at;
    size_t seats, hand;
    const char *upcoming; /* as in hr_columns, with enough for two seats */
} hr_seat_columns;

/* Stores ranks[seat][row] for the rows from `from` up to `to`, whatever their cards. Returns how
 * many hands are invalid. */
size_t hr_rank_each_seat(const hr_ranker *ranker, const hr_scoring *scoring,
                         const hr_seat_columns *deals, size_t from, size_t to,
                         hr_rank *const *ranks);

/* The same, quicker, as the seats share the work on the board. Each deal must come
 * from one deck, or be void: all of its cards 255, which ranks 0. */
void hr_rank_seats(const hr_ranker *ranker, const hr_scoring *scoring, const hr_columns *deals,
                   size_t seats, size_t rows, hr_rank *const *ranks);

/* hr_winners_batch on this kernel, for one seat or more and at most HR_MAX_ROW_CARDS a row. */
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
