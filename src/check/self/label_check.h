/* Checking hr_label_batch against the reference. */
#pragma once

#include "check/self/self_check.h"

#include <handrank/labels.h>

typedef struct {
    uint64_t hands, mismatches;
    struct {
        char cards[2 * HR_MAX_CARDS + 1]; /* the hand, and then the board */
        const char *label;
        char got[32], expected[32];
    } first; /* the same for any number of threads */
} label_result;

/* The call under test. */
typedef size_t label_call(hr_game game, const hr_card *cards, size_t hand_count, size_t board_count,
                          size_t rows, uint8_t *made, uint8_t *draws, uint16_t *nut_ranks,
                          hr_texture *textures, uint8_t *starting_hands);

/* In hold'em and short deck, every holding on every canonical flop, and on so many seeded turns and
 * as many rivers. In Omaha, seeded hands on so many seeded boards of each size. Returns 0 or an
 * errno value. */
int check_labels(label_call *call, hr_game game, uint64_t boards, const check_options *options,
                 label_result *result);
