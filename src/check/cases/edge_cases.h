/* The pairs that break evaluators, each dealt from one deck. */
#ifndef HANDRANK_CHECK_CASES_EDGE_CASES_H
#define HANDRANK_CHECK_CASES_EDGE_CASES_H

#include "check/cases/shape.h"

typedef struct {
    deal_shape shape;
    size_t rows;
    hr_card *cards; /* pair_width(shape) a row: Black's hand, White's, then the board */
} edge_cases;

/* A shape gives the same rows on every
 * platform. The caller frees `cards`, which is NULL if memory ran out. */
edge_cases make_edge_cases(deal_shape shape);

#endif
