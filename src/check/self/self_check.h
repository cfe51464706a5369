/* Checking kernels against the reference. */
#pragma once

#include "check/cases/classes.h"
#include "check/cases/pairs.h"

enum { MOST_KERNELS = 8 };

typedef struct {
    const hr_kernel *kernels[MOST_KERNELS];
    size_t kernel_count;
    unsigned threads;
    uint64_t seed;
    void (*show_progress)(uint64_t done, uint64_t total); /* called from one thread; may be NULL */
} check_options;

typedef struct {
    const char *kernel; /* "library" for a call that belongs to none */
    const char *call;   /* "rows", "columns", "holdings", "winners", "masks" or "inline" */
    hr_card cards[HR_MAX_CARDS];
    hr_rank got, expected;
    bool miscounted; /* the ranks were right, but not the number of invalid hands returned */
    bool misjudged;  /* the rank was right, but not whether the hand wins its deal */
} wrong_rank;

typedef struct {
    uint64_t hands;
    uint64_t mismatches;
    wrong_rank first; /* the same for any number of threads */
    /* By the reference. Invalid hands and those with no low are at 0. */
    uint64_t hands_by_rank[HR_MOST_RANKS + 1];
} check_result;

/* Each returns 0, or an errno value if it cannot get its memory or its threads. */

/* Every set of cards of the scoring's size, each in one seeded order. */
int check_every_hand(const hr_scoring *scoring, const check_options *options, check_result *result);

/* Seeded deals, some with a card spoilt, and with a board also many hands on one board. */
int check_dealt_hands(const hr_scoring *scoring, uint64_t deals, const check_options *options,
                      check_result *result);

/* Seeded deals to several seats, with about so many hands, for a game with one winner. The result
 * counts deals. */
int check_whole_deals(const hr_scoring *scoring, uint64_t hands, const check_options *options,
                      check_result *result);
