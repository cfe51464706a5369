/* Ranks rows or columns of hands, a block at a time. */
#pragma once

#include "lib/kernel/fixed_sizes.h"
#include "lib/kernel/kernel.h"
#include "lib/kernel/omaha.h"
#include "lib/kernel/vector/badugi.h"
#include "lib/kernel/vector/board.h"
#include "lib/kernel/vector/steps.h"
#include "lib/kernel/vector/transpose.h"

/* Takes the rows that do not fill a block. few.h or borrowed.h defines it. */
static size_t rank_few_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            hr_rank *ranks);

/* A bit for each hand of a block. */
typedef struct {
    uint64_t invalid;
    uint64_t flushes; /* ranked as if they were none; mended later */
} block_outcome;

/* Whether the index covers the flushes of six or seven cards. That is faster than mending them only
 * where one shuffle can look up any card. */
enum { INDEXES_FLUSHES = VEC_BYTES >= HR_DECK };

HR_INLINE bool indexes_flushes(const hr_order *order, unsigned count) {
    return INDEXES_FLUSHES && count > 5 && order->by_mask != NULL;
}

HR_INLINE const hr_rank *any_five_table(const hr_order *order, unsigned count) {
    return indexes_flushes(order, count) ? flushes_and_faces(order, count)
                                         : order->by_faces[count - 5];
}

/* Stores the hands' indexes, and turns those of the block before into ranks. The look-ups keep the
 * load units busy while the steps between them use the vector units. */
HR_INLINE block_outcome index_any_five_block(const hr_order *order, vec *cards, unsigned count,
                                             indexed_block before, uint16_t *indexes) {
    look_up_quarter(before, 0);
    sort_cards(cards, count);
    look_up_quarter(before, 1);
    const vec_set valid = sound_if_sorted(everywhere(), cards, count, order->lowest_card);
    block_outcome outcome = {bits_outside(valid), 0};
    if (indexes_flushes(order, count)) {
        vec faces[HR_MAX_ANY_CARDS];
        suited_cards suited = add_suited(likely_suit(cards, count - 2), cards, count);
        suited.high = vec_only(valid, suited.high); /* an invalid hand has no flush */
        look_up_quarter(before, 2);
        take_faces(cards, count, valid, faces);
        vec_store_words(indexes, index_with_flushes(faces, count, suited));
    } else {
        const vec_set five_card_flush =
            count == 5 ? where_one_suit(valid, cards, count) : nowhere();
        if (count > 5 && order->by_mask != NULL) {
            const vec_pair suits = suits_with(cards, count, 5);
            outcome.flushes = bits_where_marked(valid, suits.first | suits.second);
        }
        look_up_quarter(before, 2);
        vec_store_words(indexes, face_index(cards, count, valid, five_card_flush));
    }
    look_up_quarter(before, 3);
    return outcome;
}

/* The best entry of each board's row among the pairs of each sorted hand. */
HR_INLINE void look_up_omaha(hr_fixed_sizes sizes, const vec *hand, const vec *board, vec_set valid,
                             hr_rank *ranks) {
    uint16_t rows[VEC_BYTES];
    uint8_t pairs[15][VEC_BYTES];
    unsigned pair_count = 0;
    vec_store_words(rows, face_index(board, sizes.board, valid, nowhere()));
    const vec keep = vec_only(valid, vec_splat(15));
    HR_UNROLL
    for (unsigned higher = 1; higher < sizes.hand; higher++) {
        HR_UNROLL
        for (unsigned lower = 0; lower < higher; lower++) {
            vec_store(pairs[pair_count++],
                      pair_index(faces_of(hand[lower], keep), faces_of(hand[higher], keep)));
        }
    }
    THROUGH_MEMORY(rows);
    THROUGH_MEMORY(pairs);
    const hr_rank *table = hr_omaha_rows[sizes.board - 3];
    for (size_t i = 0; i < VEC_BYTES; i++) {
        const hr_rank *row = table + (size_t)rows[i] * HR_FACE_PAIRS;
        unsigned best = row[pairs[0][i]];
        HR_UNROLL
        for (unsigned pair = 1; pair < pair_count; pair++) {
            const unsigned rank = row[pairs[pair][i]];
            best = rank < best ? rank : best;
        }
        ranks[i] = (hr_rank)best;
    }
}

