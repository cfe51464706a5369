/* Rows that fill only part of a block, in the games where any five play. */
#pragma once

#include "lib/kernel/avx512/operations.h"
#include "lib/kernel/vector/rank.h"

/* From 8 rows to a block of them. It is filled up with rows of zeros, which are invalid. */
HR_INLINE size_t rank_part_block_of(unsigned count, const hr_order *order, const hr_card *rows,
                                    size_t hands, hr_rank *ranks) {
    enum { RUN = 8 };
    _Alignas(VEC_BYTES) hr_card padded[HR_MAX_ANY_CARDS * VEC_BYTES];
    HR_UNROLL
    for (size_t at = 0; at < count * VEC_BYTES; at += VEC_BYTES) {
        const bool has_any = at < hands * count;
        vec_store(padded + at,
                  has_any ? load_first_bytes(rows + at, hands * count - at) : (vec){0});
    }
    vec cards[16];
    uint16_t indexes[VEC_BYTES];
    load_hands(padded, count, cards);
    const block_outcome outcome =
        index_any_five_block(order, cards, count, (indexed_block){0}, indexes);
    THROUGH_MEMORY(indexes);
    const hr_rank *table = any_five_table(order, count);
    for (size_t first = 0; first + RUN < hands; first += RUN) {
        look_up_some(table, indexes + first, RUN, ranks + first);
    }
    look_up_some(table, indexes + hands - RUN, RUN, ranks + hands - RUN);
    return (size_t)__builtin_popcountll(outcome.invalid) - (VEC_BYTES - hands);
}

__attribute__((noinline)) static size_t
rank_part_block(const hr_scoring *scoring, const hr_card *cards, size_t hands, hr_rank *ranks) {
    const size_t count = scoring->hand + scoring->board;
    return count == 7   ? rank_part_block_of(7, scoring->order, cards, hands, ranks)
           : count == 6 ? rank_part_block_of(6, scoring->order, cards, hands, ranks)
                        : rank_part_block_of(5, scoring->order, cards, hands, ranks);
}
