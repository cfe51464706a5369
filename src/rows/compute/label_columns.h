/* The `fill` and `word` functions of the columns that say what a hand is. */
#pragma once

#include "rows/compute/columns.h"

column_fill fill_made, fill_draw, fill_nut_rank, fill_starting_hand, fill_index;
column_fill fill_same_face, fill_same_suit, fill_in_straight;

bool word_made(hr_game game, uint16_t made, char text[HR_TEXT_SIZE]);
bool word_draw(hr_game game, uint16_t draw, char text[HR_TEXT_SIZE]);
bool word_starting_hand(hr_game game, uint16_t hand, char text[HR_TEXT_SIZE]);
