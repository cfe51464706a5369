/* Hand isomorphism for hold'em: an index in which states that differ only by a permutation of suits
 * have the same number. docs/solvers.md has examples. */
#ifndef HANDRANK_INDEX_H
#define HANDRANK_INDEX_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A state is two hole cards and a board of 0, 3, 4 or 5 cards. The order within each does not
 * matter. The numbers are those of Kevin Waugh's hand-isomorphism, for the rounds {2} and
 * {2, board_count}, and will not change. */

/* The number of indices for a board of 0, 3, 4 or 5 cards: 169, 1286792, 13960050 or 123156254.
 * Returns 0 for any other size. */
HR_API uint32_t hr_index_count(size_t board_count);

/* Stores the index of each row, where a row is the hole cards and then the board. A row with a card
 * outside the deck or a duplicate card gets UINT32_MAX. Returns the number of such rows. */
HR_API size_t hr_index_batch(const hr_card *cards, size_t board_count, size_t rows,
                             uint32_t *indices);

/* The inverse: stores a representative row for each index, always the same one. For an index of
 * hr_index_count or more, every card is 255. Returns the number of such indices. */
HR_API size_t hr_unindex_batch(const uint32_t *indices, size_t board_count, size_t rows,
                               hr_card *cards);

/* Groups the boards of 3, 4 or 5 cards into classes that differ only by a permutation of suits. For
 * each of the first `capacity` classes, stores one representative board and the number of boards in
 * the class. Either output may be NULL. Returns the total number of classes: 1755, 16432 or 134459,
 * or 0 for any other size of board. */
HR_API size_t hr_canonical_boards(size_t board_count, hr_card *boards, uint32_t *multiplicities,
                                  size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
