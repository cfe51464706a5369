/* The cells that only equity reads: starting hands, and the number of a row's opponents. Rows with
 * either take the slow path. */
#pragma once

#include "rows/read/table.h"

/* Whether the row's cards from this one on are the codes of a starting hand, in a hand's place. */
bool is_starting_hand_at(const row_format *format, const hr_card *cards, row_shape shape,
                         size_t index);

/* Fails if the row's other cards leave no holding for its starting hands. */
hr_status check_starting_hands(const row_format *format, const hr_card *cards, row_shape shape,
                               hr_fault *fault);

/* Sets the row's opponents from the text of their cell. */
hr_status take_opponents(const row_format *format, const char *text, cell value, row *dealt,
                         hr_fault *fault);

/* The same, where the cell has yet to be found in a line of a table. */
hr_status find_opponents(const read_plan *plan, const line *text, row *dealt, hr_fault *fault);
