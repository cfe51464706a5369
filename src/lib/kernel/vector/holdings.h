/* Ranks many holdings on one board. The board's view fits in registers, so no load depends on a
 * card. */
#pragma once

#include "lib/kernel/board_view.h"
#include "lib/kernel/kernel.h"
#include "lib/kernel/vector/steps.h"
#include "lib/kernel/vector/transpose.h"

#ifdef VEC_CROSSES_LANES
#include "lib/kernel/avx512/operations.h"

/* Two vectors hold all the pieces, and then zeros. */
typedef struct {
    vec_pair low, high;
} piecewise_table;

HR_INLINE vec_pair load_entries(const uint8_t *bytes, size_t count) {
    return (vec_pair){vec_load(bytes), load_first_bytes(bytes + VEC_BYTES, count - VEC_BYTES)};
}

HR_INLINE void load_pieces(const hr_rank_bytes *bytes, size_t pieces, piecewise_table *table) {
    table->low = load_entries(bytes->low, 16 * pieces);
    table->high = load_entries(bytes->high, 16 * pieces);
}

HR_INLINE vec_words pick_rank(const piecewise_table *table, size_t pieces, vec index) {
    (void)pieces;
    return vec_widen(pick_from_two(table->low.first, table->low.second, index),
                     pick_from_two(table->high.first, table->high.second, index));
}
#else
/* Each piece holds its entries XOR those of the piece before. An index then picks from its own
 * piece and all earlier ones, which cancel, and is negative for the later ones. */
typedef struct {
    vec low[HR_FLUSH_PIECES], high[HR_FLUSH_PIECES];
} piecewise_table;

HR_INLINE void load_pieces(const hr_rank_bytes *bytes, size_t pieces, piecewise_table *table) {
    vec_pair before = {{0}, {0}};
    HR_UNROLL
    for (size_t i = 0; i < pieces; i++) {
        const vec_pair piece = {vec_table(bytes->low + 16 * i), vec_table(bytes->high + 16 * i)};
        table->low[i] = piece.first ^ before.first;
        table->high[i] = piece.second ^ before.second;
        before = piece;
    }
}

HR_INLINE vec_words pick_rank(const piecewise_table *table, size_t pieces, vec index) {
    vec low = {0};
    vec high = {0};
    HR_UNROLL
    for (size_t i = 0; i < pieces; i++, index -= 16) {
        low ^= vec_pick_by_nibble(table->low[i], index);
        high ^= vec_pick_by_nibble(table->high[i], index);
    }
    return vec_widen(low, high);
}
#endif

/* The best rank that any two of these sorted values pick. Invalid hands pick 0. */
HR_INLINE vec_words best_of_pairs(const piecewise_table *table, size_t pieces, const vec *values,
                                  unsigned count, vec_set valid) {
    const vec no_piece = ~marks_of(valid);
    vec_words best = pick_rank(table, pieces, pair_index(values[0], values[1]) | no_piece);
    HR_UNROLL
    for (unsigned higher = 2; higher < count; higher++) {
        HR_UNROLL
        for (unsigned lower = 0; lower < higher; lower++) {
            const vec index = pair_index(values[lower], values[higher]);
            best = lesser_words(best, pick_rank(table, pieces, index));
        }
    }
    return best;
}

typedef struct {
    piecewise_table plain, flush;
    vec unavailable, flush_suit;
} board_tables;

/* Returns a bit for each invalid holding. */
HR_INLINE uint64_t rank_holdings_block(const board_tables *board, bool flush_possible,
                                       const hr_card *rows, unsigned count, hr_rank *ranks) {
    const vec suit_bits = VEC_TABLE(1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8);
    vec cards[16];
    vec faces[HR_MAX_HAND];
    load_hands(rows, count, cards);
    sort_cards(cards, count);
    vec_set valid = sound_if_sorted(everywhere(), cards, count, 0);
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        faces[i] = faces_of(cards[i], vec_splat(15));
        valid = where_no_bits(valid, vec_pick(board->unavailable, faces[i]),
                              vec_pick_by_nibble(suit_bits, cards[i]));
    }
    vec_words best = best_of_pairs(&board->plain, HR_PLAIN_PIECES, faces, count, valid);
    if (flush_possible) {
        vec suited[HR_MAX_HAND];
        HR_UNROLL
        for (unsigned i = 0; i < count; i++) {
            const vec_set in_suit =
                where_no_bits(everywhere(), cards[i] ^ board->flush_suit, vec_splat(3));
            suited[i] = vec_only(in_suit, faces[i] + 1);
        }
        sort_cards(suited, count);
        best = lesser_words(
            best, best_of_pairs(&board->flush, HR_FLUSH_PIECES, suited, count, everywhere()));
    }
    vec_store_words(ranks, best);
    return bits_outside(valid);
}

/* The last block ends at the last holding and overlaps the one before: no scalar tail. */
HR_INLINE size_t rank_holding_blocks(const board_tables *board, bool flush_possible,
                                     const hr_card *cards, unsigned count, size_t hands,
                                     hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t done = 0; done < hands; done += VEC_BYTES) {
        const size_t first = done + VEC_BYTES <= hands ? done : hands - VEC_BYTES;
        const uint64_t bits =
            rank_holdings_block(board, flush_possible, cards + first * count, count, ranks + first);
        invalid += (size_t)__builtin_popcountll(bits >> (done - first));
    }
    return invalid;
}

enum { ROWS_THAT_LOADS_OVERRUN = 3 }; /* of more than two cards */

/* For a block of holdings or more. Its loads overrun the rows. */
static size_t rank_on_view(const hr_board_view *view, const hr_card *cards, size_t count,
                           size_t hands, hr_rank *ranks) {
    static const hr_rank_bytes no_flushes;
    board_tables board;
    board.unavailable = vec_table(view->unavailable);
    board.flush_suit = vec_splat(view->flush_suit);
    load_pieces(&view->plain, HR_PLAIN_PIECES, &board.plain);
    load_pieces(view->flush_possible ? &view->flush : &no_flushes, HR_FLUSH_PIECES, &board.flush);
    switch (count) {
    case 2:
        return rank_holding_blocks(&board, view->flush_possible, cards, 2, hands, ranks);
    case 4:
        return rank_holding_blocks(&board, view->flush_possible, cards, 4, hands, ranks);
    case 5:
        return rank_holding_blocks(&board, view->flush_possible, cards, 5, hands, ranks);
    default:
        return rank_holding_blocks(&board, view->flush_possible, cards, 6, hands, ranks);
    }
}

__attribute__((noinline)) static size_t rank_many_holdings(const hr_scoring *scoring,
                                                           const hr_card *cards, size_t hands,
                                                           const hr_card *board, hr_rank *ranks) {
    hr_board_view view;
    if (!hr_view_board(scoring, board, &view)) {
        return hr_scalar_ranker.holdings(scoring, cards, hands, board, ranks);
    }
    if (scoring->hand == 2) {
        return rank_on_view(&view, cards, 2, hands, ranks);
    }
    const size_t bulk = hands - ROWS_THAT_LOADS_OVERRUN;
    return rank_on_view(&view, cards, scoring->hand, bulk, ranks) +
           hr_scalar_ranker.holdings(scoring, cards + bulk * scoring->hand, hands - bulk, board,
                                     ranks + bulk);
}
