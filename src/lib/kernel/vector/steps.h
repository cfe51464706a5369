/* The steps of ranking a block of hands, one vector for each card position. */
#pragma once

#include "lib/kernel/vector/types.h"

/* 255 for these hands, and 0 for the others. */
HR_INLINE vec marks_of(vec_set hands) {
    return vec_only(hands, vec_splat(UINT8_MAX));
}

/* The shortest sorting networks; each byte names two positions. */
static const uint8_t sorting_networks[HR_MAX_ANY_CARDS + 1][16] = {
    [2] = {0x01},
    [3] = {0x02, 0x01, 0x12},
    [4] = {0x02, 0x13, 0x01, 0x23, 0x12},
    [5] = {0x03, 0x14, 0x02, 0x13, 0x01, 0x24, 0x12, 0x34, 0x23},
    [6] = {0x05, 0x13, 0x24, 0x12, 0x34, 0x03, 0x25, 0x01, 0x23, 0x45, 0x12, 0x34},
    [7] = {0x06, 0x23, 0x45, 0x02, 0x14, 0x36, 0x01, 0x25, 0x34, 0x12, 0x46, 0x23, 0x45, 0x12, 0x34,
           0x56},
};

HR_INLINE void sort_cards(vec *cards, unsigned count) {
    HR_UNROLL
    for (unsigned i = 0; i < 16; i++) {
        const unsigned a = sorting_networks[count][i] >> 4;
        const unsigned b = sorting_networks[count][i] & 15;
        if (a != b) {
            const vec lower = vec_min(cards[a], cards[b]);
            cards[b] = vec_max(cards[a], cards[b]);
            cards[a] = lower;
        }
    }
}

HR_INLINE vec_set distinct_if_sorted(vec_set among, const vec *cards, unsigned count) {
    HR_UNROLL
    for (unsigned i = 1; i < count; i++) {
        among = where_different(among, cards[i - 1], cards[i]);
    }
    return among;
}

/* The hands whose sorted cards hold no repeat and no number outside the deck. */
HR_INLINE vec_set sound_if_sorted(vec_set among, const vec *cards, unsigned count,
                                  hr_card lowest_card) {
    among = where_at_most(among, cards[count - 1], vec_splat(HR_DECK - 1));
    among = lowest_card != 0 ? where_at_most(among, vec_splat(lowest_card), cards[0]) : among;
    return distinct_if_sorted(among, cards, count);
}

/* The hands where two groups of cards have none in common. */
HR_INLINE vec_set where_disjoint(vec_set among, const vec *a, size_t a_count, const vec *b,
                                 size_t b_count) {
    HR_UNROLL
    for (size_t i = 0; i < a_count; i++) {
        HR_UNROLL
        for (size_t j = 0; j < b_count; j++) {
            among = where_different(among, a[i], b[j]);
        }
    }
    return among;
}

/* `keep` is 15 for a valid hand. Where it is 0 the face is too, which leads to face index 0. */
HR_INLINE vec faces_of(vec cards, vec keep) {
    return (vec)((vec16)cards >> 2) & keep;
}

/* The face index of sorted faces, plus HR_FLUSH_OFFSET for the hands that are `shifted`. */
HR_INLINE vec_words index_of_faces(const vec *sorted, unsigned count, vec_set shifted) {
    vec low = sorted[0];
    vec high = vec_only(shifted, vec_splat(HR_FLUSH_OFFSET / HR_NARROW_RADIX));
    vec_words wide = {{0}, {0}};
    HR_UNROLL
    for (unsigned i = 1; i < count; i++) {
        const vec faces = sorted[i];
        const vec term_low = vec_pick(vec_table(hr_face_term_bytes[i].low), faces);
        const vec term_high = vec_pick(vec_table(hr_face_term_bytes[i].high), faces);
        if (i < HR_NARROW_TERMS) {
            low += term_low;
            high += i > 1 ? term_high : (vec){0};
        } else {
            const vec_words term = vec_widen(term_low, term_high);
            wide = (vec_words){wide.first + term.first, wide.second + term.second};
        }
    }
    const vec_pair narrow = vec_zip(low, high, 1);
    return (vec_words){wide.first + vec_join_bytes(narrow.first, HR_NARROW_RADIX),
                       wide.second + vec_join_bytes(narrow.second, HR_NARROW_RADIX)};
}

