/* The cards of a text file, for an array. */
#ifndef HANDRANK_PYTHON_FILE_CARDS_H
#define HANDRANK_PYTHON_FILE_CARDS_H

#include "rows/run/score.h"

/* As score_source, but the listener gets each line's card numbers. Returns how many a line has, or
 * 0 if no line is valid. */
size_t read_file_cards(source *input, const score_options *options, const scan_listener *listener,
                       score_totals *totals, failure *why);

#endif
