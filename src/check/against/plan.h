/* What to ask another evaluator, and how that went. */
#pragma once

#include "check/against/failures.h"
#include "check/cases/questions.h"

typedef struct {
    /* The evaluator is one of these three. The last two take only the scores protocol. */
    const char *command;
    const char *library; /* FILE:SYMBOL; not in hi-lo games, as it gives one number */
    /* Runs in this process. It adds what a command would answer, or is false to stop the run. */
    bool (*callback)(void *context, const hr_card *cards, size_t count, hr_text *answer);
    void *context;

    protocol protocol;
    hr_scoring scoring;
    const hr_kernel *kernel; /* gives the right answers */
    uint64_t seed, deals;
    bool exhaustive; /* needs can_list_every_hand */
    size_t players;  /* in each showdown; 0 for two to nine */
    /* If set, all that is asked: rows of cards, two for each failure of scores; or dealt_showdowns.
     */
    const buffer *replay;
    double timeout;                                       /* in seconds; not for a callback */
    void (*show_progress)(uint64_t done, uint64_t total); /* may be NULL */
} against_plan;

typedef struct {
    question_counts lines;
    exchange_result exchange;
    /* The first line without an answer, if any. For a library, the hand that it was working on. */
    char unanswered[LONGEST_QUESTION];
    char load_error[512]; /* for TROUBLE_NOT_LOADED; safe to show */
    bool higher_wins[2];  /* the direction of its scores, by side */
} against_result;

static inline void note_lines_done(const against_plan *plan, uint64_t done, uint64_t total) {
    enum { LINES_BETWEEN_PROGRESS = 1024 };
    if (done % LINES_BETWEEN_PROGRESS == 0 && plan->show_progress != NULL) {
        plan->show_progress(done, total);
    }
}
