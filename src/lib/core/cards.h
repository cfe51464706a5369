/* Naming and checking single cards. */
#pragma once

#include "lib/core/fault.h"
#include "lib/core/games.h"

/* "As", for messages: hr_name_card(card).text. */
typedef struct {
    char text[3];
} hr_card_name;
hr_card_name hr_name_card(hr_card card);

/* A set of cards by hr_card_bit, the highest first. */
typedef struct {
    char text[2 * HR_MAX_HAND + 1];
} hr_holding_name;
hr_holding_name hr_name_holding(uint64_t cards);

/* Text does not tell jokers apart, so they are numbered in order of appearance. One too many
 * repeats the first. The game must have jokers. */
hr_card hr_next_joker(const hr_rules *rules, const hr_card *earlier, size_t count);

/* Says why hr_take_card cannot take this card. */
__attribute__((cold)) void hr_refuse_card(const hr_rules *rules, hr_card card, hr_fault *fault);

/* Adds the card to `*dealt`, a bit a card number. Fails if it is outside the game's deck or is
 * there already. */
static inline hr_status hr_take_card(const hr_rules *rules, hr_card card, uint64_t *dealt,
                                     hr_fault *fault) {
    const unsigned lowest = hr_lowest_card(rules);
    const bool in_deck = card - lowest < hr_deck_end(rules) - lowest;
    if (!in_deck || (*dealt >> card & 1) != 0) {
        hr_refuse_card(rules, card, fault);
        return in_deck ? HR_ERROR_REPEAT : HR_ERROR_CARD;
    }
    *dealt |= hr_card_bit(card);
    return HR_OK;
}

/* hr_take_card for each card. The message of a failure starts with `where`. */
hr_status hr_take_cards(const hr_rules *rules, const hr_card *cards, size_t count,
                        const char *where, uint64_t *dealt, hr_error *error);

/* Fails unless the game takes a hand and a board of these sizes. */
hr_status hr_check_sizes(const hr_rules *rules, size_t hand, size_t board, hr_fault *fault);
