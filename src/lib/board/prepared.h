/* What an hr_board holds. */
#pragma once

#include "lib/board/lists.h"
#include "lib/board/tiles.h"

#include <handrank/board.h>

enum {
    HR_CELLS = HR_SUITS * HR_SUITS,
    HR_TILE_MARGINS = 2 * HR_SUITS, /* its rows and its columns */
    HR_MARGIN_BYTES = 16,
    HR_CARD_BYTES = 32, /* a card's passed weight in eight vectors */
    HR_LIST_PADDING = 8 /* arrays by holding have room for a whole vector at their end */
};

/* Where a sweep through the tiles leaves the parts of a holding's values. One that the board blocks
 * has the same row and column, and an empty cell. */
typedef struct {
    uint16_t row, column; /* in bytes, among the margins of all tiles */
    uint16_t cell;        /* among those of all tiles */
} hr_tile_places;

/* A two-card holding, as the sweep of eight vectors meets it. */
typedef struct {
    uint32_t place;    /* in its list */
    uint16_t cards[2]; /* times HR_CARD_BYTES */
    uint16_t match;    /* for ours: where the sweep meets theirs of the same cards */
} hr_swept_holding;

struct hr_board {
    const struct hr_sweeper *sweeper;
    hr_holding_list lists[2]; /* ours and theirs */
    hr_sorted_list sorted[2];
    hr_list_pair pair;
    hr_card *cards;    /* of both lists */
    uint32_t *matches; /* of the pair */
    uint32_t *counted; /* for each of theirs: all ones, or 0 if the board blocks it */
    /* Each of theirs that an earlier one has the cards of, and then that one. */
    size_t repeat_count;
    uint32_t (*repeats)[2];

    /* Only for two cards, where none of theirs comes twice. */
    hr_swept_holding *swept[2];
    hr_tiles tiles;
    hr_tile_places *our_places;
    uint16_t *their_cells;
};

/* hr_board_create with a choice of kernel. */
hr_status hr_board_create_with(const hr_kernel *kernel, hr_game game, const hr_card *board,
                               size_t board_count, size_t hand_count,
                               const hr_holding_list lists[2], hr_board **created, hr_error *error);
