#include "lib/equity/range.h"

#include "lib/core/error.h"

#include <stdlib.h>
#include <string.h>

hr_status hr_check_range_game(hr_game game, hr_error *error) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL) {
        return hr_fail_game(error, game);
    }
    if (!rules->takes_ranges) {
        return hr_fail(error, HR_ERROR_ARGUMENT,
                       "this works only in holdem and short deck, not in %s", rules->name);
    }
    return HR_OK;
}

hr_status hr_collect_range(const double *weights, unsigned size, hr_range *range, hr_error *error) {
    const size_t all = hr_choose(HR_DECK, size);
    size_t left = 0;
    for (size_t i = 0; i < all; i++) {
        left += weights == NULL || weights[i] > 0;
    }
    *range = (hr_range){0, malloc((left + 1) * sizeof *range->at)};
    if (range->at == NULL) {
        return hr_fail_memory(error);
    }
    range->count = left;
    uint64_t cards = hr_card_bit((hr_card)size) - 1;
    for (size_t i = 0; left > 0; i++, cards = hr_next_subset(cards)) {
        if (weights == NULL || weights[i] > 0) {
            range->at[--left] = (hr_holding){cards, weights != NULL ? weights[i] : 1};
        }
    }
    return HR_OK;
}

hr_status hr_copy_range(const hr_range *from, hr_range *to, hr_error *error) {
    *to = (hr_range){0};
    if (from->count == 0) {
        return HR_OK;
    }
    to->at = malloc(from->count * sizeof *to->at);
    if (to->at == NULL) {
        return hr_fail_memory(error);
    }
    memcpy(to->at, from->at, from->count * sizeof *to->at);
    to->count = from->count;
    return HR_OK;
}

void hr_free_range(hr_range *range) {
    free(range->at);
    *range = (hr_range){0};
}

void hr_remove_blocked(hr_range *range, uint64_t cards) {
    size_t kept = 0;
    for (size_t i = 0; i < range->count; i++) {
        if ((range->at[i].cards & cards) == 0) {
            range->at[kept++] = range->at[i];
        }
    }
    range->count = kept;
}

size_t hr_combo_index(hr_card one, hr_card other) {
    return one < HR_DECK && other < HR_DECK && one != other
               ? hr_two_card_index(hr_card_bit(one) | hr_card_bit(other))
               : HR_MAX_COMBOS;
}

unsigned hr_starting_hand(uint64_t cards) {
    const unsigned higher = HR_ACE - hr_face(hr_top_card(cards));
    const unsigned lower = HR_ACE - hr_face(hr_bottom_card(cards));
    const bool suited = hr_suit(hr_top_card(cards)) == hr_suit(hr_bottom_card(cards));
    return suited ? higher * HR_FACES + lower : lower * HR_FACES + higher;
}

const char *hr_starting_hand_name(size_t index) {
    // clang-format off
    static const char names[HR_STARTING_HANDS][4] = {
        "AA",  "AKs", "AQs", "AJs", "ATs", "A9s", "A8s", "A7s", "A6s", "A5s", "A4s", "A3s", "A2s",
        "AKo", "KK",  "KQs", "KJs", "KTs", "K9s", "K8s", "K7s", "K6s", "K5s", "K4s", "K3s", "K2s",
        "AQo", "KQo", "QQ",  "QJs", "QTs", "Q9s", "Q8s", "Q7s", "Q6s", "Q5s", "Q4s", "Q3s", "Q2s",
        "AJo", "KJo", "QJo", "JJ",  "JTs", "J9s", "J8s", "J7s", "J6s", "J5s", "J4s", "J3s", "J2s",
        "ATo", "KTo", "QTo", "JTo", "TT",  "T9s", "T8s", "T7s", "T6s", "T5s", "T4s", "T3s", "T2s",
        "A9o", "K9o", "Q9o", "J9o", "T9o", "99",  "98s", "97s", "96s", "95s", "94s", "93s", "92s",
        "A8o", "K8o", "Q8o", "J8o", "T8o", "98o", "88",  "87s", "86s", "85s", "84s", "83s", "82s",
        "A7o", "K7o", "Q7o", "J7o", "T7o", "97o", "87o", "77",  "76s", "75s", "74s", "73s", "72s",
        "A6o", "K6o", "Q6o", "J6o", "T6o", "96o", "86o", "76o", "66",  "65s", "64s", "63s", "62s",
        "A5o", "K5o", "Q5o", "J5o", "T5o", "95o", "85o", "75o", "65o", "55",  "54s", "53s", "52s",
        "A4o", "K4o", "Q4o", "J4o", "T4o", "94o", "84o", "74o", "64o", "54o", "44",  "43s", "42s",
        "A3o", "K3o", "Q3o", "J3o", "T3o", "93o", "83o", "73o", "63o", "53o", "43o", "33",  "32s",
        "A2o", "K2o", "Q2o", "J2o", "T2o", "92o", "82o", "72o", "62o", "52o", "42o", "32o", "22",
    };
    // clang-format on
    return index < HR_STARTING_HANDS ? names[index] : NULL;
}
