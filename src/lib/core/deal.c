#include "lib/core/error.h"
#include "lib/core/games.h"
#include "lib/core/random.h"

#include <handrank/cards.h>
#include <string.h>

hr_status hr_deal(hr_game game, uint64_t seed, uint64_t first, size_t cards_per_deal, size_t deals,
                  hr_card *cards, hr_error *error) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL) {
        return hr_fail_game(error, game);
    }
    const unsigned deck_size = hr_deck_size(rules);
    if (cards_per_deal > deck_size) {
        return hr_fail(error, HR_ERROR_COUNT, "a deal needs %zu cards, but the deck has only %u",
                       cards_per_deal, deck_size);
    }
    if (cards == NULL && deals > 0 && cards_per_deal > 0) {
        return hr_fail_null(error);
    }
    hr_card fresh_deck[HR_LARGEST_DECK];
    for (unsigned i = 0; i < HR_LARGEST_DECK; i++) {
        fresh_deck[i] = (hr_card)(hr_lowest_card(rules) + i);
    }
    for (size_t deal = 0; deal < deals; deal++) {
        hr_random random = hr_random_stream(seed, first + deal);
        hr_card deck[HR_LARGEST_DECK];
        memcpy(deck, fresh_deck, sizeof deck);
        for (unsigned i = 0; i < cards_per_deal; i++) {
            const unsigned pick = i + hr_random_below(&random, deck_size - i);
            *cards++ = deck[pick];
            deck[pick] = deck[i];
        }
    }
    return HR_OK;
}
