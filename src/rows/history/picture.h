/* A player's net and adjusted winnings over the hands, as SVG. */
#pragma once

#include "rows/history/summary.h"

/* Puts the results, of which there must be one at least, in time order and draws them. Results in
 * several currencies are drawn in big blinds. */
void draw_luck(const char *player, hand_result *results, size_t count, buffer *out);
