/* Numbers for the states of hold'em, in which states that differ only by suits are one.
 * docs/solvers.md has examples. */
#ifndef HANDRANK_INDEX_H
#define HANDRANK_INDEX_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A state is two hole cards and a board of 0, 3, 4 or 5 cards. The order within each does not
 * matter. The numbers are those of Kevin Waugh's hand-isomorphism, for the rounds {2} and
 * {2, board_count}, and will not change. */

/* The number of states: 169, 1286792, 13960050 or 123156254. 0 for any other size of board. */
HR_API uint32_t hr_index_count(size_t board_count);

/* The index of each row, which is the hole cards and then the board. A row with a card outside the
 * deck, or with a card twice, gets UINT32_MAX. Returns the number of such rows. */
HR_API size_t hr_index_batch(const hr_card *cards, size_t board_count, size_t rows,
                             uint32_t *indices);

/* A row for each index: always the same one of the rows that have it. An index that is not below
 * hr_index_count gets cards of 255. Returns the number of such rows. */
HR_API size_t hr_unindex_batch(const uint32_t *indices, size_t board_count, size_t rows,
                               hr_card *cards);

/* One board of 3, 4 or 5 cards for each class of boards that differ only by suits, and how many
 * boards are in the class. Returns the number of classes (1755, 16432 or 134459; 0 for any other
 * size), and stores the first `capacity` of them. Either output may be NULL. */
HR_API size_t hr_canonical_boards(size_t board_count, hr_card *boards, uint32_t *multiplicities,
                                  size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
