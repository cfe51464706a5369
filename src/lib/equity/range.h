/* Ranges: weighted sets of holdings of one size, and the grid of starting hands. */
#pragma once

#include "lib/core/combinations.h"
#include "lib/core/games.h"

#include <handrank/equity.h>

typedef struct {
    uint64_t cards; /* by hr_card_bit */
    double weight;
} hr_holding;

typedef struct {
    size_t count;
    hr_holding *at; /* highest cards first; for hr_free_range */
} hr_range;

/* Products of ten weights stay far from underflow, and sampling can still draw each one. */
#define HR_LEAST_WEIGHT 1e-9

static inline double hr_total_weight(const hr_range *range) {
    double total = 0;
    for (size_t i = 0; i < range->count; i++) {
        total += range->at[i].weight;
    }
    return total;
}

/* Lists the cards in ascending order, and returns their number. */
static inline unsigned hr_list_cards(uint64_t cards, hr_card *list) {
    unsigned count = 0;
    for (; cards != 0; cards &= cards - 1) {
        list[count++] = hr_bottom_card(cards);
    }
    return count;
}

/* The next greater number with as many bits set (Gosper). */
static inline uint64_t hr_next_subset(uint64_t subset) {
    const uint64_t carried = subset + (subset & -subset);
    return carried | (subset ^ carried) >> 2 >> __builtin_ctzll(subset);
}

/* C(n, k), for n up to the size of the deck and k up to that of a hand. */
static inline uint32_t hr_choose(unsigned n, unsigned k) {
    return (uint32_t)hr_count_combinations(k, n);
}

/* The place of two cards among all pairs, in the order of hr_next_subset. */
static inline unsigned hr_two_card_index(uint64_t cards) {
    return hr_top_card(cards) * (hr_top_card(cards) - 1U) / 2 + hr_bottom_card(cards);
}

/* The holdings of `size` cards whose weight is above 0, given all weights in the order of
 * hr_next_subset. NULL stands for weights of 1. */
hr_status hr_collect_range(const double *weights, unsigned size, hr_range *range, hr_error *error);
hr_status hr_copy_range(const hr_range *from, hr_range *to, hr_error *error);
void hr_free_range(hr_range *range);

static inline bool hr_has_ranges(const hr_rules *rules) {
    return rules->takes_ranges || rules->play == HR_PLAY_TWO_AND_THREE;
}

/* Fails unless the game is known and has starting hands of two cards. */
hr_status hr_check_range_game(hr_game game, hr_error *error);

/* Receives a note on a term that is valid, but that other tools read differently. */
typedef void hr_range_remark(void *context, const char *message);

#define HR_REMARK_ON_XX                                                                            \
    "Xx is read as one unknown card, as in poker-eval; for two unknown cards, write xx"

/* `remark` may be NULL. After a failure the range is empty. */
hr_status hr_read_range(const hr_rules *rules, const char *text, size_t length,
                        hr_range_remark *remark, void *context, hr_range *range, hr_error *error);

/* Takes out the holdings that have one of these cards. */
void hr_remove_blocked(hr_range *range, uint64_t cards);

/* Whether each of up to ten players can have two cards of a range, with no card dealt twice. The
 * second form adds its work to `cost`, in rough nanoseconds. */
bool hr_ranges_leave_a_deal(const hr_range *ranges, unsigned players);
bool hr_search_two_card_ranges(const hr_range *ranges, unsigned players, uint64_t *cost);

/* The same for larger holdings, where an empty range is a player without one. A no is certain; a
 * yes may only mean that the search gave up. */
bool hr_search_omaha_ranges(const hr_range *ranges, unsigned players, uint64_t *cost);

static inline bool hr_search_ranges(const hr_rules *rules, const hr_range *ranges, unsigned players,
                                    uint64_t *cost) {
    return rules->takes_ranges ? hr_search_two_card_ranges(ranges, players, cost)
                               : hr_search_omaha_ranges(ranges, players, cost);
}

/* The place of two cards in the grid, as hr_starting_hand_name counts. */
unsigned hr_starting_hand(uint64_t cards);

/* The same for two card numbers. HR_STARTING_HANDS if either is no card. */
static inline unsigned hr_starting_hand_of(hr_card one, hr_card other) {
    return one < HR_DECK && other < HR_DECK
               ? hr_starting_hand(hr_card_bit(one) | hr_card_bit(other))
               : HR_STARTING_HANDS;
}
