/* Finds two hands from one deck that have chosen ranks. */
#pragma once

#include "check/cases/draw.h"
#include "check/cases/pairs.h"

/* A rank, and the faces that make it. */
typedef struct {
    hr_rank rank;
    const hr_class *class;
    unsigned wilds; /* how many of those are wild cards */
} wanted_hand;

/* Fills `pair` with Black's hand, White's and the board. False if the search finds no such deal,
 * as for two hands of four aces. With a NULL `white`, only Black's rank is chosen. */
bool search_for_pair(const hr_scoring *scoring, const wanted_hand *black, const wanted_hand *white,
                     hr_random *random, hr_card *pair);
