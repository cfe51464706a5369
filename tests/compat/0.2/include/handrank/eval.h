/* Ranking and comparing hands.
 *
 * Every call checks every card. A hand with a card outside the game's deck, a card twice, or a
 * number of cards that the game does not take gets rank 0. Batch calls return how many hands were
 * invalid, and still rank the others. Outputs must not overlap inputs. */
#ifndef HANDRANK_EVAL_H
#define HANDRANK_EVAL_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For Omaha, the hole cards and then a five-card board. In hi-lo games, the high. */
HR_API hr_rank hr_eval(hr_game game, const hr_card *cards, size_t count);

/* hr_eval for `hands` rows of `cards_per_hand` cards. */
HR_API size_t hr_eval_batch(hr_game game, const hr_card *cards, size_t cards_per_hand, size_t hands,
                            hr_rank *ranks);

/* A hand with a board of any size that the game allows; `board_count` is 0 where it has none. */
HR_API hr_rank hr_eval_board(hr_game game, const hr_card *hand, size_t hand_count,
                             const hr_card *board, size_t board_count);

/* hr_eval_board for `hands` rows, each the hand and then its own board. */
HR_API size_t hr_eval_board_batch(hr_game game, const hr_card *cards, size_t hand_count,
                                  size_t board_count, size_t hands, hr_rank *ranks);

/* The low in a hi-lo game: its razz rank, 1 to 56, or HR_NO_LOW. 0 in any other game. */
HR_API hr_rank hr_eval_low(hr_game game, const hr_card *hand, size_t hand_count,
                           const hr_card *board, size_t board_count);

/* hr_eval_low for `hands` rows, each the hand and then its own board. */
HR_API size_t hr_eval_low_batch(hr_game game, const hr_card *cards, size_t hand_count,
                                size_t board_count, size_t hands, hr_rank *ranks);

/* Many holdings, `hand_count` cards each, on one board, whose work is done once. A holding that
 * has a card of the board is invalid. In hi-lo games, the high. */
HR_API size_t hr_eval_holdings(hr_game game, const hr_card *cards, size_t hand_count, size_t hands,
                               const hr_card *board, size_t board_count, hr_rank *ranks);

/* A mask has bit 16 * suit + face for each card, and bits 13 and 29 for the jokers. Omaha and
 * badugi give 0, and so does a bit that is no card. In hi-lo games, the high. */
HR_API hr_rank hr_eval_mask(hr_game game, uint64_t mask);
HR_API size_t hr_eval_masks(hr_game game, const uint64_t *masks, size_t hands, hr_rank *ranks);

/* Who wins each of `rows` deals. A row is each player's `hand_count` cards and then the board, all
 * from one deck. `winners` gets a mask for each row, whose bit i is set if player i has the best
 * hand. `ranks`, which may be NULL, gets `players` ranks a row. An invalid row has a mask and ranks
 * of 0, and so has every row of a hi-lo game, which has no single winner. Returns their number. */
HR_API size_t hr_winners_batch(hr_game game, const hr_card *cards, size_t players,
                               size_t hand_count, size_t board_count, size_t rows,
                               uint64_t *winners, hr_rank *ranks);

typedef enum { HR_TIE = 0, HR_BLACK_WINS = 1, HR_WHITE_WINS = 2, HR_INVALID = 255 } hr_verdict;

/* Compares two hands of `count` cards, each as hr_eval takes it. They may share cards, as two
 * hands on one board do. Hi-lo games have no single winner and give HR_INVALID. */
HR_API hr_verdict hr_compare(hr_game game, const hr_card *black, const hr_card *white,
                             size_t count);

/* hr_compare for `pairs` rows, each Black's cards and then White's. Stores an hr_verdict a byte,
 * and returns how many are HR_INVALID. */
HR_API size_t hr_compare_batch(hr_game game, const hr_card *cards, size_t cards_per_hand,
                               size_t pairs, uint8_t *verdicts);

/* The kernel that batch calls use on this processor, as "avx2". Results never depend on it. */
HR_API const char *hr_kernel_name(void);

#ifdef __cplusplus
}
#endif

#endif
