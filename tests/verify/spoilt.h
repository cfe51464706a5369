/* Evaluators that are handrank's but for one fault. The variable SPOILT holds the cards that the
 * fault is about, as "2c2d3c3d5hJsQs"; SPOILT_GAME may name a game. */
#pragma once

#include <handrank/handrank.h>

typedef int64_t spoilt_function(const unsigned char *cards, size_t count);

spoilt_function sound, upside_down, sorts_in_place, talkative;
/* These give the rank of the next better class. */
spoilt_function one_multiset, one_flush_set, one_hand;
spoilt_function needs_ascending_order, flush_kickers_reversed, wraps_around,
    flush_high_and_without_kickers;
spoilt_function double_ace_flush, fully_wild, second_joker; /* for games with jokers */
spoilt_function crashes, hangs, exits;

hr_game spoilt_game(void);
