/* Cards summed up for scalar look-up. Tallies add, so a board's work serves many hands. */
#pragma once

#include "lib/core/tables.h"

#ifdef HR_NO_FORCED_INLINE
#define HR_INLINE static inline __attribute__((unused))
#define HR_UNROLL
#else
#define HR_INLINE static inline __attribute__((always_inline))
#define HR_UNROLL _Pragma("GCC unroll 16")
#endif
#define HR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct {
    uint64_t key;  /* see hr_tally_tables */
    uint64_t bits; /* the set of cards, by hr_tally_bit */
    uint64_t sum;  /* the same bits added, which differs from the set after a repeat */
} hr_tally;

HR_INLINE hr_tally hr_tally_join(hr_tally a, hr_tally b) {
    return (hr_tally){a.key + b.key, a.bits | b.bits, a.sum + b.sum};
}

HR_INLINE hr_tally hr_tally_card(hr_card card) {
    const uint64_t bit = hr_tally_table.bits[card];
    return (hr_tally){hr_tally_table.keys[card], bit, bit};
}

HR_INLINE hr_tally hr_tally_cards(const hr_card *cards, size_t count) {
    hr_tally tally = {0};
    HR_UNROLL
    for (size_t i = 0; i < count; i++) {
        tally = hr_tally_join(tally, hr_tally_card(cards[i]));
    }
    return tally;
}

/* True if there is no repeat and no non-card. Holds for up to 15 cards. */
HR_INLINE bool hr_tally_valid(hr_tally tally) {
    return tally.bits == tally.sum && ((tally.key >> HR_KEY_NON_CARD_SHIFT) & 0xFF) == 0;
}

/* The face index of a valid tally of 3 to 7 cards. */
HR_INLINE unsigned hr_tally_index(hr_tally tally, size_t count) {
    return (unsigned)hr_tally_table.lower_part[(uint32_t)tally.key] +
           hr_tally_table.upper_part[count - 3][tally.key >> HR_KEY_UPPER_SHIFT];
}

HR_INLINE uint64_t hr_key_of_face(unsigned face) {
    return hr_tally_table.keys[hr_make_card(face, 0)];
}

/* Ranks the key's cards with one more, of each of the lowest `faces` faces, as if there were no
 * flush. `size` counts that card too. */
HR_INLINE void hr_rank_with_each_face(const hr_order *order, uint64_t key, size_t size,
                                      unsigned faces, hr_rank *restrict ranks) {
    const hr_rank *by_faces = order->by_faces[size - 5];
    HR_UNROLL
    for (unsigned face = 0; face < faces; face++) {
        ranks[face] = by_faces[hr_tally_index((hr_tally){.key = key + hr_key_of_face(face)}, size)];
    }
}

/* Non-zero if a suit has at least `least` of up to 7 cards; hr_marked_suit says which. */
HR_INLINE unsigned hr_tally_suits_with(hr_tally tally, unsigned least) {
    return ((unsigned)(tally.key >> HR_KEY_SUITS_SHIFT) + (8 - least) * 0x1111U) & 0x8888U;
}

/* Whether up to 7 cards hold a flush or a non-card, in one test. */
HR_INLINE bool hr_tally_is_unusual(hr_tally tally) {
    const uint64_t flush_marks = UINT64_C(0x8888) << HR_KEY_SUITS_SHIFT;
    const uint64_t non_cards = UINT64_C(0xFF) << HR_KEY_NON_CARD_SHIFT;
    return (tally.key + (UINT64_C(0x3333) << HR_KEY_SUITS_SHIFT)) & (flush_marks | non_cards);
}

HR_INLINE unsigned hr_marked_suit(unsigned marks) {
    return (unsigned)__builtin_ctz(marks) / 4;
}

HR_INLINE unsigned hr_suit_faces(uint64_t bits, unsigned suit) {
    return (unsigned)(bits >> (16 * suit)) & (HR_FACE_MASKS - 1);
}

/* The best five of a valid tally of 5 to 7 cards. */
HR_INLINE hr_rank hr_tally_rank_valid(const hr_order *order, hr_tally tally, size_t count) {
    const hr_rank rank = order->by_faces[count - 5][hr_tally_index(tally, count)];
    const unsigned flush = hr_tally_suits_with(tally, 5);
    /* Rank 0 here is a face below the deck's lowest. Beside a flush, seven cards hold nothing
     * better than three of a kind or a straight, so the flush always stands. */
    if (HR_UNLIKELY(flush) && rank != 0 && order->by_mask != NULL) {
        return order->by_mask[hr_suit_faces(tally.bits, hr_marked_suit(flush))];
    }
    return rank;
}

/* The same, or 0 if the tally is not valid. */
HR_INLINE hr_rank hr_tally_rank(const hr_order *order, hr_tally tally, size_t count) {
    return HR_UNLIKELY(!hr_tally_valid(tally)) ? 0 : hr_tally_rank_valid(order, tally, count);
}
