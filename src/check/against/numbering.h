/* Finding out whether a program's numbers order hands as the rules do. */
#pragma once

#include "check/against/failures.h"

typedef struct numbering numbering;

/* NULL if memory ran out. Release it with free. */
numbering *new_numbering(hr_side side);

void note_score(numbering *of, const asked_hand *hand);

/* The same for `count` hands on lines that follow each other, each with a whole number as its
 * score. The rows need ROW_SLACK. Do not mix this with note_score. */
void note_numbers(numbering *of, const hr_card *rows, size_t width, const hr_rank *ranks,
                  const int64_t *numbers, size_t count, uint64_t first_line);

/* Whether, in most of the scores so far, higher numbers are the better hands. */
bool higher_numbers_win(numbering *of);

/* Logs a failure for each class that is out of place, and for each extra number that a class got,
 * up to three. Classes that have moved into another category are checked against each other too. */
void check_numbering(numbering *of, failure_log *log);
