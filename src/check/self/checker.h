/* What both kinds of self-check share: threads that take chunks of work, and compare the hands of
 * each chunk on every kernel. */
#ifndef HANDRANK_CHECK_SELF_CHECKER_H
#define HANDRANK_CHECK_SELF_CHECKER_H

#include "check/self/self_check.h"

enum { BATCH_HANDS = 1024 };

/* One thread's. */
typedef struct {
    const hr_scoring *scoring;
    const check_options *options;
    uint64_t chunk;
    size_t count; /* hands in the batch */
    hr_card cards[BATCH_HANDS * HR_MAX_CARDS];
    hr_rank expected[BATCH_HANDS];
    check_result result;
    uint64_t first_bad_chunk;
} checker;

/* Adds a hand with its board, and the reference's rank for it. Checks the batch when it is full. */
void add_to_batch(checker *work, const hr_card *cards, hr_rank expected);

/* Checks and empties the batch. If all its hands have one board, pass that too. */
void check_batch(checker *work, const hr_card *common_board);

typedef struct {
    uint64_t chunks;
    const void *context;
    void (*fill)(const void *context, checker *work); /* adds the hands of work->chunk */
} check_plan;

int run_checkers(const check_plan *plan, const hr_scoring *scoring, const check_options *options,
                 check_result *result);

#endif
