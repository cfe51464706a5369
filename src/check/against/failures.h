/* Wrong answers, grouped by kind, each kind with its simplest example. */
#pragma once

#include "check/against/answers.h"
#include "check/against/exchange.h"
#include "check/cases/showdowns.h"

typedef enum { PROTOCOL_PAIRS, PROTOCOL_SCORES, PROTOCOL_SHOWDOWN } protocol;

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

/* A showdown that the program paid wrongly. */
typedef struct {
    dealt_showdown showdown;
    double paid[MOST_PLAYERS];
    uint64_t line; /* that was sent, or that this was shrunk from */
} wrong_payout;

/* A hand that may be the cause of a failure, or may only have been there. */
typedef enum { SUSPECT_NONE, SUSPECT_WHEEL, SUSPECT_WRAP_AROUND } suspected_hand;

typedef struct {
    char kind[96];          /* "flush against straight" */
    suspected_hand suspect; /* until name_causes */
    bool crosses_categories;
    uint64_t count;
    uint64_t difficulty; /* of the example, which is the simplest */
    union {
        wrong_answer pair;
        wrong_payout payout; /* under the showdown protocol */
    };
} failure_group;

/* Ten categories give 45 kinds across categories and 20 within; each has three suspects. */
enum { MOST_FAILURE_KINDS = 3 * 80 };

typedef struct {
    hr_scoring scoring;
    protocol protocol;
    bool sends_numbers; /* of cards, in a game with two jokers */
    /* If set, it sees every failure as lines to replay, without the last line end. */
    void (*observe)(void *context, const char *lines);
    void *context;

    uint64_t count;
    uint64_t first_line;
    uint64_t with_wheel;       /* in how many a hand is A-2-3-4-5, or A-6-7-8-9 in short deck */
    uint64_t with_wild_card;   /* in how many a hand holds one */
    uint64_t right_in_sibling; /* how many answers sibling_game would accept */
    size_t group_count;
    failure_group groups[MOST_FAILURE_KINDS]; /* the largest first */
} failure_log;

void log_failure(failure_log *log, const wrong_answer *what);

/* Adds a group of one failure, which was on this line. */
void log_group(failure_log *log, const failure_group *one, uint64_t line);

/* After the last failure: names wheels and wrap-arounds where they are the cause, and joins the
 * groups that now have one name. */
void name_causes(failure_log *log);

/* Starts a comment that has the card numbers of a line's jokers, in their order. */
#define JOKER_NOTE "# jokers:"

/* One line or, for two hands with a board each, two lines; without the last line end. */
typedef struct {
    char text[LONGEST_QUESTION];
} failing_lines;
failing_lines spell_pair(const failure_log *log, const wrong_answer *what);

/* The game that differs from this one in a single rule; the same game if there is none. */
hr_game sibling_game(hr_game game);

/* "A-2-3-4-5", or its like in the game's deck. */
const char *wheel_name(hr_game game);
