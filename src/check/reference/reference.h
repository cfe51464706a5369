/* The naive evaluator: count, sort, compare. It is the oracle for everything else, so it uses no
 * table and no code of the generator or the kernels, and it states every game's rules again. */
#pragma once

#include "lib/kernel/kernel.h"

/* The greater score wins, and equal scores tie. */
typedef int32_t reference_score;
enum { REFERENCE_INVALID = INT32_MIN, REFERENCE_NO_LOW };

/* Scores exactly these five cards, or in badugi and partial these few. Does not check them. */
reference_score reference_score_exactly(hr_game game, const hr_card *cards, size_t count);

/* The best score among the cards that may play. `cards` is the hand and then its board, in sizes
 * that the game takes. */
reference_score reference_score_best(hr_game game, hr_side side, const hr_card *cards,
                                     size_t hand_count, size_t board_count);

/* The parts of a score in a game with a board: its category, and the value of each of the five
 * cards, where an ace is 14 unless it starts a straight. */
hr_category reference_category(hr_game game, reference_score score);
int reference_value_at(reference_score score, int place);

/* The best score as a rank: one more than the number of different scores that beat it. */
hr_rank reference_rank(hr_game game, hr_side side, const hr_card *cards, size_t hand_count,
                       size_t board_count);

/* The reference in the shape of a kernel. */
extern const hr_kernel reference_kernel;

/* Every kernel that runs here, fastest first and the reference last; then NULL. */
const hr_kernel *kernel_or_reference_at(size_t index);
