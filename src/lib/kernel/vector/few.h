/* Short batches. A block is put together from octets of hands, which overlap where the hands run
 * out, so that no load or store leaves the caller's buffers. It has at most two lanes. */
#pragma once

#include "lib/kernel/scalar.h"
#include "lib/kernel/vector/board.h"
#include "lib/kernel/vector/holdings.h"
#include "lib/kernel/vector/rank.h"

enum {
    OCTET = 8,
    LANES = VEC_BYTES / 16,
    /* Where the other paths begin to be faster, as measured with AVX2. */
    MOST_ODD_ONES = 2 * LANES, /* beside a block; they go to scalar code */
    MOST_ODD_FIVES = LANES,    /* beside half of one */
    FEWEST_HOLDEM_HOLDINGS = 11 * LANES,
    FEWEST_OMAHA_HOLDINGS = 12,
    FEWEST_PADDED_ROWS = 10,
    FEW_ROWS = 128,
    FEW_HOLDEM_HOLDINGS = 160,
    FEW_HOLDINGS = 512, /* in short deck, whose view takes longer to make */
    FEW_OMAHA_HOLDINGS = 256
};

/* Where each octet starts: one for the first half of each lane, and then one for each second. */
typedef struct {
    size_t start[2 * LANES];
} octets;

HR_INLINE octets octets_from(size_t first, size_t hands) {
    octets block;
    HR_UNROLL
    for (size_t i = 0; i < 2 * LANES; i++) {
        block.start[i] = first + i * OCTET < hands - OCTET ? first + i * OCTET : hands - OCTET;
    }
    return block;
}

/* 16 bytes of the rows of each octet in one half of the lanes. */
HR_INLINE vec load_from_octets(const hr_card *cards, size_t count, octets block, size_t half,
                               size_t offset) {
    const size_t *start = block.start + half * LANES;
    return vec_load_lanes(cards + start[0] * count + offset, (start[LANES - 1] - start[0]) * count);
}

/* Rows of 4 to 8 cards. With one half, the other is a copy, for which nothing need be loaded. */
HR_INLINE void load_octets(const hr_card *cards, size_t count, octets block, size_t halves,
                           vec columns[8]) {
    vec row_pairs[8];
    HR_UNROLL
    for (size_t i = 0; i < 8; i++) {
        const size_t wanted = 2 * (i % 4) * count;
        const size_t offset = wanted + 16 <= OCTET * count ? wanted : OCTET * count - 16;
        row_pairs[i] = vec_pick(load_from_octets(cards, count, block, i / 4 % halves, offset),
                                two_rows_interleaved(count) + (uint8_t)(wanted - offset));
    }
    transpose_row_pairs(row_pairs, columns);
}

/* Only the octets that hold some of the `left` hands. */
HR_INLINE void look_up_octets(const hr_rank *table, vec_words index, octets block, size_t halves,
                              size_t left, hr_rank *ranks) {
    uint16_t indexes[VEC_BYTES];
    vec_store(indexes, (vec)index.first);
    if (halves == 2) {
        vec_store(indexes + VEC_BYTES / 2, (vec)index.second);
    }
    THROUGH_MEMORY(indexes);
    HR_UNROLL
    for (size_t i = 0; i < halves * LANES; i++) {
        if (i * OCTET < left) {
            look_up_some(table, indexes + i * OCTET, OCTET, ranks + block.start[i]);
        }
    }
}

/* Returns `invalid` with their share added. Apart, so that a block saves no registers for it. */
__attribute__((noinline)) static size_t rank_odd_ones(const hr_order *order, unsigned count,
                                                      const hr_card *rows, size_t hands,
                                                      hr_rank *ranks, size_t invalid) {
    for (size_t i = 0; i < hands; i++, rows += count) {
        ranks[i] = count == 7   ? hr_rank_any_five(order, rows, 7)
                   : count == 6 ? hr_rank_any_five(order, rows, 6)
                                : hr_rank_any_five(order, rows, 5);
        invalid += ranks[i] == 0;
    }
    return invalid;
}