HR_INLINE block_outcome rank_omaha_block(hr_fixed_sizes sizes, hr_side side, vec *hand,
                                         hr_rank *ranks) {
    vec *board = hand + sizes.hand;
    sort_cards(hand, sizes.hand);
    sort_cards(board, sizes.board);
    vec_set valid = sound_if_sorted(everywhere(), hand, sizes.hand, 0);
    valid = sound_if_sorted(valid, board, sizes.board, 0);
    valid = where_disjoint(valid, hand, sizes.hand, board, sizes.board);
    if (side == HR_SIDE_LOW) {
        const vec last_entry = ~marks_of(valid);
        const vec_words index = vec_widen(low_mask(hand, sizes.hand) | last_entry,
                                          low_mask(board, sizes.board) | last_entry);
        vec_store_words(ranks, index);
        look_up(hr_omaha_lows, ranks);
        return (block_outcome){bits_outside(valid), 0};
    }
    const vec_pair in_hand = suits_with(hand, sizes.hand, 2);
    const vec_pair on_board = suits_with(board, sizes.board, 3);
    const vec in_both = (in_hand.first & on_board.first) | (in_hand.second & on_board.second);
    look_up_omaha(sizes, hand, board, valid, ranks);
    return (block_outcome){bits_outside(valid), bits_where_marked(valid, in_both)};
}

/* Where the hands are. Where `in_rows` is a constant, only one of the two is compiled in. */
typedef struct {
    bool in_rows;
    const hr_card *rows;
    const hr_columns *columns;
    uintptr_t upcoming;
} hand_source;

HR_INLINE hand_source in_rows(const hr_card *rows) {
    return (hand_source){true, rows, NULL, ahead_of(rows)};
}

HR_INLINE void load_block(hand_source source, unsigned count, size_t first, vec cards[16]) {
    if (source.in_rows) {
        load_hands(source.rows + first * count, count, cards);
        return;
    }
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        cards[i] = vec_load(source.columns->at[i] + first);
    }
}

HR_INLINE hr_tally tally_of(hand_source source, unsigned count, size_t hand, unsigned from,
                            unsigned to) {
    hr_tally tally = {0};
    HR_UNROLL
    for (unsigned i = from; i < to; i++) {
        const hr_card card =
            source.in_rows ? source.rows[hand * count + i] : source.columns->at[i][hand];
        tally = hr_tally_join(tally, hr_tally_card(card));
    }
    return tally;
}

SHARED_STEP hr_rank omaha_flush(unsigned hand_faces, unsigned board_faces) {
    return hr_omaha_flush(hand_faces, board_faces);
}

HR_INLINE void mend_flush(hr_fixed_sizes sizes, const hr_order *order, hand_source source,
                          size_t hand, hr_rank *ranks) {
    const unsigned count = sizes.hand + sizes.board;
    const hr_tally own = tally_of(source, count, hand, 0, sizes.hand);
    if (sizes.play == HR_PLAY_TWO_AND_THREE) {
        const hr_tally board = tally_of(source, count, hand, sizes.hand, count);
        const unsigned suit =
            hr_marked_suit(hr_tally_suits_with(own, 2) & hr_tally_suits_with(board, 3));
        const hr_rank flush =
            omaha_flush(hr_suit_faces(own.bits, suit), hr_suit_faces(board.bits, suit));
        ranks[hand] = flush < ranks[hand] ? flush : ranks[hand];
    } else {
        const unsigned suit = hr_marked_suit(hr_tally_suits_with(own, 5));
        ranks[hand] = order->by_mask[hr_suit_faces(own.bits, suit)];
    }
}

/* Appends the set bits' positions. It always writes `usual` of them, wanted or not, because a
 * branch on their number would be guessed wrong in most blocks. */
