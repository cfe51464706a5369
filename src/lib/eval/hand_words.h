/* A hand as a person wants to read it. */
#pragma once

#include "lib/core/games.h"

/* The cards that play, as "AsAcKsKhQs", and what they make. */
typedef struct {
    char best[2 * 5 + 1];
    char description[HR_TEXT_SIZE];
    char wilds[HR_MOST_WILDS *
               sizeof "Jk as As, "]; /* what each wild card stands for, if any plays */
} hr_hand_words;

/* False, storing nothing, if the hand is invalid or has no such side. */
bool hr_word_hand(hr_game game, hr_side side, const hr_card *hand, size_t hand_count,
                  const hr_card *board, size_t board_count, hr_hand_words *words);
