/* What a board makes of any two cards, in byte tables small enough for vector shuffles. */
#pragma once

#include "lib/core/games.h"

enum { HR_PLAIN_PIECES = 6, HR_FLUSH_PIECES = 7 }; /* of 16 entries each */

typedef struct {
    uint8_t low[16 * HR_FLUSH_PIECES];
    uint8_t high[16 * HR_FLUSH_PIECES];
} hr_rank_bytes;

typedef struct {
    uint8_t unavailable[16]; /* by face, a bit for each suit that no hand can hold */
    hr_rank_bytes plain;     /* by hr_pair_index of the faces, ignoring suits */
    bool flush_possible;     /* if not, `flush` is left unset */
    uint8_t flush_suit;
    /* By hr_pair_index of (face + 1 in the flush suit, else 0); 65535 where there is no flush. */
    hr_rank_bytes flush;
} hr_board_view;

/* False if the board is invalid. */
bool hr_view_board(const hr_scoring *scoring, const hr_card *cards, hr_board_view *view);
