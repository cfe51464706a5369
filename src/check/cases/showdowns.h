/* Showdowns with chips. Every pot divides evenly, so no rule on odd chips comes into play. */
#pragma once

#include "check/cases/pairs.h"
#include "lib/showdown/seats.h"

enum { MOST_PLAYERS = 24, LONGEST_SHOWDOWN = 1024 /* as a line */ };

typedef struct {
    uint64_t chips;
    bool folded;
    hr_card cards[HR_MAX_HAND];
} dealt_seat;

typedef struct {
    size_t players;
    dealt_seat seats[MOST_PLAYERS];
    hr_card board[HR_MAX_BOARD];
} dealt_showdown;

typedef struct {
    hr_outcome outcomes[MOST_PLAYERS];
    hr_pot pots[MOST_PLAYERS];
    size_t pot_count;
} settlement;

/* How many hands the deck has beside the board. */
static inline size_t hands_in_deck(hr_scoring scoring) {
    return (hr_deck_size(rules_in(scoring)) - scoring.board) / scoring.hand;
}

static inline size_t most_players(hr_scoring scoring) {
    return hands_in_deck(scoring) < MOST_PLAYERS ? hands_in_deck(scoring) : MOST_PLAYERS;
}

/* hr_deal's cards for this seed and index, with seeded stakes and folds. `deal --chips` promises
 * the same in every release. */
dealt_showdown deal_showdown(hr_scoring scoring, size_t players, uint64_t seed, uint64_t index);

/* The same with a stacked deck, so that ties and lows are common. */
dealt_showdown stage_showdown(hr_scoring scoring, size_t players, uint64_t seed, uint64_t index);

/* Whether betting can end so: two or more show their cards, and none who folded put in the most. */
bool could_be_played(const dealt_showdown *showdown);

/* Scales the stakes to the smallest in the same proportion that are sure to divide evenly. */
void even_out_stakes(hr_scoring scoring, dealt_showdown *showdown);

settlement settle_dealt(const hr_kernel *kernel, hr_scoring scoring,
                        const dealt_showdown *showdown);

/* Writes "AsAh=50 | fold=20 | KsKh=80 | 2c7d9hJs3c" and a NUL, and returns the length. */
size_t spell_showdown(hr_scoring scoring, const dealt_showdown *showdown,
                      char text[LONGEST_SHOWDOWN]);
