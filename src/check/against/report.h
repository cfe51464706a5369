/* The report on another evaluator, in words. */
#pragma once

#include "check/against/plan.h"

#include <handrank/describe.h>

typedef struct {
    const against_plan *plan;
    const against_result *result;
    const failure_log *log;
    const char *game_option; /* how a user asks for a game, as "--game " */
    const char *saved_in;    /* safe to show; NULL if failures are not saved */
} against_report;

/* The whole of it: the heading, each kind of failure, and the ending. */
void add_report(buffer *text, const against_report *of);

void add_heading(buffer *text, const against_report *of);
/* The example, without a title. */
void add_failure(buffer *text, const against_report *of, const failure_group *group);
void add_hints(buffer *text, const against_report *of);

/* "ok", "mismatch", or "failed" if there was trouble. */
const char *outcome_of(const against_report *of);

/* After a lost or an extra line, answers meet the wrong questions, and failures mean nothing. */
bool is_out_of_step(const against_report *of);
/* These count nothing when it is. */
uint64_t count_failures(const against_report *of);
size_t count_kinds(const against_report *of);
bool only_wheels_fail(const against_report *of);
/* The game whose rules the evaluator seems to follow, or NULL. */
const char *likely_game(const against_report *of);

const char *protocol_name(protocol which);

typedef struct {
    char cards[3 * HR_MAX_CARDS];
    char description[HR_TEXT_SIZE];
} hand_in_words;

typedef struct {
    hand_in_words black, white;
    char reason[HR_TEXT_SIZE];
} pair_in_words;

pair_in_words word_pair(hr_scoring scoring, const wrong_answer *what);

/* Who wins each pot and why, and any uncalled bet, with `between` between them. */
void add_payout_reasons(buffer *text, const against_plan *plan, const dealt_showdown *showdown,
                        const char *between);

/* "2 cards and a board of 5" */
typedef struct {
    char text[40];
} sizes_in_words;

sizes_in_words word_sizes(size_t hand, size_t board);