/* From an octet of hands to as many as the halves hold, and a few odd ones. */
HR_INLINE size_t rank_short_block(const hr_order *order, unsigned count, bool has_flushes,
                                  size_t halves, const hr_card *rows, size_t hands,
                                  hr_rank *ranks) {
    const size_t room = halves * LANES * OCTET;
    const bool takes_odd_ones = halves == 2 || count == 5;
    const size_t held = takes_odd_ones && hands > room ? room : hands;
    const octets block = octets_from(0, held);
    vec cards[8];
    vec faces[HR_MAX_ANY_CARDS];
    load_octets(rows, count, block, halves, cards);
    const suited_cards suited = add_suited(likely_suit(cards, count - 2), cards, count);
    sort_cards(cards, count);
    const vec_set valid = sound_if_sorted(everywhere(), cards, count, order->lowest_card);
    take_faces(cards, count, everywhere(), faces);
    const bool by_mask = count > 5 && has_flushes;
    const vec_set five_card_flush = count == 5 ? where_one_suit(everywhere(), cards, 5) : nowhere();
    const vec_words index = by_mask ? index_with_flushes(faces, count, suited)
                                    : index_of_faces(faces, count, five_card_flush);
    look_up_octets(by_mask ? flushes_and_faces(order, count) : order->by_faces[count - 5],
                   only_valid(index, valid), block, halves, held, ranks);
    if (HR_UNLIKELY(held < hands)) {
        /* No octets overlap then, but a lone half counts twice, with its copy. */
        const size_t invalid = (size_t)__builtin_popcountll(bits_outside(valid)) * halves / 2;
        return rank_odd_ones(order, count, rows + held * count, hands - held, ranks + held,
                             invalid);
    }
    return HR_UNLIKELY(bits_outside(valid)) ? hr_count_invalid(ranks, hands) : 0;
}

/* Each is a function with no loop, which would first set up all that it needs on the stack. */
#define SHORT_BLOCK(name, count, has_flushes, halves)                                              \
    static size_t name(const hr_scoring *scoring, const hr_card *rows, size_t hands,               \
                       hr_rank *ranks) {                                                           \
        return rank_short_block(scoring->order, count, has_flushes, halves, rows, hands, ranks);   \
    }
SHORT_BLOCK(half_of_fives, 5, true, 1)
SHORT_BLOCK(block_of_fives, 5, true, 2)
SHORT_BLOCK(half_of_sixes, 6, true, 1)
SHORT_BLOCK(block_of_sixes, 6, true, 2)
SHORT_BLOCK(half_of_sevens, 7, true, 1)
SHORT_BLOCK(block_of_sevens, 7, true, 2)
SHORT_BLOCK(block_of_low_sixes, 6, false, 2)
SHORT_BLOCK(block_of_low_sevens, 7, false, 2)

/* The rows after a block that its loads reach into. */
HR_INLINE unsigned rows_overrun(const hr_scoring *scoring) {
    return 15 / (unsigned)(scoring->hand + scoring->board);
}

/* Omaha and badugi do so much for each hand that a copy costs little. The rows of zeros are
 * invalid, and those past the block, which leave room for its loads, go to scalar code. */
__attribute__((noinline)) static size_t
rank_padded_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks) {
    const size_t count = scoring->hand + scoring->board;
    const size_t rows = VEC_BYTES + rows_overrun(scoring);
    hr_card padded[VEC_BYTES * HR_MAX_CARDS + 16] = {0};
    hr_rank all[VEC_BYTES + 16];
    memcpy(padded, cards, hands * count);
    const size_t invalid = rank_many_rows(scoring, padded, rows, all) - (rows - hands);
    memcpy(ranks, all, hands * sizeof *ranks);
    return invalid;
}

HR_INLINE size_t most_short_rows(const hr_scoring *scoring) {
    return VEC_BYTES + (scoring->play == HR_PLAY_ANY_FIVE ? MOST_ODD_ONES : rows_overrun(scoring));
}

