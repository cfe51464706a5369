#include "lib/kernel/wild.h"

#include "lib/core/tally.h"

HR_INLINE hr_rank rank_hand(const hr_wild_tables *tables, const hr_card *cards, unsigned count) {
    hr_tally tally = {0};
    HR_UNROLL
    for (unsigned i = 0; i < count; i++) {
        const uint64_t bit = tables->bits[cards[i]];
        tally = hr_tally_join(tally, (hr_tally){tables->keys[cards[i]], bit, bit});
    }
    if (HR_UNLIKELY(!hr_tally_valid(tally))) {
        return 0;
    }
    const unsigned jokers = tally.key >> HR_KEY_JOKERS_SHIFT & 7;
    const unsigned wilds = tally.key >> HR_KEY_WILDS_SHIFT & 7;
    tally.key &= ~(UINT64_C(7) << HR_KEY_JOKERS_SHIFT | UINT64_C(7) << HR_KEY_WILDS_SHIFT);
    hr_rank best = tables->by_faces[count - 5][jokers][hr_tally_index(tally, count - jokers)];
    /* With three wild cards, more than one suit can make a flush. */
    for (unsigned marks = hr_tally_suits_with(tally, 5); marks != 0; marks &= marks - 1) {
        const hr_rank flush = hr_wild_flushes[wilds * HR_FACE_MASKS +
                                              hr_suit_faces(tally.bits, hr_marked_suit(marks))];
        best = flush < best ? flush : best;
    }
    return best;
}

hr_rank hr_rank_wild(const hr_scoring *scoring, const hr_card *cards) {
    const hr_wild_tables *tables = hr_wild_tables_of(scoring);
    return scoring->hand == 5   ? rank_hand(tables, cards, 5)
           : scoring->hand == 6 ? rank_hand(tables, cards, 6)
                                : rank_hand(tables, cards, 7);
}

size_t hr_rank_wild_hands(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                          hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++) {
        ranks[i] = hr_rank_wild(scoring, cards + i * scoring->hand);
        invalid += ranks[i] == 0;
    }
    return invalid;
}
