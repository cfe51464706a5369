/* The rows of cards that a program is asked about. A copy of a series goes through the same rows
 * again, so checking the answers needs no memory of what was sent. */
#pragma once

#include "check/cases/edge_cases.h"

typedef struct {
    hr_scoring scoring;
    size_t hands;            /* in a row: 1 or 2 */
    const edge_cases *edges; /* these come first, and seeded deals after; NULL for every hand */
    uint64_t seed, total, taken;
    hr_card combination[HR_DECK];
} question_series;

/* With one hand a row, Black's hand and the board stand for each edge case. */
question_series edges_then_deals(const edge_cases *edges, size_t hands, uint64_t seed,
                                 uint64_t deals);

/* Each set of cards once, in ascending order. */
question_series every_hand(hr_scoring scoring);

/* Stores the next row, and returns its number of cards. */
size_t next_question(question_series *series, hr_card *row);

/* Writes "2H 3D 5S" and a NUL, three bytes a card, and returns the length. */
size_t spell_row(const hr_card *cards, size_t count, char *text);
