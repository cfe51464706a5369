/* The rows of cards that an evaluator is asked about: given rows, and then every hand or seeded
 * deals. A copy of a series goes through the same rows again, so checking the answers needs no
 * memory of what was sent. */
#pragma once

#include "check/cases/patterns.h"
#include "rows/source/buffer.h"

typedef struct {
    uint64_t total, given, every_hand, random;
    size_t face_multisets, flush_sets; /* if not 0, the given rows hold all that there are */
    size_t calibration_rows; /* in a replay of scores, the first rows: they show which way numbers
                                run */
} question_counts;

/* Start with the first three fields set, and the rest zero. */
typedef struct {
    hr_scoring scoring;
    size_t hands; /* in a row: 1 or 2 */
    uint64_t seed;

    question_counts counts;
    buffer given;
    pattern_list patterns; /* rivals for every hand */
    uint64_t taken;
    hr_card combination[HR_DECK];
    uint8_t places[HR_DECK]; /* where its cards go in a row */
} question_series;

/* In Omaha it matters which cards are the board, so one order of each set would not be all hands.
 */
static inline bool can_list_every_hand(hr_scoring scoring) {
    return scoring.play != HR_PLAY_TWO_AND_THREE;
}

/* Both are false if memory ran out. Call free_questions either way, but not on a copy. */
bool choose_questions(question_series *series, bool exhaustive, uint64_t deals);
bool repeat_questions(question_series *series, const buffer *rows);
void free_questions(question_series *series);

/* Rows are copied at a fixed size, so a buffer of them needs this many bytes after the last. */
enum { ROW_SLACK = HR_MAX_CARDS };

void next_questions(question_series *series, hr_card *rows, size_t count);

/* Writes "2H 3D 5S" and a NUL, three bytes a card, and returns the length. */
size_t spell_row(const hr_card *cards, size_t count, char *text);
size_t spell_next_question(question_series *series, char *text);
