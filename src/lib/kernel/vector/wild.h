/* The games with wild cards. A block is ranked as if it had no flush, and the few hands that have
 * one are then ranked again one by one. */
#pragma once

#include "lib/kernel/vector/rank.h"
#include "lib/kernel/wild.h"

/* 255 for each wild card, and 0 for the others. */
HR_INLINE vec mark_wilds(const hr_rules *rules, vec cards) {
    const hr_card first = rules->wild == HR_WILD_DEUCES ? 0 : HR_JOKER;
    return marks_of(where_at_most(everywhere(), cards - first, vec_splat(HR_SUITS - 1)));
}

/* A wild card counts in every suit. */
HR_INLINE uint64_t find_wild_flushes(const hr_rules *rules, const vec *cards, unsigned count,
                                     vec_set valid) {
    vec naturals[HR_MAX_ANY_CARDS];
    vec in_every_suit = {0};
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        naturals[i] = cards[i] | mark_wilds(rules, cards[i]);
        in_every_suit += mark_wilds(rules, cards[i]) & 0x11;
    }
    const vec_pair suits = suits_with(naturals, count, 5);
    return bits_where_marked(valid, (suits.first + in_every_suit) | (suits.second + in_every_suit));
}

HR_INLINE block_outcome rank_wild_block(const hr_scoring *scoring, vec *cards, unsigned count,
                                        hr_rank *ranks) {
    const hr_rules *rules = &hr_games[scoring->game];
    sort_cards(cards, count);
    const vec_set valid = distinct_if_sorted(
        where_at_most(everywhere(), cards[count - 1], vec_splat(hr_deck_end(rules) - 1)), cards,
        count);
    const block_outcome outcome = {bits_outside(valid),
                                   find_wild_flushes(rules, cards, count, valid)};

    /* Jokers sort last. As the lowest face they add nothing to the index of the cards before them.
     */
    vec jokers = {0};
    HR_UNROLL
    for (unsigned i = count - HR_MOST_JOKERS; i < count; i++) {
        const vec is_joker = marks_of(where_at_most(valid, vec_splat(HR_JOKER), cards[i]));
        jokers -= is_joker;
        cards[i] &= ~is_joker;
    }
    uint16_t indexes[VEC_BYTES];
    uint8_t which_table[VEC_BYTES];
    vec_store_words(indexes, face_index(cards, count, valid, nowhere()));
    vec_store(which_table, jokers);
    THROUGH_MEMORY(indexes);
    THROUGH_MEMORY(which_table);
    const hr_rank *const *tables = hr_wild_tables_of(scoring)->by_faces[count - 5];
    HR_UNROLL
    for (size_t i = 0; i < VEC_BYTES; i++) {
        ranks[i] = tables[which_table[i]][indexes[i]];
    }
    return outcome;
}

static hr_rank rank_one_wild(const hr_scoring *scoring, hand_source source, size_t hand) {
    hr_card cards[HR_MAX_ANY_CARDS];
    for (size_t i = 0; !source.in_rows && i < scoring->hand; i++) {
        cards[i] = source.columns->at[i][hand];
    }
    return hr_rank_wild(scoring, source.in_rows ? source.rows + hand * scoring->hand : cards);
}

HR_INLINE size_t rank_wild_hands_of(unsigned count, const hr_scoring *scoring, hand_source source,
                                    size_t hands, hr_rank *ranks) {
    const size_t bulk = hands_in_blocks(source, count, hands);
    size_t invalid = 0;
    for (size_t start = 0; start < bulk; start += STRETCH) {
        uint16_t flushes[STRETCH];
        size_t flush_count = 0;
        for (size_t first = start; first < bulk && first < start + STRETCH; first += VEC_BYTES) {
            vec cards[16];
            load_block(source, count, first, cards);
            const block_outcome outcome = rank_wild_block(scoring, cards, count, ranks + first);
            invalid += (size_t)__builtin_popcountll(outcome.invalid);
            flush_count +=
                list_bits(outcome.flushes, first - start, 2 * count - 8, flushes + flush_count);
        }
        for (size_t i = 0; i < flush_count; i++) {
            ranks[start + flushes[i]] = rank_one_wild(scoring, source, start + flushes[i]);
        }
    }
    if (VEC_BORROWS && bulk < hands) {
        return invalid + rank_rest(count, scoring, &source, bulk, hands, ranks);
    }
    for (size_t i = bulk; i < hands; i++) {
        ranks[i] = rank_one_wild(scoring, source, i);
        invalid += ranks[i] == 0;
    }
    return invalid;
}

__attribute__((noinline)) static size_t
rank_wild_hands(const hr_scoring *scoring, hand_source source, size_t hands, hr_rank *ranks) {
    return scoring->hand == 5   ? rank_wild_hands_of(5, scoring, source, hands, ranks)
           : scoring->hand == 6 ? rank_wild_hands_of(6, scoring, source, hands, ranks)
                                : rank_wild_hands_of(7, scoring, source, hands, ranks);
}
