/* Deals in columns: checks each against one deck, ranks its seats and finds its winners. The
 * rows that fill no block go to the narrower kernel, if there is one. */
#pragma once

#include "lib/kernel/vector/board.h"

/* Also keeps the highest card so far, counted from the deck's lowest, so that one below the deck
 * wraps round. A gap becomes a number that no card and no other gap has. */
HR_INLINE vec load_dealt(hr_deck_check deals, size_t column, size_t first, vec *highest) {
    const vec cards = vec_load(deals.at[column] + first);
    const vec gaps = deals.has_gaps ? (vec)(cards == HR_NO_CARD) : (vec){0};
    *highest = vec_max(*highest, (cards - deals.lowest) & ~gaps);
    return cards ^ (gaps & (uint8_t)column);
}

/* Each card meets all before it. Four at a time share the loads. */
HR_INLINE vec_set where_one_deck(hr_deck_check deals, size_t first) {
    enum { GROUP = 4 };
    vec earlier[HR_MAX_DEAL_COLUMNS];
    vec closest = vec_splat(UINT8_MAX); /* the least XOR of two cards */
    vec highest = {0};
    size_t seen = 0;
    for (; seen < deals.columns % GROUP; seen++) {
        earlier[seen] = load_dealt(deals, seen, first, &highest);
        for (size_t j = 0; j < seen; j++) {
            closest = vec_min(closest, earlier[seen] ^ earlier[j]);
        }
    }
    for (; seen < deals.columns; seen += GROUP) {
        vec group[GROUP];
        HR_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            earlier[seen + i] = group[i] = load_dealt(deals, seen + i, first, &highest);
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
                         vec_splat(deals.highest - deals.lowest));
}

HR_INLINE size_t check_deal_blocks(hr_deck_check deals, bool has_gaps, size_t first, size_t end,
                                   uint8_t *is_bad) {
    deals.has_gaps = has_gaps; /* now a constant */
    size_t bad = 0;
    for (; first < end; first += VEC_BYTES) {
        const vec_set valid = where_one_deck(deals, first);
        bad += (size_t)__builtin_popcountll(bits_outside(valid));
        vec_store(is_bad + first, vec_only(valid, vec_splat(1)) ^ 1);
    }
    return bad;
}

static size_t find_bad_deals(const hr_deck_check *deals, size_t first, size_t rows, uint8_t *is_bad,
                             size_t *bad) {
    const size_t end = rows - (rows - first) % VEC_BYTES;
    *bad += deals->has_gaps ? check_deal_blocks(*deals, true, first, end, is_bad)
                            : check_deal_blocks(*deals, false, first, end, is_bad);
    return VEC_BORROWS && end < rows
               ? NARROWER_RANKER->find_bad_deals(deals, end, rows, is_bad, bad)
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
