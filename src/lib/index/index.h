/* The index of a board alone, for work that all boards of a class can share. */
#pragma once

#include "lib/index/tables.h"

typedef struct {
    uint32_t index;          /* in the order of hr_canonical_boards */
    uint8_t suits[HR_SUITS]; /* a new name for each, which gives all boards of a class alike */
} hr_board_class;

/* `board` is a valid set of 3 to 5 cards, by hr_tally_bit. */
hr_board_class hr_classify_board(uint64_t board);
