/* Ranking and comparing hands.
 *
 * Every function validates every card. A hand gets rank 0 if it has a card outside the game's deck,
 * a duplicate card, or the wrong number of cards. Batch functions return the number of invalid
 * hands, and still rank the others. Outputs must not overlap inputs. */
#ifndef HANDRANK_EVAL_H
#define HANDRANK_EVAL_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Ranks one hand. For Omaha, pass the hole cards and then a five-card board. In hi-lo games, this
 * is the rank of the high hand. */
HR_API hr_rank hr_eval(hr_game game, const hr_card *cards, size_t count);

/* hr_eval for `hands` rows of `cards_per_hand` cards. */
HR_API size_t hr_eval_batch(hr_game game, const hr_card *cards, size_t cards_per_hand, size_t hands,
                            hr_rank *ranks);

/* Ranks a hand with a board of any size that the game allows. `board_count` is 0 in a game without
 * a board. */
HR_API hr_rank hr_eval_board(hr_game game, const hr_card *hand, size_t hand_count,
                             const hr_card *board, size_t board_count);

/* hr_eval_board for `hands` rows, each the hand and then its own board. */
HR_API size_t hr_eval_board_batch(hr_game game, const hr_card *cards, size_t hand_count,
                                  size_t board_count, size_t hands, hr_rank *ranks);

/* Ranks the low of a hi-lo hand. Returns its razz rank, 1 to 56, or HR_NO_LOW if it has none.
 * Returns 0 if the game is not hi-lo. */
HR_API hr_rank hr_eval_low(hr_game game, const hr_card *hand, size_t hand_count,
                           const hr_card *board, size_t board_count);

/* hr_eval_low for `hands` rows, each the hand and then its own board. */
HR_API size_t hr_eval_low_batch(hr_game game, const hr_card *cards, size_t hand_count,
                                size_t board_count, size_t hands, hr_rank *ranks);

/* Ranks `hands` sets of hole cards, of `hand_count` cards each, on one shared board. The board is
 * processed only once. A hand that shares a card with the board is invalid. In hi-lo games, these
 * are the ranks of the high hands. */
HR_API size_t hr_eval_holdings(hr_game game, const hr_card *cards, size_t hand_count, size_t hands,
                               const hr_card *board, size_t board_count, hr_rank *ranks);

/* Ranks hands given as bit masks. A card is bit 16 * suit + face, and the jokers are bits 13 and
 * 29. The rank is 0 if any other bit is set, and always in Omaha and badugi. In hi-lo games, it is
 * the rank of the high hand. */
HR_API hr_rank hr_eval_mask(hr_game game, uint64_t mask);
HR_API size_t hr_eval_masks(hr_game game, const uint64_t *masks, size_t hands, hr_rank *ranks);

/* Finds the winners of `rows` deals. A row is each player's `hand_count` cards and then the board,
 * all from one deck. `winners` receives a bit mask for each row, in which bit i is set if player i
 * has the best hand. `ranks`, which may be NULL, receives `players` ranks for each row.
 *
 * Returns the number of invalid rows, whose masks and ranks are 0. In a hi-lo game every row is
 * invalid, because there is no single best hand. */
HR_API size_t hr_winners_batch(hr_game game, const hr_card *cards, size_t players,
                               size_t hand_count, size_t board_count, size_t rows,
                               uint64_t *winners, hr_rank *ranks);

typedef enum { HR_TIE = 0, HR_BLACK_WINS = 1, HR_WHITE_WINS = 2, HR_INVALID = 255 } hr_verdict;

/* Compares two hands of `count` cards, each as hr_eval takes it. They may share cards, as two
 * hands on one board do. Hi-lo games have no single winner and give HR_INVALID. */
HR_API hr_verdict hr_compare(hr_game game, const hr_card *black, const hr_card *white,
                             size_t count);

/* hr_compare for `pairs` rows, each Black's cards and then White's. Stores each hr_verdict in one
 * byte, and returns how many are HR_INVALID. */
HR_API size_t hr_compare_batch(hr_game game, const hr_card *cards, size_t cards_per_hand,
                               size_t pairs, uint8_t *verdicts);

/* The name of the implementation that batch functions use on this processor, such as "avx2".
 * Results never depend on it. */
HR_API const char *hr_kernel_name(void);

#ifdef __cplusplus
}
#endif

#endif
