/* Range-against-range showdown values on a fixed board, for solvers. A holding is one player's hole
 * cards. docs/solvers.md has examples. */
#ifndef HANDRANK_BOARD_H
#define HANDRANK_BOARD_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HR_MAX_BOARD_HOLDINGS 4194304 /* in one list */

/* A board with two lists of holdings, ours and the opponent's, already ranked and sorted. It is
 * immutable, so threads may share it. */
typedef struct hr_board hr_board;

/* Prepares a board of 3 to 5 cards in hold'em, short deck or four-card Omaha. Hands are ranked on
 * these cards only, without dealing the rest of the board.
 *
 * Each holding has `hand_count` cards. The lists are copied. They may be empty, be in any order,
 * and contain duplicates. A holding that shares a card with the board is ignored: its results are
 * 0, and so is its weight. Any other invalid card is an error, and `error->player` is then 1 for
 * our list or 2 for theirs. `*created` is NULL after a failure. */
HR_API hr_status hr_board_create(hr_game game, const hr_card *board, size_t board_count,
                                 size_t hand_count, const hr_card *ours, size_t our_count,
                                 const hr_card *theirs, size_t their_count, hr_board **created,
                                 hr_error *error);

/* Does nothing if `board` is NULL. */
HR_API void hr_board_free(hr_board *board);

/* For each of our holdings, sums the weights of the opponent's holdings that it beats (`wins`),
 * that it ties (`ties`), and that it can face at all (`totals`). Holdings that share a card with
 * ours are left out of all three sums.
 *
 * One call can process several weight vectors. They are interleaved: the weight of holding h in
 * vector v is weights[h * vectors + v]. The outputs have the same layout. Any output may be NULL,
 * and none may overlap the weights.
 *
 * The sums use fixed point. So a result is never negative, is exactly 0 if no weight contributes to
 * it, and depends on neither the processor nor the other vectors. If the opponent has n holdings,
 * whose weights on this board add up to W, the error in a result x is at most x * 2^-22 + n * W *
 * 2^-30. In Omaha the last factor is 2^-51.
 *
 * A weight that is negative or not finite gives HR_ERROR_ARGUMENT, and unspecified outputs. */
HR_API hr_status hr_board_values(const hr_board *board, const float *weights, size_t vectors,
                                 float *wins, float *ties, float *totals);

/* Explains why hr_board_values would reject these arguments. The error's message gives the position
 * of the first bad weight. */
HR_API hr_status hr_board_check_weights(const hr_board *board, const float *weights, size_t vectors,
                                        hr_error *error);

#ifdef __cplusplus
}
#endif

#endif