HR_INLINE size_t list_bits(uint64_t bits, size_t offset, unsigned usual, uint16_t *list) {
    const size_t count = (size_t)__builtin_popcountll(bits);
    HR_UNROLL
    for (unsigned i = 0; i < usual; i++, bits &= bits - 1) {
        *list++ = (uint16_t)(offset + (size_t)__builtin_ctzll(bits | UINT64_C(1) << 63));
    }
    for (; HR_UNLIKELY(bits != 0); bits &= bits - 1) {
        *list++ = (uint16_t)(offset + (size_t)__builtin_ctzll(bits));
    }
    return count;
}

enum { STRETCH = 2048 }; /* hands between rounds of mending; they are still in cache */

HR_INLINE block_outcome rank_block(hr_fixed_sizes sizes, const hr_order *order, hr_side side,
                                   hand_source source, size_t first, hr_rank *ranks) {
    vec cards[16];
    load_block(source, sizes.hand + sizes.board, first, cards);
    if (source.in_rows) {
        prefetch(ahead_of(ranks + first), VEC_BYTES * sizeof *ranks);
    }
    const size_t row_bytes = source.in_rows ? sizes.hand + sizes.board : HR_UPCOMING_BYTES;
    const uintptr_t upcoming = source.upcoming + first * row_bytes;
    if (sizes.play == HR_PLAY_TWO_AND_THREE) {
        if (!source.in_rows) {
            prefetch(upcoming, VEC_BYTES * HR_UPCOMING_BYTES);
        } else if (row_bytes <= 8) {
            prefetch(upcoming, VEC_BYTES * row_bytes);
        }
        return rank_omaha_block(sizes, side, cards, ranks + first);
    }
    if (sizes.play == HR_PLAY_BADUGI) {
        return (block_outcome){rank_badugi_block(order, cards, sizes.hand, ranks + first), 0};
    }
    const indexed_block before = {.table = any_five_table(order, sizes.hand),
                                  .indexes =
                                      first % STRETCH != 0 ? ranks + first - VEC_BYTES : NULL,
                                  .upcoming = upcoming,
                                  .upcoming_bytes = VEC_BYTES * row_bytes};
    return index_any_five_block(order, cards, sizes.hand, before, ranks + first);
}

HR_INLINE size_t rank_blocks(hr_fixed_sizes sizes, const hr_scoring *scoring, hand_source source,
                             size_t hands, hr_rank *ranks) {
    const hr_order order = *scoring->order;
    const hr_side side = scoring->side;
    /* More flushes than these are rare in a block of random hands. */
    const unsigned usual_flushes = VEC_BYTES / (sizes.play == HR_PLAY_TWO_AND_THREE ? 5 : 12) + 1;
    const bool mends_flushes = sizes.play == HR_PLAY_TWO_AND_THREE
                                   ? side == HR_SIDE_HIGH
                                   : sizes.hand > 5 && !INDEXES_FLUSHES;
    size_t invalid = 0;
    for (size_t start = 0; start < hands; start += STRETCH) {
        const size_t end = hands - start < STRETCH ? hands : start + STRETCH;
        uint16_t flushes[STRETCH];
        size_t flush_count = 0;
        for (size_t first = start; first < end; first += VEC_BYTES) {
            const block_outcome outcome = rank_block(sizes, &order, side, source, first, ranks);
            invalid += (size_t)__builtin_popcountll(outcome.invalid);
            if (mends_flushes) {
                flush_count +=
                    list_bits(outcome.flushes, first - start, usual_flushes, flushes + flush_count);
            }
        }
        if (sizes.play == HR_PLAY_ANY_FIVE) {
            look_up_last(any_five_table(&order, sizes.hand), ranks + end - VEC_BYTES);
        }
        for (size_t i = 0; i < flush_count; i++) {
            mend_flush(sizes, &order, source, start + flushes[i], ranks);
        }
    }
    return invalid;
}

/* How many of the hands make whole blocks that can be loaded without leaving them. */
HR_INLINE size_t hands_in_blocks(hand_source source, size_t count, size_t hands) {
    const bool reads_past =
        source.in_rows && (VEC_BYTES < 64 || count % 4 == 0); /* see vec_load_short_rows */
    return reads_past ? rows_in_blocks(hands, count, 16, hands * count)
                      : hands / VEC_BYTES * VEC_BYTES;
}

