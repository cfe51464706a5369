#include "lib/equity/rows/opponents.h"

#include <math.h>
#include <string.h>

hr_status hr_add_opponent(const hr_rules *rules, const char *text, hr_range_remark *remark,
                          hr_opponents *opponents, hr_error *error) {
    if (!hr_has_ranges(rules)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "ranges need holdem, short deck or Omaha, not %s",
                       rules->name);
    }
    if (opponents->count == HR_MOST_OPPONENTS) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "there can be at most %d opponents",
                       HR_MOST_OPPONENTS);
    }
    hr_range *range = &opponents->ranges[opponents->count++];
    const hr_status status = hr_read_range(rules, text, strlen(text), remark, NULL, range, error);
    if (status != HR_OK) {
        return status;
    }
    if (range->count == 0) {
        return hr_fail(error, HR_ERROR_NO_DEAL, "this range has no holdings");
    }
    if (hr_count_cards(range->at->cards) != hr_size_of_opponents(opponents)) {
        return hr_fail(error, HR_ERROR_COUNT,
                       "its holdings have %u cards, but the first range's %u",
                       hr_count_cards(range->at->cards), hr_size_of_opponents(opponents));
    }
    uint64_t cost = 0;
    return hr_search_ranges(rules, opponents->ranges, (unsigned)opponents->count, &cost)
               ? HR_OK
               : hr_fail_blocked(error);
}

void hr_free_opponents(hr_opponents *opponents) {
    while (opponents->count > 0) {
        hr_free_range(&opponents->ranges[--opponents->count]);
    }
}

static uint64_t swap_with_next_suit(uint64_t cards, unsigned suit) {
    const uint64_t differing = (cards ^ cards >> 1) & hr_cards_of_suit(suit);
    return cards ^ differing ^ differing << 1;
}

/* Swaps of neighbouring suits make up every renaming. */
bool hr_do_suits_matter(const hr_opponents *opponents) {
    for (const hr_range *range = opponents->ranges; range < opponents->ranges + opponents->count;
         range++) {
        for (size_t i = 0; i < range->count * (HR_SUITS - 1); i++) {
            const hr_holding own = range->at[i % range->count];
            const uint64_t cards = swap_with_next_suit(own.cards, (unsigned)(i / range->count));
            const hr_holding found = range->at[hr_find_holding(range, cards)];
            if (found.cards != cards || found.weight != own.weight) {
                return true;
            }
        }
    }
    return false;
}

double hr_strength_against(const hr_spot *spot, const hr_range *range, const hr_known_deal *deal) {
    hr_card cards[HR_MAX_COMBOS + 1][2] = {{deal->hands[0], deal->hands[1]}};
    hr_rank ranks[HR_MAX_COMBOS + 1];
    for (size_t i = 0; i < range->count; i++) {
        cards[i + 1][0] = hr_top_card(range->at[i].cards);
        cards[i + 1][1] = hr_bottom_card(range->at[i].cards);
    }
    hr_scoring scoring;
    hr_make_scoring(spot->game, HR_SIDE_HIGH, 2, deal->board_size, &scoring);
    spot->kernel->rank->holdings(&scoring, cards[0], range->count + 1, deal->board, ranks);
    const uint64_t gone = spot->out | hr_card_bit(cards[0][0]) | hr_card_bit(cards[0][1]);
    double halves = 0;
    double total = 0;
    for (size_t i = 0; i < range->count; i++) {
        const hr_rank theirs = ranks[i + 1];
        const double weight =
            range->at[i].weight * ((theirs != 0) & ((range->at[i].cards & gone) == 0));
        halves += weight * ((ranks[0] < theirs) + (ranks[0] <= theirs));
        total += weight;
    }
    return total > 0 ? halves / total / 2 : NAN;
}
