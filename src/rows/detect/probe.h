/* What one line shows about a plan: how it reads, and what its cells look like. */
#pragma once

#include "rows/read/reader.h"

/* Reads a row by the slow path. Where no game was given and no board decides, it tries holdem and
 * high, and leaves the plan with the one in which the row is valid. */
bool read_in_default_game(read_plan *plan, const reader *from, const line *text, row *dealt);

/* Whether that is so. */
bool is_game_open(const read_plan *plan);

typedef struct {
    bool is_valid, has_labels;
    hr_game game;
    row_shape shape;
    uint64_t digest; /* of the cards */
} reading;

typedef enum {
    AS_FREE_FORM,
    AS_CELLS,
    AS_PLANNED /* as a run would, which may fall back from cells to free-form text */
} line_syntax;

reading read_line_as(read_plan *plan, line_syntax syntax, const line *text);

typedef struct {
    size_t cells, filled; /* all that the line has, and up to the last that is not empty */
    size_t empty;         /* among all cells */
    bool has_number;      /* a cell with digits and no letters */
    bool is_a_rule;       /* it has only dashes and the like */
    size_t cards;         /* in the chosen cells */
    /* Among the chosen cells. One with text may also count as one of the last three. */
    size_t blank, missing, with_text, like_hands, notes, descriptions;
} cell_census;

cell_census take_cell_census(const read_plan *plan, const line *text);
