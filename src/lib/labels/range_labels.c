#include "lib/labels/range_labels.h"

#include <string.h>

void hr_label_range(hr_game game, const hr_range *range, const hr_card *board, size_t board_count,
                    hr_range_labels *labels) {
    hr_card rows[HR_MAX_COMBOS * (2 + HR_MAX_BOARD)];
    for (size_t i = 0; i < range->count; i++) {
        hr_card *row = rows + i * (2 + board_count);
        hr_list_cards(range->at[i].cards, row);
        memcpy(row + 2, board, board_count);
    }
    memset(labels, 0, sizeof *labels);
    hr_label_batch(game, rows, 2, board_count, range->count, labels->made, labels->draws, NULL,
                   NULL, NULL);
    for (size_t i = 0; i < range->count; i++) {
        labels->by_made[labels->made[i]] += range->at[i].weight;
        labels->by_draw[labels->draws[i]] += range->at[i].weight;
    }
}
