#include "lib/eval/winners.h"

void hr_find_winners(const hr_rank *const *ranks, size_t seats, size_t rows, uint64_t *winners) {
    for (size_t row = 0; row < rows; row++) {
        hr_rank best = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
        for (size_t seat = 0; seat < seats; seat++) {
            const hr_rank rank = ranks[seat][row];
            best = rank != 0 && rank < best ? rank : best;
        }
        winners[row] = 0;
        for (size_t seat = 0; seat < seats; seat++) {
            winners[row] |= (uint64_t)(ranks[seat][row] == best) << seat;
        }
    }
}
