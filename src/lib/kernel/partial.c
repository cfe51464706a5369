#include "lib/kernel/partial.h"

#include "lib/core/tally.h"

HR_INLINE unsigned face_index(const hr_card *cards, hr_tally tally, size_t count) {
    const unsigned first = hr_face(cards[0]);
    const unsigned last = hr_face(cards[count - 1]);
    if (count == 2) {
        return hr_pair_index(first < last ? first : last, first < last ? last : first);
    }
    return count == 1 ? first : hr_tally_index(tally, count);
}

HR_INLINE size_t rank_rows_of(size_t count, const hr_card *cards, size_t hands, hr_rank *ranks) {
    size_t invalid = 0;
    for (size_t i = 0; i < hands; i++, cards += count) {
        const hr_tally tally = hr_tally_cards(cards, count);
        ranks[i] = hr_tally_valid(tally)
                       ? hr_partial_ranks[count - 1][face_index(cards, tally, count)]
                       : 0;
        invalid += ranks[i] == 0;
    }
    return invalid;
}

size_t hr_rank_short_hands(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                           hr_rank *ranks) {
    switch (scoring->hand) {
    case 1:
        return rank_rows_of(1, cards, hands, ranks);
    case 2:
        return rank_rows_of(2, cards, hands, ranks);
    case 3:
        return rank_rows_of(3, cards, hands, ranks);
    default:
        return rank_rows_of(4, cards, hands, ranks);
    }
}

hr_rank hr_rank_short_hand(const hr_scoring *scoring, const hr_card *cards) {
    hr_rank rank = 0;
    hr_rank_short_hands(scoring, cards, 1, &rank);
    return rank;
}
