/* All the ways in which a few narrow ranges can hold their cards together, to be drawn as one. That
 * saves draws, and these ranges never clash. A wide range has a pool to itself. */
#ifndef HANDRANK_LIB_EQUITY_SAMPLE_POOL_H
#define HANDRANK_LIB_EQUITY_SAMPLE_POOL_H

#include "lib/equity/range.h"
#include "lib/equity/sample/urn.h"

enum { HR_POOL_ROOM = 16384 }; /* small enough to stay in cache */

typedef struct {
    unsigned ranges;
    hr_urn urn;
    uint64_t sets[HR_POOL_ROOM]; /* the cards of each way */
    /* The same in order, two a range. */
    hr_card cards[HR_POOL_ROOM][2 * HR_MAX_EQUITY_PLAYERS];
    double weights[HR_POOL_ROOM];
} hr_pool;

/* Takes in the first of these ranges, which must leave a deal, and as many more as there is room
 * for. NULL if there is no memory. */
hr_pool *hr_gather_pool(const hr_range *const *ranges, unsigned count);
void hr_free_pool(hr_pool *pool);

#endif
