/* The hands of `partial` that have one to four cards. Those of five are like any other game's. */
#pragma once

#include "lib/core/games.h"

hr_rank hr_rank_short_hand(const hr_scoring *scoring, const hr_card *cards);

/* As a ranker's `rows`. */
size_t hr_rank_short_hands(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                           hr_rank *ranks);
