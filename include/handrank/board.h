/* The showdown values of many holdings on one board, as a solver needs them again and again.
 * docs/solvers.md has examples. */
#ifndef HANDRANK_BOARD_H
#define HANDRANK_BOARD_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HR_MAX_BOARD_HOLDINGS 4194304 /* in one list */

/* Two lists of holdings on one board, ranked and sorted. It never changes, so threads may share it.
 */
typedef struct hr_board hr_board;

/* Prepares a board of 3 to 5 cards in hold'em, short deck or four-card Omaha. Hands are ranked on
 * the board as it stands, with no cards to come. Each list has `hand_count` cards a holding, and is
 * copied. It may be empty or in any order, and may have a holding twice. A holding with a card of
 * the board counts for nothing. Any other bad card is an error, whose `player` is 1 for our list
 * and 2 for theirs. `*created` is NULL after a failure. */
HR_API hr_status hr_board_create(hr_game game, const hr_card *board, size_t board_count,
                                 size_t hand_count, const hr_card *ours, size_t our_count,
                                 const hr_card *theirs, size_t their_count, hr_board **created,
                                 hr_error *error);

/* Takes NULL too. */
HR_API void hr_board_free(hr_board *board);

/* `weights` has `vectors` numbers for each of their holdings, side by side: any finite values from
 * 0 up. For each of our holdings, and each vector, this stores the weight that it beats, the weight
 * that it ties, and the total that it can meet, which leaves out the holdings that share a card
 * with it. Outputs are laid out like the weights. Any may be NULL, and none may overlap the
 * weights.
 *
 * The sums are in fixed point. So a result is never negative, is 0 where no weight counts, and
 * depends on neither the processor nor the other vectors. With n holdings of theirs, whose weights
 * on this board add up to W, a result x is within x * 2^-22 + n * W * 2^-30 of the truth. In Omaha
 * the last factor is 2^-51.
 *
 * A weight that is negative or not finite is HR_ERROR_ARGUMENT, and then the outputs mean nothing.
 */
HR_API hr_status hr_board_values(const hr_board *board, const float *weights, size_t vectors,
                                 float *wins, float *ties, float *totals);

/* Fails on the arguments that hr_board_values refuses, with the place of the first bad weight. */
HR_API hr_status hr_board_check_weights(const hr_board *board, const float *weights, size_t vectors,
                                        hr_error *error);

#ifdef __cplusplus
}
#endif

#endif
