/* How a range of hold'em or short deck hits a board. */
#pragma once

#include "lib/equity/range.h"
#include "lib/labels/labels.h"

typedef struct {
    uint8_t made[HR_MAX_COMBOS], draws[HR_MAX_COMBOS];     /* of each holding */
    double by_made[HR_MADE_COUNT], by_draw[HR_DRAW_COUNT]; /* the holdings' weight */
} hr_range_labels;

/* The board is 3 to 5 valid cards, of which the range has none. */
void hr_label_range(hr_game game, const hr_range *range, const hr_card *board, size_t board_count,
                    hr_range_labels *labels);
