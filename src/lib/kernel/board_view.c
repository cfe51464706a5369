#include "lib/kernel/board_view.h"

#include "lib/kernel/omaha.h"

#include <string.h>

static void store(hr_rank_bytes *table, unsigned index, hr_rank rank) {
    table->low[index] = (uint8_t)rank;
    table->high[index] = (uint8_t)(rank >> 8);
}

static void view_omaha_faces(hr_tally board, size_t count, hr_rank_bytes *plain) {
    const hr_rank *row = hr_omaha_row(board, count);
    for (unsigned index = 0; index < HR_FACE_PAIRS; index++) {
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

static void view_omaha_flushes(unsigned board, hr_rank_bytes *flush) {
    for (unsigned higher = 1; higher < HR_FACES; higher++) {
        for (unsigned lower = 0; lower < higher; lower++) {
            store(flush, hr_pair_index(lower + 1, higher + 1),
                  hr_omaha_flush(1U << higher | 1U << lower, board));
        }
    }
}

bool hr_view_board(const hr_scoring *scoring, const hr_card *cards, hr_board_view *view) {
    const hr_tally board = hr_tally_cards(cards, scoring->board);
    if (!hr_tally_valid(board)) {
        return false;
    }
    memset(view, 0xFF, sizeof *view);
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
    if (view->flush_possible) {
        view->flush_suit = (uint8_t)hr_marked_suit(marks);
        const unsigned faces = hr_suit_faces(board.bits, view->flush_suit);
        if (is_omaha) {
            view_omaha_flushes(faces, &view->flush);
        } else {
            view_holdem_flushes(scoring->order, faces, &view->flush);
        }
    }
    return true;
}
