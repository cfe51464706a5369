/* Ranges: weighted sets of two-card holdings, and the grid of starting hands. */
#pragma once

#include "lib/core/games.h"

#include <handrank/equity.h>

typedef struct {
    size_t count;
    hr_combo combos[HR_MAX_COMBOS]; /* highest cards first */
} hr_range;

static inline uint64_t hr_combo_cards(const hr_combo *combo) {
    return hr_card_bit(combo->cards[0]) | hr_card_bit(combo->cards[1]);
}

/* Fails unless the game is known and takes ranges. */
hr_status hr_check_range_game(hr_game game, hr_error *error);

/* Hears of a term that is valid, but that other tools read differently. */
typedef void hr_range_remark(void *context, const char *message);

/* `remark` may be NULL. */
hr_status hr_read_range(const hr_rules *rules, const char *text, size_t length,
                        hr_range_remark *remark, void *context, hr_range *range, hr_error *error);

/* Takes out the combinations that hold one of these cards. */
void hr_remove_blocked(hr_range *range, uint64_t cards);

/* Whether each of up to ten players can have a combination, with no card dealt twice. */
bool hr_ranges_leave_a_deal(const hr_range *ranges, unsigned players);

/* The combination's place in the grid, as hr_starting_hand_name counts. */
unsigned hr_starting_hand(const hr_combo *combo);
