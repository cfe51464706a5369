/* Deals in columns: checks each against one deck, ranks its seats and finds its winners. */
#pragma once

#include "lib/kernel/vector/board.h"

/* Each card meets all before it. Four at a time share the loads. */
HR_INLINE vec_set where_one_deck(const hr_columns *deals, size_t cards, hr_card lowest_card,
                                 size_t first) {
    enum { GROUP = 4 };
    vec earlier[HR_MAX_ROW_CARDS];
    vec closest = vec_splat(UINT8_MAX); /* the least XOR of two cards */
    vec highest = {0};                  /* a card below the deck wraps round */
    size_t seen = 0;
    for (; seen < cards % GROUP; seen++) {
        earlier[seen] = vec_load(deals->at[seen] + first);
        highest = vec_max(highest, earlier[seen] - lowest_card);
        for (size_t j = 0; j < seen; j++) {
            closest = vec_min(closest, earlier[seen] ^ earlier[j]);
        }
    }
    for (; seen < cards; seen += GROUP) {
        vec group[GROUP];
        HR_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            earlier[seen + i] = group[i] = vec_load(deals->at[seen + i] + first);
            highest = vec_max(highest, group[i] - lowest_card);
            HR_UNROLL
            for (size_t j = 0; j < i; j++) {
                closest = vec_min(closest, group[i] ^ group[j]);
            }
        }
        for (size_t j = 0; j < seen; j++) {
            const vec card = earlier[j];
            closest = vec_min(closest, vec_min(vec_min(group[0] ^ card, group[1] ^ card),
                                               vec_min(group[2] ^ card, group[3] ^ card)));
        }
    }
    return where_at_most(where_different(everywhere(), closest, (vec){0}), highest,
                         vec_splat(HR_DECK - 1 - lowest_card));
}

static size_t void_bad_deals(const hr_columns *deals, size_t cards, hr_card lowest_card,
                             size_t rows, size_t *bad) {
    size_t first = 0;
    for (; first + VEC_BYTES <= rows; first += VEC_BYTES) {
        const vec_set valid = where_one_deck(deals, cards, lowest_card, first);
        if (HR_UNLIKELY(bits_outside(valid) != 0)) {
            *bad += (size_t)__builtin_popcountll(bits_outside(valid));
            for (size_t i = 0; i < cards; i++) {
                hr_card *column = deals->at[i] + first;
                vec_store(column, vec_load(column) | ~vec_only(valid, vec_splat(UINT8_MAX)));
            }
        }
    }
    return first;
}

/* Each seat's look-ups wait for the next seat's vector steps, so that both units stay busy. */
HR_INLINE size_t rank_seat_blocks(const hr_order *order, unsigned count, const hr_columns *deals,
                                  size_t seats, size_t rows, hr_rank *const *ranks) {
    uint16_t nothing[VEC_BYTES] = {0};
    indexed_block before = {.table = flushes_and_faces(order, count + 2), .indexes = nothing};
    size_t first = 0;
    for (; first + VEC_BYTES <= rows; first += VEC_BYTES) {
        vec cards[HR_MAX_BOARD];
        HR_UNROLL
        for (unsigned i = 0; i < count; i++) {
            cards[i] = vec_load(deals->at[2 * seats + i] + first);
        }
        const vec_set valid = where_at_most(everywhere(), cards[0], vec_splat(HR_DECK - 1));
        board_block board = {.suited = add_suited(likely_suit(cards, count), cards, count)};
        take_faces(cards, count, everywhere(), board.faces);
        sort_cards(board.faces, count);
        for (size_t seat = 0; seat < seats; seat++) {
            const vec hand[2] = {vec_load(deals->at[2 * seat] + first),
                                 vec_load(deals->at[2 * seat + 1] + first)};
            look_up_quarter(before, 0);
            look_up_quarter(before, 1);
            const vec_words index = only_valid(index_on_board(&board, count, hand), valid);
            look_up_quarter(before, 2);
            vec_store_words(ranks[seat] + first, index);
            look_up_quarter(before, 3);
            before.indexes = ranks[seat] + first;
        }
    }
    look_up(before);
    return first;
}

static size_t rank_seats(const hr_scoring *scoring, const hr_columns *deals, size_t seats,
                         size_t rows, hr_rank *const *ranks) {
    switch (scoring->play == HR_PLAY_ANY_FIVE ? scoring->board : 0) {
    case 3:
        return rank_seat_blocks(scoring->order, 3, deals, seats, rows, ranks);
    case 4:
        return rank_seat_blocks(scoring->order, 4, deals, seats, rows, ranks);
    case 5:
        return rank_seat_blocks(scoring->order, 5, deals, seats, rows, ranks);
    default:
        return 0;
    }
}

/* One less, so that 0 goes last, after HR_NO_LOW. */
HR_INLINE vec16 standings(const hr_rank *ranks) {
    return (vec16)vec_load(ranks) - 1;
}

/* A mask has 32 bits here, which is more seats than a deck serves. */
static size_t find_winners(const hr_rank *const *ranks, size_t seats, size_t rows,
                           uint64_t *winners) {
    enum { WORDS = VEC_BYTES / 2, BITS = 16 };
    size_t first = 0;
    for (; seats <= 2 * BITS && first + WORDS <= rows; first += WORDS) {
        vec16 best = (vec16){0} + (HR_NO_LOW - 2); /* worse than any rank, and equal to none */
        for (size_t seat = 0; seat < seats; seat++) {
            best = vec16_min(best, standings(ranks[seat] + first));
        }
        vec16 masks[2] = {{0}, {0}};
        HR_UNROLL
        for (size_t half = 0; half < 2; half++) {
            const size_t end = seats < (half + 1) * BITS ? seats : (half + 1) * BITS;
            for (size_t seat = end; seat > half * BITS; seat--) {
                masks[half] += masks[half] - (vec16)(standings(ranks[seat - 1] + first) == best);
            }
        }
        const vec_pair whole = vec_zip((vec)masks[0], (vec)masks[1], 2);
        const vec_pair early = vec_zip(whole.first, (vec){0}, 4);
        const vec_pair late = vec_zip(whole.second, (vec){0}, 4);
        const vec two_a_lane[] = {early.first, early.second, late.first, late.second};
        HR_UNROLL
        for (size_t i = 0; i < WORDS / 2; i++) {
            memcpy(winners + first + 2 * i, (const char *)&two_a_lane[i % 4] + i / 4 * 16, 16);
        }
    }
    return first;
}