/* The hands from `first` on, which fill no block. */
HR_INLINE size_t rank_rest(size_t count, const hr_scoring *scoring, const hand_source *source,
                           size_t first, size_t hands, hr_rank *ranks) {
    if (source->in_rows) {
        return rank_few_rows(scoring, source->rows + first * count, hands - first, ranks + first);
    }
    const hr_columns tail = hr_columns_from(source->columns, count, first);
    return NARROWER_RANKER->columns(scoring, &tail, hands - first, ranks + first);
}

HR_INLINE size_t rank_hands_of(hr_fixed_sizes sizes, const hr_scoring *scoring,
                               const hand_source *source, size_t hands, hr_rank *ranks) {
    const size_t count = sizes.hand + sizes.board;
    const size_t bulk = hands_in_blocks(*source, count, hands);
    /* Omaha does so much for a block that rows and columns can share one loop. */
    const size_t invalid =
        sizes.play == HR_PLAY_TWO_AND_THREE ? rank_blocks(sizes, scoring, *source, bulk, ranks)
        : source->in_rows
            ? rank_blocks(sizes, scoring, in_rows(source->rows), bulk, ranks)
            : rank_blocks(sizes, scoring,
                          (hand_source){false, NULL, source->columns, source->upcoming}, bulk,
                          ranks);
    return bulk < hands ? invalid + rank_rest(count, scoring, source, bulk, hands, ranks) : invalid;
}

/* Each size has a function of its own: one function with all of them takes far longer to compile.
 */
#define DEFINE_FOR_SIZE(play, hand, board, function)                                               \
    __attribute__((noinline)) static size_t function##_##play##_##hand##_##board(                  \
        const hr_scoring *scoring, const hand_source *source, size_t hands, hr_rank *ranks) {      \
        return function((hr_fixed_sizes){play, hand, board}, scoring, source, hands, ranks);       \
    }
HR_EACH_SIZE(DEFINE_FOR_SIZE, rank_hands_of)

#define CALL_FOR_SIZE(play, hand, board, function, ...)                                            \
    case HR_SIZES_KEY(play, hand, board):                                                          \
        return function##_##play##_##hand##_##board(__VA_ARGS__);

/* wild.h defines it. */
static size_t rank_wild_hands(const hr_scoring *scoring, hand_source source, size_t hands,
                              hr_rank *ranks);

/* These two stand apart, so that a short batch does not pay for their stack frames. */
__attribute__((noinline)) static size_t
rank_many_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks) {
    const hand_source source = in_rows(cards);
    HR_SWITCH_ON_SIZES(scoring, CALL_FOR_SIZE, rank_hands_of, scoring, &source, hands, ranks);
    return scoring->play == HR_PLAY_WILD ? rank_wild_hands(scoring, source, hands, ranks)
                                         : hr_scalar_ranker.rows(scoring, cards, hands, ranks);
}

__attribute__((noinline)) static size_t rank_many_columns(const hr_scoring *scoring,
                                                          const hr_columns *columns, size_t hands,
                                                          hr_rank *ranks) {
    const void *upcoming = columns->upcoming != NULL ? columns->upcoming : ranks;
    const hand_source source = {false, NULL, columns, (uintptr_t)upcoming};
    HR_SWITCH_ON_SIZES(scoring, CALL_FOR_SIZE, rank_hands_of, scoring, &source, hands, ranks);
    return scoring->play == HR_PLAY_WILD ? rank_wild_hands(scoring, source, hands, ranks)
                                         : hr_scalar_ranker.columns(scoring, columns, hands, ranks);
}

static size_t rank_columns(const hr_scoring *scoring, const hr_columns *columns, size_t hands,
                           hr_rank *ranks) {
    return (hands >= VEC_BYTES ? rank_many_columns : NARROWER_RANKER->columns)(scoring, columns,
                                                                               hands, ranks);
}