HR_INLINE size_t rank_short_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                                 hr_rank *ranks) {
    static size_t (*const by_size[][3])(const hr_scoring *, const hr_card *, size_t, hr_rank *) = {
        {half_of_fives, half_of_sixes, half_of_sevens},
        {block_of_fives, block_of_sixes, block_of_sevens},
        {block_of_fives, block_of_low_sixes, block_of_low_sevens}};
    if (hands < OCTET) {
        return hr_scalar_ranker.rows(scoring, cards, hands, ranks);
    }
    if (scoring->play != HR_PLAY_ANY_FIVE) {
        return (hands < FEWEST_PADDED_ROWS || scoring->play == HR_PLAY_ALL
                    ? hr_scalar_ranker.rows
                    : rank_padded_rows)(scoring, cards, hands, ranks);
    }
    const size_t count = scoring->hand + scoring->board;
    const bool over_half = hands > VEC_BYTES / 2 + (count == 5 ? MOST_ODD_FIVES : 0);
    const size_t kind = scoring->order->by_mask == NULL ? 2 : over_half;
    return by_size[kind][count - 5](scoring, cards, hands, ranks);
}

__attribute__((noinline)) static size_t
rank_few_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks) {
    const size_t count = scoring->hand + scoring->board;
    const size_t most = most_short_rows(scoring);
    size_t invalid = 0;
    for (size_t left = hands, now = 0; left > 0; left -= now) {
        /* The last block needs an octet. */
        now = left <= most ? left : left < VEC_BYTES + OCTET ? left - OCTET : VEC_BYTES;
        invalid += rank_short_rows(scoring, cards, now, ranks);
        cards += now * count;
        ranks += now;
    }
    return invalid;
}

static size_t rank_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                        hr_rank *ranks) {
    if (hands <= VEC_BYTES || hands <= most_short_rows(scoring)) { /* the first saves time */
        return rank_short_rows(scoring, cards, hands, ranks);
    }
    const bool is_few = hands <= FEW_ROWS && scoring->play == HR_PLAY_ANY_FIVE;
    return (is_few ? rank_few_rows : rank_many_rows)(scoring, cards, hands, ranks);
}

/* One board's suits are quicker to count in scalar code. With no three of a suit, any will do. */
HR_INLINE suited_cards suited_in_tally(hr_tally board) {
    const unsigned suit = hr_marked_suit(hr_tally_suits_with(board, 3) | 0x8000);
    const unsigned faces = hr_suit_faces(board.bits, suit);
    return (suited_cards){vec_splat((uint8_t)suit), vec_splat((uint8_t)faces),
                          vec_splat((uint8_t)(faces >> 8 | __builtin_popcount(faces) << 5))};
}

/* Two cards each, from an octet of them up. The board fills a block, as if each had its own.
 * The blocks hold `most` of them. */
HR_INLINE size_t rank_few_pairs(const hr_order *order, unsigned count, size_t most,
                                const hr_card *rows, size_t hands, const hr_card *board_cards,
                                hr_rank *ranks) {
    vec cards[HR_MAX_BOARD];
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        cards[i] = vec_splat(board_cards[i]);
    }
    sort_cards(cards, count);
    const hr_tally tally = hr_tally_cards(board_cards, count);
    if (HR_UNLIKELY(!hr_tally_valid(tally))) {
        return hr_all_invalid(hands, ranks);
    }
    board_block board = {.suited = suited_in_tally(tally)};
    take_faces(cards, count, everywhere(), board.faces);
    const vec_set sound_board =
        where_at_most(everywhere(), vec_splat(order->lowest_card), cards[0]);
    const hr_rank *table = flushes_and_faces(order, count + 2);
    const size_t halves = most < VEC_BYTES ? 1 : 2;
    uint64_t invalid = 0;
    size_t first = 0;
    for (const size_t odd_ones = hands % VEC_BYTES < OCTET ? hands % VEC_BYTES : 0;
         most >= VEC_BYTES && first < odd_ones; first++) { /* not worth a block */
        const hr_tally all = hr_tally_join(tally, hr_tally_cards(rows + 2 * first, 2));
        ranks[first] = hr_tally_rank(order, all, count + 2);
        invalid |= ranks[first] == 0;
    }
    do {
        const octets block = octets_from(first, hands);
        vec hand[2];
        split_pairs(load_from_octets(rows, 2, block, 0, 0),
                    load_from_octets(rows, 2, block, halves - 1, 0), hand);
        const vec_words index = index_on_board(&board, count, hand);
        sort_cards(hand, 2);
        vec_set valid = sound_if_sorted(sound_board, hand, 2, order->lowest_card);
        valid = where_disjoint(valid, hand, 2, cards, count);
        look_up_octets(table, only_valid(index, valid), block, halves, hands - first, ranks);
        invalid |= bits_outside(valid);
        first += VEC_BYTES;
    } while (most > VEC_BYTES && first < hands);
    return invalid != 0 ? hr_count_invalid(ranks, hands) : 0;
}

