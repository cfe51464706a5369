/* The flags that say what a line holds. */
#pragma once

#include "cli/support/arguments.h"
#include "rows/plan/format.h"

extern const flag hand_size_flag;
extern const flag board_size_flag;
extern const flag input_flag;
extern const flag columns_flag;
extern const flag delimiter_flag;
extern const flag na_flag;
extern const flag mixed_flag;
extern const flag one_deck_flag;
extern const flag header_flag;
extern const flag every_line_flag;

/* From those of the flags above, and --game, that the command has. */
row_format chosen_row_format(const arguments *args, hr_game default_game, unsigned hands);

/* choose_row_shape, or an exit. */
row_shape shape_from_flags(const row_format *format);
