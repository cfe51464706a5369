/* A spot is a validated equity problem: the game, the cards that are out, and what each player
 * holds. */
#pragma once

#include "lib/core/error.h"
#include "lib/equity/range.h"
#include "lib/kernel/kernel.h"

enum { HR_SEATS = HR_MAX_EQUITY_PLAYERS };

/* The cards that are known, of a hand or of the board. The rest are to be dealt. */
typedef struct {
    unsigned count;
    hr_card cards[HR_MAX_HAND];
} hr_known;

/* The weight of the deals in which a player has one holding, and the pots that these win. */
typedef struct {
    double weight, pots;
} hr_holding_sum;

/* How often each player ends with each category; in hi-lo games, of the high. */
typedef struct {
    double of[HR_SEATS][HR_CATEGORY_COUNT];
} hr_categories;

static inline void hr_add_categories(const hr_categories *part, hr_categories *total) {
    for (unsigned seat = 0; seat < HR_SEATS; seat++) {
        for (unsigned i = 0; i < HR_CATEGORY_COUNT; i++) {
            total->of[seat][i] += part->of[seat][i];
        }
    }
}

/* The result after each next card of the board. One that cannot come has no deals, nor has one
 * that is too rare to sample. */
typedef struct {
    hr_equity_result after[HR_DECK];
} hr_outs;

static inline bool hr_has_outs(size_t board_count) {
    return board_count >= HR_MIN_BOARD && board_count < HR_MAX_BOARD;
}

typedef struct {
    hr_game game;
    const hr_rules *rules;
    const hr_kernel *kernel;
    bool kernel_is_foreign; /* such as the reference; every rank must then come from it */
    unsigned players, hand_size, board_size;
    uint64_t out;  /* the board, the dead cards, and those below the game's deck */
    uint64_t held; /* the known cards of all hands */
    hr_known board, hands[HR_SEATS];
    /* With a NULL list for a player who has none. No range is empty, or holds a card that is out or
     * that is known to be another's. A range of one holding is a known hand as well. */
    hr_range ranges[HR_SEATS];

    /* NULL, or zeros for the method to add to. Each player has a range then, and sums from
     * hr_first_holding on: by hr_two_card_index for two cards, or else in the range's order. */
    hr_holding_sum *holdings;
    hr_categories *categories; /* NULL, or for the method to fill. One player is then enough */
    /* NULL, or zeros. A sample that the automatic method chose then takes its whole second, and
     * stores for each card its deals in which that card comes next. */
    hr_outs *outs;
    struct hr_preflop_cache *preflop; /* NULL unless the spot is one of many rows */
    bool is_exact_if_quick;           /* even where the options ask for sampling */
    double time_share;                /* the share of the automatic method's one-second budget */
    uint64_t setup_cost;              /* rough nanoseconds of work beside the method's own */
} hr_spot;

/* Sets up the game, the board and the dead cards, with no player yet. */
hr_status hr_open_spot(const hr_kernel *kernel, hr_game game, const hr_equity_options *options,
                       hr_spot *spot, hr_error *error);

/* Also after a failure. */
void hr_close_spot(hr_spot *spot);

/* Makes these cards a player's whole hand. */
static inline void hr_give_hand(hr_spot *spot, unsigned seat, uint64_t cards) {
    spot->hands[seat].count = hr_list_cards(cards, spot->hands[seat].cards);
    spot->held |= cards;
}

/* Once the players have their cards: narrows the ranges, and fails unless some deal is possible. */
hr_status hr_finish_spot(hr_spot *spot, hr_error *error);

/* How many holdings a player may have, in a range or by the unknown cards of a hand. */
double hr_count_holdings(const hr_spot *spot, unsigned seat);

/* Gives each player of a finished spot who has no range one of all the ways to complete the hand.
 */
hr_status hr_list_hands_as_ranges(hr_spot *spot, hr_error *error);

/* Where a player's sums start in the spot's holdings. After the last player, their number. */
size_t hr_first_holding(const hr_spot *spot, unsigned seat);

/* The places of holdings that are in the range. */
void hr_find_holdings(const hr_range *range, const uint64_t *cards, size_t count, uint32_t *places);

static inline size_t hr_find_holding(const hr_range *range, uint64_t cards) {
    uint32_t place = 0;
    hr_find_holdings(range, &cards, 1, &place);
    return place;
}

/* Fills the spot's categories, if it has any, from sums over deals of this total weight. */
void hr_report_categories(const hr_spot *spot, const hr_categories *sums, double weight);

hr_status hr_fail_blocked(hr_error *error);

/* Reads one player only to remark on what other tools, or 0.1, read differently. Fails on a range
 * that cannot be read. */
hr_status hr_remark_on_player(const hr_rules *rules, const char *text, hr_range_remark *remark,
                              void *context, hr_error *error);

/* Fails unless equity takes so many players. */
hr_status hr_seat_players(hr_spot *spot, size_t count, hr_error *error);

/* Gives the players their cards from text, and finishes the spot. */
hr_status hr_read_players(hr_spot *spot, const char *const *players, size_t count, hr_error *error);

/* The cards that are neither out nor held. */
static inline uint64_t hr_stub(const hr_spot *spot) {
    return hr_deck_cards(spot->rules) & ~(spot->out | spot->held);
}

/* Hold'em and short deck, where every player has a range and boards are counted in classes. */
static inline bool hr_has_two_cards(const hr_spot *spot) {
    return spot->rules->takes_ranges;
}
