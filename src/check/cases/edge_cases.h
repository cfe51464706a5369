/* The pairs that break evaluators, each dealt from one deck. */
#pragma once

#include "check/cases/pairs.h"

typedef struct {
    hr_scoring scoring;
    size_t rows;
    hr_card *cards; /* pair_width(scoring) a row: Black's hand, White's, then the board */
} edge_cases;

/* A scoring gives the same rows on every platform, for both sides of its game.
 * The caller frees `cards`, which is NULL if memory ran out. */
edge_cases make_edge_cases(hr_scoring scoring);