__attribute__((noinline)) static size_t rank_padded_holdings(const hr_scoring *scoring,
                                                             const hr_card *cards, size_t hands,
                                                             const hr_card *board, hr_rank *ranks) {
    hr_board_view view;
    if (!hr_view_board(scoring, board, &view)) {
        return hr_scalar_ranker.holdings(scoring, cards, hands, board, ranks);
    }
    const size_t count = scoring->hand;
    const size_t blocks = (hands + VEC_BYTES - OCTET) / VEC_BYTES * VEC_BYTES;
    const size_t taken = hands < blocks ? hands : blocks; /* the rest are not worth a block */
    hr_card padded[(FEW_OMAHA_HOLDINGS + ROWS_THAT_LOADS_OVERRUN) * HR_MAX_HAND];
    hr_rank all[FEW_OMAHA_HOLDINGS];
    memcpy(padded, cards, taken * count);
    memset(padded + taken * count, 0, (blocks - taken + ROWS_THAT_LOADS_OVERRUN) * count);
    const size_t invalid = rank_on_view(&view, padded, count, blocks, all) - (blocks - taken);
    memcpy(ranks, all, taken * sizeof *ranks);
    return taken == hands
               ? invalid
               : invalid + hr_scalar_ranker.holdings(scoring, cards + taken * count, hands - taken,
                                                     board, ranks + taken);
}

/* As with SHORT_BLOCK, the shortest have no loop. */
#define FEW_PAIRS(name, count, most)                                                               \
    static size_t name(const hr_scoring *scoring, const hr_card *rows, size_t hands,               \
                       const hr_card *board, hr_rank *ranks) {                                     \
        return rank_few_pairs(scoring->order, count, most, rows, hands, board, ranks);             \
    }
FEW_PAIRS(half_on_flop, 3, VEC_BYTES / 2)
FEW_PAIRS(half_on_turn, 4, VEC_BYTES / 2)
FEW_PAIRS(half_on_river, 5, VEC_BYTES / 2)
FEW_PAIRS(block_on_flop, 3, VEC_BYTES)
FEW_PAIRS(block_on_turn, 4, VEC_BYTES)
FEW_PAIRS(block_on_river, 5, VEC_BYTES)
FEW_PAIRS(few_on_flop, 3, FEW_HOLDINGS)
FEW_PAIRS(few_on_turn, 4, FEW_HOLDINGS)
FEW_PAIRS(few_on_river, 5, FEW_HOLDINGS)

static size_t rank_holdings(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            const hr_card *board, hr_rank *ranks) {
    if (hands < FEWEST_HOLDEM_HOLDINGS && scoring->game == HR_GAME_HOLDEM) {
        return hr_rank_holdem_singly(scoring, cards, hands, board, ranks);
    }
    if (hands < (scoring->hand == 2 ? OCTET : FEWEST_OMAHA_HOLDINGS) ||
        scoring->side == HR_SIDE_LOW) {
        return hr_scalar_ranker.holdings(scoring, cards, hands, board, ranks);
    }
    if (scoring->play == HR_PLAY_TWO_AND_THREE) {
        return (hands > FEW_OMAHA_HOLDINGS ? rank_many_holdings : rank_padded_holdings)(
            scoring, cards, hands, board, ranks);
    }
    if (hands > (hr_is_high(scoring->order) ? FEW_HOLDEM_HOLDINGS : FEW_HOLDINGS)) {
        return rank_many_holdings(scoring, cards, hands, board, ranks);
    }
    static size_t (*const by_board[][3])(const hr_scoring *, const hr_card *, size_t,
                                         const hr_card *, hr_rank *) = {
        {half_on_flop, half_on_turn, half_on_river},
        {block_on_flop, block_on_turn, block_on_river},
        {few_on_flop, few_on_turn, few_on_river}};
    const size_t length = hands >= VEC_BYTES + OCTET ? 2 : hands > VEC_BYTES / 2;
    return by_board[length][scoring->board - HR_MIN_BOARD](scoring, cards, hands, board, ranks);
}
