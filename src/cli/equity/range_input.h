/* What the commands range and equity both read. */
#pragma once

#include "cli/support/arguments.h"
#include "lib/equity/range.h"

extern const flag partial_board_flag;
extern const flag dead_flag;

typedef struct {
    hr_card board[HR_MAX_BOARD], dead[HR_DECK];
    size_t board_count, dead_count;
    uint64_t all; /* a bit a card number */
} cards_out;

/* These two exit with STATUS_BAD_DATA on a mistake. */
cards_out read_cards_out(const arguments *args, hr_game game);

/* The text of a range or a player that is given as this argument: the argument itself, or for @FILE
 * what the file holds. A file is read once, so it may be a pipe. Exits if it cannot be read. The
 * calls below take the argument, so that their messages can name the file. */
const char *range_text(const char *argument);

/* open_output, where the files that range_text has read are inputs too. */
void open_output_after_ranges(const char *path, const char *const *inputs, size_t count);

/* Prints a note on a term, unless it is the same as the last. */
hr_range_remark report_remark;

/* Also reports the terms that other tools read differently. */
void read_range_operand(const char *argument, hr_game game, hr_range *range);

/* The same reports and exit, for any player of equity. */
void remark_on_player(size_t player, const char *argument, hr_game game);

/* The rows and columns of the grid that the game's deck has: 13, or 9 in short deck. */
static inline unsigned grid_side(hr_game game) {
    return HR_FACES - hr_face(hr_lowest_card(hr_rules_of(game)));
}

/* Reports an error in a range. `name` is as in report_argument_fault, and unused for @FILE. */
void report_bad_range(const char *name, const char *argument, const hr_error *error);
