/* A spot is a checked question: the game, the cards that are out, and what each player holds. */
#pragma once

#include "lib/equity/range.h"
#include "lib/kernel/kernel.h"

enum { HR_SEATS = HR_MAX_EQUITY_PLAYERS };

/* The cards that are known, of a hand or of the board. The rest are to be dealt. */
typedef struct {
    unsigned count;
    hr_card cards[HR_MAX_HAND];
} hr_known;

typedef struct {
    hr_game game;
    const hr_rules *rules;
    const hr_kernel *kernel;
    unsigned players, hand_size, board_size;
    uint64_t out;  /* the board, the dead cards, and those that the game's deck lacks */
    uint64_t held; /* the known cards of all hands */
    hr_known board, hands[HR_SEATS];
    /* Only in games that take ranges. None is empty, or holds a card that is out or that is known
     * to be another's. A range of one combination is a known hand as well. */
    hr_range ranges[HR_SEATS];
} hr_spot;

/* Sets up the game, the board and the dead cards, with no player yet. */
hr_status hr_open_spot(const hr_kernel *kernel, hr_game game, const hr_equity_options *options,
                       hr_spot *spot, hr_error *error);

/* Once the players have their cards: narrows the ranges, and fails unless some deal is possible. */
hr_status hr_finish_spot(hr_spot *spot, hr_error *error);

/* Gives the players their cards from text, and finishes the spot. */
hr_status hr_read_players(hr_spot *spot, const char *const *players, size_t count, hr_error *error);

static inline hr_status hr_mark_player(hr_error *error, unsigned seat, hr_status status) {
    if (error != NULL && status != HR_OK) {
        error->player = seat + 1;
    }
    return status;
}

/* The cards that are neither out nor held. */
static inline uint64_t hr_stub(const hr_spot *spot) {
    return (hr_card_bit(HR_DECK) - 1) & ~(spot->out | spot->held);
}

static inline unsigned hr_count_cards(uint64_t cards) {
    return (unsigned)__builtin_popcountll(cards);
}

/* Lists the cards in ascending order, and returns their number. */
static inline unsigned hr_list_cards(uint64_t cards, hr_card *list) {
    unsigned count = 0;
    for (; cards != 0; cards &= cards - 1) {
        list[count++] = (hr_card)__builtin_ctzll(cards);
    }
    return count;
}

/* C(n, k), for n up to the size of the deck and k up to that of a hand. */
static inline uint32_t hr_choose(unsigned n, unsigned k) {
    uint64_t ways = k <= n;
    for (unsigned i = 0; i < k; i++) {
        ways = ways * (n - i) / (i + 1);
    }
    return (uint32_t)ways;
}
