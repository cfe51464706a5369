/* Drawing and shuffling with a seed. A set of cards has a bit for each card number. */
#pragma once

#include "lib/core/deck.h"
#include "lib/core/random.h"

static inline uint64_t cards_from(hr_card lowest) {
    return hr_card_bit(HR_DECK) - hr_card_bit(lowest);
}

/* Takes a card out of `stub`: one of `wished` if any is left, and otherwise any. */
static inline hr_card draw_wished(uint64_t *stub, uint64_t wished, hr_random *random) {
    uint64_t choices = (*stub & wished) != 0 ? *stub & wished : *stub;
    for (unsigned passed = hr_random_below(random, hr_count_cards(choices)); passed > 0; passed--) {
        choices &= choices - 1;
    }
    const hr_card card = hr_bottom_card(choices);
    *stub ^= hr_card_bit(card);
    return card;
}

static inline void shuffle_cards(hr_card *cards, size_t count, hr_random *random) {
    for (size_t left = count; left > 1; left--) {
        const size_t pick = hr_random_below(random, (uint32_t)left);
        const hr_card card = cards[pick];
        cards[pick] = cards[left - 1];
        cards[left - 1] = card;
    }
}