HR_INLINE void take_faces(const vec *cards, unsigned count, vec_set valid, vec *faces) {
    const vec keep = vec_only(valid, vec_splat(15));
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        faces[i] = faces_of(cards[i], keep);
    }
}

/* The face index of sorted cards. `flush` names the valid five-card flushes. */
HR_INLINE vec_words face_index(const vec *cards, unsigned count, vec_set valid, vec_set flush) {
    vec faces[HR_MAX_ANY_CARDS] = {{0}};
    take_faces(cards, count, valid, faces);
    return index_of_faces(faces, count, flush);
}

HR_INLINE vec_words lesser_words(vec_words a, vec_words b) {
    return (vec_words){vec16_min(a.first, b.first), vec16_min(a.second, b.second)};
}

/* hr_pair_index, also for the 14 values of a board view's flush table. */
HR_INLINE vec pair_index(vec lower, vec higher) {
    return lower + vec_pick(vec_table(hr_face_term_bytes[1].low), higher);
}

HR_INLINE vec_set where_one_suit(vec_set among, const vec *cards, unsigned count) {
    vec differences = {0};
    HR_UNROLL
    for (unsigned i = 1; i < count; i++) {
        differences |= cards[i] ^ cards[0];
    }
    return where_no_bits(among, differences, vec_splat(3));
}

/* Counts each suit in a nibble, from a start such that `least` cards set the nibble's top bit. */
HR_INLINE vec_pair suits_with(const vec *cards, unsigned count, unsigned least) {
    const vec clubs_diamonds = VEC_TABLE(1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0);
    const vec hearts_spades = VEC_TABLE(0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16);
    const vec start = vec_splat((uint8_t)((8 - least) * 0x11));
    vec_pair counts = {start, start};
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        counts.first += vec_pick_by_nibble(clubs_diamonds, cards[i]);
        counts.second += vec_pick_by_nibble(hearts_spades, cards[i]);
    }
    return counts;
}

/* A bit for each of these hands that has a nibble marked by suits_with. */
HR_INLINE uint64_t bits_where_marked(vec_set among, vec counts) {
    return bits_of(among) ^ bits_of(where_no_bits(among, counts, vec_splat(0x88)));
}

/* The faces from ace (bit 0) to eight (bit 7). */
HR_INLINE vec low_mask(const vec *cards, unsigned count) {
    const vec bits = VEC_TABLE(2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1);
    vec mask = {0};
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        mask |= vec_pick(bits, faces_of(cards[i], vec_splat(15)));
    }
    return mask;
}

/* Makes the compiler load these back from memory, where it would take them out of the vector one
 * slow instruction at a time. */
#define THROUGH_MEMORY(array) __asm__("" : "+m"(array))

/* A block whose indexes are stored where its ranks belong; NULL indexes for none. */
typedef struct {
    const hr_rank *table;
    uint16_t *indexes;
    uintptr_t upcoming; /* prefetched along with the look-ups */
    size_t upcoming_bytes;
} indexed_block;

/* Plain loads: gathers are no faster, and on many processors far slower. Loads are the limit, so
 * each one fetches two indexes. The ranks may replace them. */
HR_INLINE void look_up_some(const hr_rank *table, const uint16_t *indexes, size_t count,
                            hr_rank *ranks) {
    HR_UNROLL
    for (size_t i = 0; i < count; i += 2) {
        uint32_t two = 0;
        memcpy(&two, indexes + i, sizeof two);
        ranks[i] = table[two & UINT16_MAX];
        ranks[i + 1] = table[two >> 16];
    }
}

/* Replaces a quarter of the indexes with their ranks. */
HR_INLINE void look_up_quarter(indexed_block block, unsigned quarter) {
    const size_t share = (block.upcoming_bytes / 4 + 63) / 64 * 64;
    if (quarter * share < block.upcoming_bytes) {
        prefetch(block.upcoming + quarter * share, share);
    }
    if (block.indexes != NULL) {
        uint16_t *at = block.indexes + quarter * (VEC_BYTES / 4);
        look_up_some(block.table, at, VEC_BYTES / 4, at);
    }
}

HR_INLINE void look_up(const hr_rank *table, uint16_t *indexes) {
    HR_UNROLL
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        uint16_t *at = indexes + quarter * (VEC_BYTES / 4);
        look_up_some(table, at, VEC_BYTES / 4, at);
    }
}

/* Replaces the indexes of the last block with their ranks. */
SHARED_STEP void look_up_last(const hr_rank *table, uint16_t *indexes) {
    look_up(table, indexes);
}
