/* Words about ranks, beyond the public calls. */
#pragma once

#include "lib/core/text.h"

#include <handrank/describe.h>

/* "a pair of nines, with king, seven and four kickers", or "invalid". */
void hr_text_add_hand(hr_text *text, hr_game game, hr_rank rank);
