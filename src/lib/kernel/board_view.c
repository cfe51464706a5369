#include "lib/kernel/board_view.h"

#include "lib/kernel/omaha.h"

#include <string.h>

static void store(hr_rank_bytes *table, unsigned index, hr_rank rank) {
    table->low[index] = (uint8_t)rank;
    table->high[index] = (uint8_t)(rank >> 8);
}

static void clear(hr_rank_bytes *table) {
    HR_UNROLL
    for (size_t piece = 0; piece < HR_FLUSH_PIECES; piece++) {
        memset(table->low + 16 * piece, 0xFF, 16);
        memset(table->high + 16 * piece, 0xFF, 16);
    }
}

/* Two runs of whole vectors, which overlap. */
static void view_omaha_faces(hr_tally board, size_t count, hr_rank_bytes *restrict plain) {
    const hr_rank *row = hr_omaha_row(board, count);
    for (unsigned index = 0; index < HR_FACE_PAIRS / 16 * 16; index++) {
        store(plain, index, row[index]);
    }
    for (unsigned index = HR_FACE_PAIRS - 16; index < HR_FACE_PAIRS; index++) {
        store(plain, index, row[index]);
    }
}

static void view_holdem_faces(const hr_scoring *scoring, hr_tally board, hr_rank_bytes *plain) {
    const size_t count = 2 + scoring->board;
    const hr_rank *ranks = scoring->order->by_faces[count - 5];
    const uint64_t *keys = hr_tally_table.keys;
    unsigned index = 0;
    HR_UNROLL
    for (unsigned higher = 0; higher < HR_FACES; higher++) {
        const uint64_t key = board.key + keys[hr_make_card(higher, 0)];
        HR_UNROLL
        for (unsigned lower = 0; lower <= higher; lower++) {
            const hr_tally all = {.key = key + keys[hr_make_card(lower, 0)]};
            store(plain, index++, ranks[hr_tally_index(all, count)]);
        }
    }
}

static void view_holdem_flushes(const hr_order *order, unsigned board, hr_rank_bytes *flush) {
    unsigned index = 0;
    HR_UNROLL
    for (unsigned higher = 0; higher <= HR_FACES; higher++) {
        HR_UNROLL
        for (unsigned lower = 0; lower <= higher; lower++) {
            const hr_rank rank = order->by_mask[board | (1U << higher | 1U << lower) >> 1];
            store(flush, index++, rank != 0 ? rank : UINT16_MAX);
        }
    }
}

/* The board's top three play, unless a lower card of it makes a straight flush. */
static void view_omaha_flushes(unsigned board, hr_rank_bytes *flush) {
    const hr_rank *flushes = hr_orders[HR_ORDER_HIGH].by_mask;
    const unsigned top_three = hr_highest_faces(board, 3);
    HR_UNROLL
    for (unsigned higher = 1; higher < HR_FACES; higher++) {
        HR_UNROLL
        for (unsigned lower = 0; lower < higher; lower++) {
            store(flush, hr_pair_index(lower + 1, higher + 1),
                  flushes[1U << higher | 1U << lower | top_three]);
        }
    }
    for (unsigned higher = 1; higher < HR_FACES && board != top_three; higher++) {
        for (unsigned lower = 0; lower < higher; lower++) {
            const unsigned hand = 1U << higher | 1U << lower;
            if (flushes[hand | board] <= HR_WORST_STRAIGHT_FLUSH) {
                store(flush, hr_pair_index(lower + 1, higher + 1), hr_omaha_flush(hand, board));
            }
        }
    }
}

bool hr_view_board(const hr_scoring *scoring, const hr_card *cards, hr_board_view *view) {
    const hr_tally board = hr_tally_cards(cards, scoring->board);
    if (!hr_tally_valid(board)) {
        return false;
    }
    /* Part by part: for the whole, GCC picks an instruction that is slow to start. */
    memset(view->unavailable, 0xFF, sizeof view->unavailable);
    clear(&view->plain);
    clear(&view->flush);
    const unsigned lowest_face = hr_face(scoring->order->lowest_card);
    memset(view->unavailable + lowest_face, 0, HR_FACES - lowest_face);
    for (size_t i = 0; i < scoring->board; i++) {
        if (cards[i] < scoring->order->lowest_card) {
            return false;
        }
        view->unavailable[hr_face(cards[i])] |= 1U << hr_suit(cards[i]);
    }

    const bool is_omaha = scoring->play == HR_PLAY_TWO_AND_THREE;
    if (is_omaha) {
        view_omaha_faces(board, scoring->board, &view->plain);
    } else {
        view_holdem_faces(scoring, board, &view->plain);
    }

    const unsigned marks = hr_tally_suits_with(board, 3);
    view->flush_possible = marks != 0;
    view->flush_suit = view->flush_possible ? (uint8_t)hr_marked_suit(marks) : 0;
    if (view->flush_possible) {
        const unsigned faces = hr_suit_faces(board.bits, view->flush_suit);
        if (is_omaha) {
            view_omaha_flushes(faces, &view->flush);
        } else {
            view_holdem_flushes(scoring->order, faces, &view->flush);
        }
    }
    return true;
}
