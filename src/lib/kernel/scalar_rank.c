/* The portable ranker. It also takes the vector kernels' tails. */
#include "lib/kernel/fixed_sizes.h"
#include "lib/kernel/kernel.h"
#include "lib/kernel/omaha.h"
#include "lib/kernel/partial.h"
#include "lib/kernel/scalar.h"
#include "lib/kernel/wild.h"

#include <string.h>

/* Of the two orders of a pair of faces, the right one has the greater hr_pair_index. */
HR_INLINE hr_rank rank_omaha_high(const hr_rank *row, const hr_card *hand, unsigned count) {
    unsigned best = UINT16_MAX;
    HR_UNROLL
    for (unsigned i = 1; i < count; i++) {
        HR_UNROLL
        for (unsigned j = 0; j < i; j++) {
            const unsigned one_way = hr_pair_index(hr_face(hand[i]), hr_face(hand[j]));
            const unsigned other_way = hr_pair_index(hr_face(hand[j]), hr_face(hand[i]));
            const unsigned rank = row[one_way > other_way ? one_way : other_way];
            best = rank < best ? rank : best;
        }
    }
    return (hr_rank)best;
}

HR_INLINE hr_rank rank_omaha(hr_fixed_sizes sizes, hr_side side, const hr_card *cards,
                             hr_tally board) {
    const hr_tally hand = hr_tally_cards(cards, sizes.hand);
    if (HR_UNLIKELY(!hr_tally_valid(hr_tally_join(hand, board)))) {
        return 0;
    }
    if (side == HR_SIDE_LOW) {
        return hr_omaha_lows[hr_low_mask(board) * HR_LOW_MASKS + hr_low_mask(hand)];
    }
    const hr_rank rank = rank_omaha_high(hr_omaha_row(board, sizes.board), cards, sizes.hand);
    return hr_omaha_with_flush(rank, hand, board);
}

/* Tries every subset. One with a face or a suit twice has a sum that differs from its union. */
HR_INLINE hr_rank rank_badugi(const hr_order *order, const hr_card *cards, unsigned count) {
    if (HR_UNLIKELY(!hr_tally_valid(hr_tally_cards(cards, count)))) {
        return 0;
    }
    uint32_t sums[1 << 5] = {0};
    uint32_t unions[1 << 5] = {0};
    hr_rank best = UINT16_MAX;
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        const uint32_t card = 1U << hr_face(cards[i]) | 1U << (16 + hr_suit(cards[i]));
        HR_UNROLL
        for (unsigned without = 0; without < 1U << i; without++) {
            const unsigned with = without | 1U << i;
            sums[with] = sums[without] + card;
            unions[with] = unions[without] | card;
            const hr_rank clash = (hr_rank) - (sums[with] != unions[with]);
            const hr_rank rank = order->by_mask[unions[with] % HR_FACE_MASKS] | clash;
            best = rank < best ? rank : best;
        }
    }
    return best;
}

HR_INLINE hr_rank rank_one(hr_fixed_sizes sizes, const hr_order *order, hr_side side,
                           const hr_card *cards) {
    if (sizes.play == HR_PLAY_ANY_FIVE) {
        return hr_rank_any_five(order, cards, sizes.hand);
    }
    if (sizes.play == HR_PLAY_TWO_AND_THREE) {
        return rank_omaha(sizes, side, cards, hr_tally_cards(cards + sizes.hand, sizes.board));
    }
    return rank_badugi(order, cards, sizes.hand);
}

hr_rank hr_scalar_rank(const hr_scoring *scoring, const hr_card *cards) {
    HR_RETURN_FOR_SIZES(scoring, rank_one, scoring->order, scoring->side, cards);
    return (scoring->play == HR_PLAY_WILD ? hr_rank_wild : hr_rank_short_hand)(scoring, cards);
}

size_t hr_count_invalid(const hr_rank *ranks, size_t count) {
    uint16_t invalid = 0;
    for (size_t i = 0; i < count; i++) {
        invalid += ranks[i] == 0;
    }
    return invalid;
}

HR_INLINE size_t rank_high_rows(const hr_card *cards, size_t count, size_t hands, hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++, cards += count) {
        ranks[i] = hr_rank_and_count(hr_hand_with(hr_hand_empty(), cards, count), &invalid);
    }
    return invalid;
}

HR_INLINE size_t rank_rows_of(hr_fixed_sizes sizes, const hr_scoring *scoring, const hr_card *cards,
                              size_t hands, hr_rank *ranks) {
    enum { STRETCH = 2048 }; /* still in cache when they are counted */
    const hr_order order = *scoring->order;
    const hr_side side = scoring->side;
    size_t invalid = 0;
    for (size_t done = 0; done < hands; done += STRETCH) {
        const size_t stretch = hands - done < STRETCH ? hands - done : STRETCH;
        for (hr_rank *rank = ranks + done; rank < ranks + done + stretch; rank++) {
            *rank = rank_one(sizes, &order, side, cards);
            cards += sizes.hand + sizes.board;
        }
        invalid += hr_count_invalid(ranks + done, stretch);
    }
    return invalid;
}

