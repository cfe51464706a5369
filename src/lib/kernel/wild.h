/* The games with wild cards, one hand at a time. */
#pragma once

#include "lib/core/games.h"

static inline const hr_wild_tables *hr_wild_tables_of(const hr_scoring *scoring) {
    return &hr_wilds[hr_games[scoring->game].wild - HR_WILD_JOKERS];
}

hr_rank hr_rank_wild(const hr_scoring *scoring, const hr_card *cards);

/* As a ranker's `rows`. */
size_t hr_rank_wild_hands(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                          hr_rank *ranks);
