#include "lib/kernel/board_view.h"

#include "lib/kernel/omaha.h"
#include "lib/kernel/scalar.h"

#include <string.h>

enum { PIECE = 16, RUN = 8, FLUSH_PAIRS = HR_FACE_PAIRS + HR_FACES + 1 };

/* Rank 0 becomes the worst. Loops that are not unrolled here become vector code instead. */
HR_INLINE void split_piece(const hr_rank *ranks, size_t first, hr_rank_bytes *restrict bytes) {
#pragma GCC unroll 1
    for (size_t i = 0; i < PIECE; i++) {
        const hr_rank rank = ranks[first + i] | (hr_rank) - (ranks[first + i] == 0);
        bytes->low[first + i] = (uint8_t)rank;
        bytes->high[first + i] = (uint8_t)(rank >> 8);
    }
}

/* The last piece overlaps the one before. */
HR_INLINE void split(const hr_rank *ranks, size_t count, hr_rank_bytes *bytes) {
    HR_UNROLL
    for (size_t first = 0; first + PIECE < count; first += PIECE) {
        split_piece(ranks, first, bytes);
    }
    memset(bytes->low + count / PIECE * PIECE, 0, PIECE);
    memset(bytes->high + count / PIECE * PIECE, 0, PIECE);
    split_piece(ranks, count - PIECE, bytes);
}

/* Ranks are small, and x86-64 is sure to have only a signed minimum. */
HR_INLINE int16_t better(int16_t one, int16_t other) {
    return one < other ? one : other;
}

HR_INLINE void improve_run(const hr_rank *both, const hr_rank *lower, hr_rank higher,
                           hr_rank *restrict best) {
#pragma GCC unroll 1
    for (size_t i = 0; i < RUN; i++) {
        best[i] = (hr_rank)better(better((int16_t)both[i], (int16_t)lower[i]), (int16_t)higher);
    }
}

/* Either both cards play, as in Omaha, or one of them does as well alone. */
static void improve_omaha_row(hr_tally board, size_t count, hr_rank *ranks) {
    const hr_rank *both = hr_omaha_row(board, count);
    hr_rank alone[HR_FACES];
    hr_rank_with_each_face(&hr_orders[HR_ORDER_HIGH], board.key, count + 1, HR_FACES, alone);
    HR_UNROLL
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        HR_UNROLL
        for (unsigned run = 0; run <= higher / RUN; run++) {
            const unsigned lower = run * (HR_FACES - RUN);
            const unsigned first = hr_pair_index(lower, higher);
            improve_run(both + first, alone + lower, alone[higher], ranks + first);
        }
    }
}

static void view_faces(const hr_scoring *scoring, hr_tally board, hr_rank_bytes *plain) {
    hr_rank own[HR_FACE_PAIRS];
    const hr_rank *ranks = own;
    if (!hr_is_high(scoring->order)) {
        for (unsigned higher = 0; higher < HR_FACES; higher++) {
            hr_rank_with_each_face(scoring->order, board.key + hr_key_of_face(higher),
                                   scoring->board + 2, higher + 1, own + hr_pair_index(0, higher));
        }
    } else if (scoring->play == HR_PLAY_TWO_AND_THREE || scoring->board == HR_MIN_BOARD) {
        ranks = hr_omaha_row(board, scoring->board);
    } else {
        improve_omaha_row(board, scoring->board, own);
    }
    split(ranks, HR_FACE_PAIRS, plain);
}

static void find_flushes(const hr_rank *flushes, unsigned board, hr_rank *ranks) {
    HR_UNROLL
    for (unsigned higher = 0; higher <= HR_FACES; higher++) {
        HR_UNROLL
        for (unsigned lower = 0; lower <= higher; lower++) {
            *ranks++ = flushes[board | (1U << higher | 1U << lower) >> 1];
        }
    }
}

static void mend_omaha_flushes(const hr_rank *flushes, unsigned board, hr_rank *ranks) {
    for (unsigned higher = 1; higher < HR_FACES; higher++) {
        for (unsigned lower = 0; lower < higher; lower++) {
            const unsigned hand = 1U << higher | 1U << lower;
            if (flushes[hand | board] <= HR_WORST_STRAIGHT_FLUSH) {
                ranks[hr_pair_index(lower + 1, higher + 1)] = hr_omaha_flush(hand, board);
            }
        }
    }
}

/* In Omaha the board's top three play, unless a lower card of it makes a straight flush. */
static void view_flushes(const hr_scoring *scoring, unsigned board, hr_rank_bytes *flush) {
    const bool is_omaha = scoring->play == HR_PLAY_TWO_AND_THREE;
    const unsigned playing = is_omaha ? hr_highest_faces(board, 3) : board;
    hr_rank ranks[FLUSH_PAIRS];
    find_flushes(scoring->order->by_mask, playing, ranks);
    if (playing != board) {
        mend_omaha_flushes(scoring->order->by_mask, board, ranks);
    }
    split(ranks, FLUSH_PAIRS, flush);
}

bool hr_view_board(const hr_scoring *scoring, const hr_card *cards, hr_board_view *view) {
    const uint8_t lowest_face = (uint8_t)hr_face(scoring->order->lowest_card);
#pragma GCC unroll 1
    for (uint8_t face = 0; face < (uint8_t)PIECE; face++) {
        view->unavailable[face] = (uint8_t) - ((face < lowest_face) | (face >= HR_FACES));
    }
    hr_tally board = {0};
    for (size_t i = 0; i < scoring->board; i++) {
        const unsigned suit_bit = 1U << hr_suit(cards[i]);
        if (cards[i] >= HR_DECK || (view->unavailable[hr_face(cards[i])] & suit_bit) != 0) {
            return false;
        }
        view->unavailable[hr_face(cards[i])] |= suit_bit;
        board = hr_tally_join(board, hr_tally_card(cards[i]));
    }
    view_faces(scoring, board, &view->plain);
    const unsigned marks = hr_tally_suits_with(board, 3);
    view->flush_possible = marks != 0;
    view->flush_suit = view->flush_possible ? (uint8_t)hr_marked_suit(marks) : 0;
    if (view->flush_possible) {
        view_flushes(scoring, hr_suit_faces(board.bits, view->flush_suit), &view->flush);
    }
    return true;
}
