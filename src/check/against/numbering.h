/* Finding out whether a program's numbers order hands as the rules do. */
#pragma once

#include "check/against/failures.h"

typedef struct numbering numbering;

/* NULL if memory ran out. Release it with free. */
numbering *new_numbering(hr_side side);

void note_score(numbering *of, const asked_hand *hand);

/* Logs a failure for each class that is out of place, and for each extra number that a class got,
 * up to three. Returns whether higher numbers are the better hands. */
bool check_numbering(const numbering *of, failure_log *log);
