/* Deals in columns: checks each against one deck, ranks its seats and finds its winners. The
 * rows that fill no block go to the narrower kernel, if there is one. */
#pragma once

#include "lib/kernel/vector/board.h"

#include "lib/kernel/deck_check.h" /* after the vector operations */

static size_t find_bad_deals(const hr_deck_check *deals, size_t first, size_t rows,
                             uint8_t *is_bad) {
    const size_t end = check_deal_blocks(deals, first, rows, is_bad);
    return VEC_BORROWS && end < rows ? NARROWER_RANKER->find_bad_deals(deals, end, rows, is_bad)
                                     : end;
}

/* Each seat's look-ups wait for the next seat's vector steps, so that both units stay busy. */
HR_INLINE void rank_seat_blocks(const hr_order *order, unsigned count, const hr_columns *deals,
                                size_t seats, size_t first, size_t end, hr_rank *const *ranks) {
    uint16_t nothing[VEC_BYTES] = {0};
    indexed_block before = {.table = flushes_and_faces(order, count + 2), .indexes = nothing};
    for (; first < end; first += VEC_BYTES) {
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
            if (deals->upcoming != NULL && seat < 2) {
                prefetch((uintptr_t)deals->upcoming +
                             (2 * first + seat * VEC_BYTES) * HR_UPCOMING_BYTES,
                         VEC_BYTES * HR_UPCOMING_BYTES);
            }
            look_up_quarter(before, 0);
            look_up_quarter(before, 1);
            const vec_words index = only_valid(index_on_board(&board, count, hand), valid);
            look_up_quarter(before, 2);
            vec_store_words(ranks[seat] + first, index);
            look_up_quarter(before, 3);
            before.indexes = ranks[seat] + first;
        }
    }
    look_up_last(before.table, before.indexes);
}

static size_t rank_seats(const hr_scoring *scoring, const hr_columns *deals, size_t seats,
                         size_t first, size_t rows, hr_rank *const *ranks) {
    const size_t end = rows - (rows - first) % VEC_BYTES;
    if (scoring->play != HR_PLAY_ANY_FIVE || scoring->board == 0) {
        return first;
    }
    if (first < end && scoring->board == 3) {
        rank_seat_blocks(scoring->order, 3, deals, seats, first, end, ranks);
    } else if (first < end && scoring->board == 4) {
        rank_seat_blocks(scoring->order, 4, deals, seats, first, end, ranks);
    } else if (first < end) {
        rank_seat_blocks(scoring->order, 5, deals, seats, first, end, ranks);
    }
    return VEC_BORROWS && end < rows
               ? NARROWER_RANKER->seats(scoring, deals, seats, end, rows, ranks)
               : end;
}

/* One less, so that 0 goes last, after HR_NO_LOW. */
HR_INLINE vec16 standings(const hr_rank *ranks) {
    return (vec16)vec_load(ranks) - 1;
}

/* A mask has 32 bits here, which is more seats than a deck serves. */
static size_t find_winners(const hr_rank *const *ranks, size_t seats, size_t first, size_t rows,
                           uint64_t *winners) {
    enum { WORDS = VEC_BYTES / 2, BITS = 16 };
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
    return VEC_BORROWS && first < rows
               ? NARROWER_RANKER->winners(ranks, seats, first, rows, winners)
               : first;
}
