/* Checks that each deal of a block comes from one deck. Every kernel uses this, the scalar one too.
 * First define VEC_BYTES, the type `vec` of that many bytes, vec_min and vec_max. */
#pragma once

#include "lib/core/tally.h"
#include "lib/kernel/kernel.h"

#include <string.h>

/* Also keeps the highest card so far, counted from the deck's lowest, so that one below the deck
 * wraps round. A gap becomes a number that no card and no other gap has. */
HR_INLINE vec load_dealt(hr_deck_check deals, size_t column, size_t first, vec *highest) {
    vec cards;
    memcpy(&cards, deals.at[column] + first, sizeof cards);
    const vec gaps = deals.has_gaps ? (vec)(cards == HR_NO_CARD) : (vec){0};
    *highest = vec_max(*highest, (cards - deals.lowest) & ~gaps);
    return cards ^ (gaps & (uint8_t)column);
}

/* Gives 1 for a bad deal, and 0 for a good one. Each card is compared with all before it, and four
 * at a time share the loads. */
HR_INLINE vec mark_bad_deals(hr_deck_check deals, size_t first) {
    enum { GROUP = 4 };
    vec earlier[HR_MAX_DEAL_COLUMNS];
    vec closest = ~(vec){0}; /* the least XOR of two cards */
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
    const uint8_t most = deals.highest - deals.lowest;
    return (vec)((closest == 0) | (highest > most)) & 1;
}

HR_INLINE void check_blocks_of(hr_deck_check deals, bool has_gaps, size_t first, size_t end,
                               uint8_t *is_bad) {
    deals.has_gaps = has_gaps; /* now a constant */
    for (; first < end; first += VEC_BYTES) {
        const vec marks = mark_bad_deals(deals, first);
        memcpy(is_bad + first, &marks, sizeof marks);
    }
}

/* hr_ranker.find_bad_deals, for as many whole blocks as there are. */
static size_t check_deal_blocks(const hr_deck_check *deals, size_t first, size_t rows,
                                uint8_t *is_bad) {
    const size_t end = rows - (rows - first) % VEC_BYTES;
    if (deals->has_gaps) {
        check_blocks_of(*deals, true, first, end, is_bad);
    } else {
        check_blocks_of(*deals, false, first, end, is_bad);
    }
    return end;
}
