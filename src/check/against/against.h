/* Testing another evaluator over its standard input and output. */
#pragma once

#include "check/against/exchange.h"
#include "check/against/failures.h"

typedef enum { PROTOCOL_PAIRS, PROTOCOL_SCORES } protocol;

typedef struct {
    const char *command;
    protocol protocol;
    hr_scoring scoring;
    const hr_kernel *kernel; /* gives the right answers */
    uint64_t seed, deals;    /* not used where every hand is sent */
    double timeout;          /* in seconds */
    void (*show_progress)(uint64_t done, uint64_t total);
} against_plan;

typedef struct {
    uint64_t lines;
    uint64_t edge_cases; /* of the lines; 0 if they are every hand there is */
    exchange_result exchange;
    hr_card unanswered[HR_MAX_PAIR_CARDS]; /* the first line without an answer, if any */
    size_t unanswered_cards;
    bool higher_wins[2]; /* the direction of its scores, by side */
} against_result;

/* Wrong answers go to the log. */
against_result check_against(const against_plan *plan, failure_log *log);
