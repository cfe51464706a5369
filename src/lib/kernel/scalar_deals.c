/* The portable kernel's steps for deals in columns. */
#include "lib/kernel/scalar.h"

/* The compiler finds a way to work on these vectors on any processor. */
enum { VEC_BYTES = 16 };
typedef uint8_t vec __attribute__((vector_size(VEC_BYTES)));

HR_INLINE vec vec_min(vec a, vec b) {
    for (size_t i = 0; i < VEC_BYTES; i++) {
        a[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return a;
}

HR_INLINE vec vec_max(vec a, vec b) {
    return a ^ b ^ vec_min(a, b);
}

#include "lib/kernel/deck_check.h"

size_t hr_scalar_find_bad_deals(const hr_deck_check *deals, size_t first, size_t rows,
                                uint8_t *is_bad) {
    return check_deal_blocks(deals, first, rows, is_bad);
}

size_t hr_scalar_rank_seats(const hr_scoring *scoring, const hr_columns *deals, size_t seats,
                            size_t first, size_t rows, hr_rank *const *ranks) {
    if (scoring->game != HR_GAME_HOLDEM) {
        return first;
    }
    for (size_t row = first; row < rows; row++) {
        hr_hand board = hr_hand_empty();
        for (size_t i = 0; i < scoring->board; i++) {
            board = hr_hand_add(board, deals->at[2 * seats + i][row]);
        }
        const bool is_void = deals->at[0][row] == HR_NO_CARD;
        for (size_t seat = 0; seat < seats; seat++) {
            const hr_hand hand = hr_hand_add(hr_hand_add(board, deals->at[2 * seat][row]),
                                             deals->at[2 * seat + 1][row]);
            ranks[seat][row] = HR_HAND_RARELY_(is_void) ? 0 : hr_hand_rank_unchecked(hand);
        }
    }
    return rows;
}
