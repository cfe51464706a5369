/* Wrong answers, grouped by kind, each kind with its simplest example. */
#pragma once

#include "check/against/answers.h"
#include "check/cases/pairs.h"

typedef struct {
    hr_card cards[HR_MAX_CARDS]; /* the hand and then its board */
    hr_rank rank;
    uint64_t line; /* of those sent, from 1 */
    score score;   /* the program's, under the scores protocol */
} asked_hand;

/* Two hands that the program ordered wrongly. */
typedef struct {
    hr_side side;
    asked_hand black, white;
    hr_verdict answer;
} wrong_answer;

/* Unlike hr_verdict_of, this takes HR_NO_LOW. */
static inline hr_verdict right_answer(const wrong_answer *what) {
    if (what->black.rank == what->white.rank) {
        return HR_TIE;
    }
    return what->black.rank < what->white.rank ? HR_BLACK_WINS : HR_WHITE_WINS;
}

typedef struct {
    char kind[64]; /* "flush against straight" */
    uint64_t count;
    wrong_answer simplest;
} failure_group;

enum { MOST_FAILURE_KINDS = 80 }; /* nine categories make 36 pairs, and each two kinds of its own */

typedef struct {
    hr_scoring scoring;
    uint64_t count;
    uint64_t first_line;
    uint64_t with_wheel;       /* in how many a hand is A-2-3-4-5, or A-6-7-8-9 in short deck */
    uint64_t right_in_sibling; /* how many answers sibling_game would accept */
    size_t group_count;
    failure_group groups[MOST_FAILURE_KINDS]; /* the largest first */
    /* If set, it sees every failure. */
    void (*observe)(void *context, const wrong_answer *what);
    void *context;
} failure_log;

void log_failure(failure_log *log, const wrong_answer *what);

/* The game that differs from this one in a single rule; the same game if there is none. */
hr_game sibling_game(hr_game game);

/* "A-2-3-4-5", or its like in the game's deck. */
const char *wheel_name(hr_game game);