/* Apart, so that a short batch of `high` does not pay for its stack frame. */
__attribute__((noinline)) static size_t
rank_other_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks) {
    HR_RETURN_FOR_SIZES(scoring, rank_rows_of, scoring, cards, hands, ranks);
    return (scoring->play == HR_PLAY_WILD ? hr_rank_wild_hands
                                          : hr_rank_short_hands)(scoring, cards, hands, ranks);
}

static size_t rank_rows(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                        hr_rank *ranks) {
    if (scoring->play != HR_PLAY_ANY_FIVE || !hr_is_high(scoring->order)) {
        return rank_other_rows(scoring, cards, hands, ranks);
    }
    const size_t count = scoring->hand + scoring->board;
    return count == 7   ? rank_high_rows(cards, 7, hands, ranks)
           : count == 6 ? rank_high_rows(cards, 6, hands, ranks)
                        : rank_high_rows(cards, 5, hands, ranks);
}

static size_t rank_columns(const hr_scoring *scoring, const hr_columns *columns, size_t hands,
                           hr_rank *ranks) {
    enum { STRETCH = 16 };
    const size_t count = scoring->hand + scoring->board;
    hr_card rows[STRETCH * HR_MAX_CARDS] = {0};
    size_t invalid = 0;
    for (size_t done = 0; done < hands; done += STRETCH) {
        const size_t stretch = hands - done < STRETCH ? hands - done : STRETCH;
        for (size_t position = 0; position < count; position++) {
            const hr_card *column = columns->at[position] + done;
            for (size_t i = 0; i < stretch; i++) {
                rows[i * count + position] = column[i];
            }
        }
        invalid += rank_rows(scoring, rows, stretch, ranks + done);
    }
    return invalid;
}

/* Where any five play, the sizes count the board as part of the hand. */
HR_INLINE size_t rank_on_tally_of(hr_fixed_sizes sizes, const hr_scoring *scoring,
                                  const hr_card *cards, size_t hands, const hr_card *board_cards,
                                  hr_rank *ranks) {
    const bool is_omaha = sizes.play == HR_PLAY_TWO_AND_THREE;
    const size_t count = is_omaha ? sizes.hand : 2;
    const hr_side side = scoring->side;
    const hr_tally board = hr_tally_cards(board_cards, sizes.hand + sizes.board - count);
    if (sizes.play == HR_PLAY_BADUGI || !hr_tally_valid(board)) { /* badugi has no board */
        return hr_all_invalid(hands, ranks);
    }
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++, cards += count) {
        ranks[i] = is_omaha
                       ? rank_omaha(sizes, side, cards, board)
                       : hr_tally_rank(scoring->order,
                                       hr_tally_join(hr_tally_cards(cards, 2), board), sizes.hand);
        invalid += ranks[i] == 0;
    }
    return invalid;
}

__attribute__((noinline)) static size_t rank_on_tally(const hr_scoring *scoring,
                                                      const hr_card *cards, size_t hands,
                                                      const hr_card *board_cards, hr_rank *ranks) {
    HR_RETURN_FOR_SIZES(scoring, rank_on_tally_of, scoring, cards, hands, board_cards, ranks);
    return hr_all_invalid(hands, ranks); /* the other games have no board */
}

/* For two cards, a test of each is cheaper than hr_has_repeat. */
HR_INLINE hr_rank rank_on_holdem_board(hr_hand hand, uint64_t one, uint64_t other,
                                       size_t *invalid) {
    hand.key += hr_hand_tables_v1.keys[one];
    hand.key += hr_hand_tables_v1.keys[other];
    if (!HR_HAND_RARELY_(hr_hand_test_and_set_(&hand.cards, one)) &&
        !HR_HAND_RARELY_(hr_hand_test_and_set_(&hand.cards, other))) {
        if (!HR_HAND_RARELY_(hand.key & (HR_HAND_FLUSH_ | HR_HAND_TOO_MANY_))) {
            return hr_hand_plain_(hand);
        }
        if ((hand.key & HR_HAND_TOO_MANY_) == 0) {
            return hr_hand_flush_(hand);
        }
    }
    ++*invalid;
    return 0;
}

size_t hr_rank_holdem_singly(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                             const hr_card *board_cards, hr_rank *ranks) {
    const hr_hand board = hr_hand_of_board(board_cards, scoring->board);
    if (HR_HAND_RARELY_(hr_has_repeat(board))) {
        return hr_all_invalid(hands, ranks);
    }
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++) {
        ranks[i] = rank_on_holdem_board(board, cards[2 * i], cards[2 * i + 1], &invalid);
    }
    return invalid;
}

static size_t rank_holdings(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                            const hr_card *board, hr_rank *ranks) {
    return scoring->game == HR_GAME_HOLDEM
               ? hr_rank_holdem_singly(scoring, cards, hands, board, ranks)
               : rank_on_tally(scoring, cards, hands, board, ranks);
}

const hr_ranker hr_scalar_ranker = {.rows = rank_rows,
                                    .columns = rank_columns,
                                    .holdings = rank_holdings,
                                    .find_bad_deals = hr_scalar_find_bad_deals,
                                    .seats = hr_scalar_rank_seats};
