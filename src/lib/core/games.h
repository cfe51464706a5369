/* Each game as a row of data, and the sizes of hand and board that it takes. */
#pragma once

#include "lib/core/tables.h"

enum {
    HR_GAME_COUNT = HR_GAME_PARTIAL + 1,
    HR_MIN_BOARD = 3,
    HR_MAX_BOARD = 5,
    HR_MAX_HAND = 7,
    HR_MAX_CARDS = 11 /* a hand and its board: six-card Omaha */
};

/* Which cards play. */
typedef enum {
    HR_PLAY_ANY_FIVE,
    HR_PLAY_TWO_AND_THREE,
    HR_PLAY_BADUGI,
    HR_PLAY_WILD, /* any five, of which some may be wild */
    HR_PLAY_ALL   /* as there are at most five */
} hr_play;

typedef struct {
    uint8_t least, most; /* both 0 where the game is not played that way */
} hr_sizes;

typedef struct {
    const char *name;
    hr_order_id order;
    hr_play play;
    hr_sizes alone;      /* a hand without a board */
    hr_sizes with_board; /* a hand beside a board of 3 to 5 */
    hr_wild_id wild;
    bool hi_lo;
    bool takes_ranges;   /* two hole cards and a board: hold'em and short deck */
    const char *summary; /* for help texts */
} hr_rules;

extern __attribute__((visibility("hidden"))) const hr_rules hr_games[HR_GAME_COUNT];

/* NULL for an unknown game. */
static inline const hr_rules *hr_rules_of(hr_game game) {
    return (unsigned)game < HR_GAME_COUNT ? &hr_games[game] : NULL;
}

static inline hr_game hr_game_of(const hr_rules *rules) {
    return (hr_game)(rules - hr_games);
}

static inline bool hr_has_one_winner(hr_game game) {
    return hr_rules_of(game) != NULL && !hr_rules_of(game)->hi_lo;
}

static inline bool hr_sizes_allow(hr_sizes sizes, size_t count) {
    return count != 0 && count >= sizes.least && count <= sizes.most;
}

static inline bool hr_rules_allow(const hr_rules *rules, size_t hand, size_t board) {
    if (board == 0) {
        return hr_sizes_allow(rules->alone, hand);
    }
    return board >= HR_MIN_BOARD && board <= HR_MAX_BOARD &&
           hr_sizes_allow(rules->with_board, hand);
}

static inline hr_card hr_lowest_card(const hr_rules *rules) {
    return hr_lowest_cards[rules->order];
}

/* A hi-lo game has two sides, the high and the low. */
static inline unsigned hr_count_sides(const hr_rules *rules) {
    return rules->hi_lo ? 2 : 1;
}

static inline unsigned hr_count_jokers(const hr_rules *rules) {
    return rules->wild == HR_WILD_JOKERS ? 2 : rules->wild == HR_WILD_BUG;
}

/* One more than the highest card. */
static inline hr_card hr_deck_end(const hr_rules *rules) {
    return (hr_card)(HR_DECK + hr_count_jokers(rules));
}

static inline unsigned hr_deck_size(const hr_rules *rules) {
    return (unsigned)(hr_deck_end(rules) - hr_lowest_card(rules));
}

/* A bit for each card number. */
static inline uint64_t hr_deck_cards(const hr_rules *rules) {
    return hr_card_bit(hr_deck_end(rules)) - hr_card_bit(hr_lowest_card(rules));
}

/* For a card of the deck. */
static inline bool hr_is_wild(const hr_rules *rules, hr_card card) {
    return rules->wild == HR_WILD_DEUCES ? hr_face(card) == HR_DEUCE : card >= HR_JOKER;
}

/* Whether the hands of one deal may differ in size. Elsewhere that would hide a dropped card. */
static inline bool hr_takes_uneven_hands(const hr_rules *rules) {
    return rules->play == HR_PLAY_ALL;
}

/* How many of hr_eval's `count` cards are the board. */
static inline size_t hr_implied_board(const hr_rules *rules, size_t count) {
    if (rules->alone.most != 0 || count <= rules->with_board.least) {
        return 0;
    }
    const bool hand_is_fixed = rules->with_board.least == rules->with_board.most;
    return hand_is_fixed ? count - rules->with_board.least : HR_MAX_BOARD;
}

typedef enum { HR_SIDE_HIGH, HR_SIDE_LOW } hr_side;

/* All that a kernel needs to know about a kind of hand. Only hr_make_scoring makes one, so kernels
 * can trust its sizes. */
typedef struct {
    hr_game game;
    hr_side side;
    hr_play play;
    const hr_order *order;
    unsigned hand, board;
} hr_scoring;

/* False if the game is unknown, has no such side, or does not take these sizes. */
static inline bool hr_make_scoring(hr_game game, hr_side side, size_t hand, size_t board,
                                   hr_scoring *scoring) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL || !hr_rules_allow(rules, hand, board) ||
        (side == HR_SIDE_LOW && !rules->hi_lo)) {
        return false;
    }
    const hr_order *order = &hr_orders[side == HR_SIDE_LOW ? HR_ORDER_EIGHT_LOW : rules->order];
    const hr_play play = rules->play == HR_PLAY_ALL && hand == 5 ? HR_PLAY_ANY_FIVE : rules->play;
    *scoring = (hr_scoring){game, side, play, order, (unsigned)hand, (unsigned)board};
    return true;
}

/* The game's categories, best first. Returns their number. */
size_t hr_list_categories(hr_game game, hr_category list[HR_CATEGORY_COUNT]);

/* Words what the game takes: "2 cards and a board of 3 to 5". Works as snprintf does. */
size_t hr_describe_sizes(const hr_rules *rules, char *text, size_t size);
