/* An evaluator's tables have an entry for each multiset of faces, and one for each set of faces
 * that makes a flush; in wild games, again for each number of wild cards. A pattern is one of
 * those, with a hand that reaches it. */
#pragma once

#include "check/cases/draw.h"
#include "check/cases/pairs.h"

typedef struct {
    uint64_t faces; /* as a set of cards, each face in its lowest suits */
    bool is_flush;  /* then `faces` are wild or of one suit, and any other cards are free */
    hr_rank rank;
    hr_card cards[HR_MAX_ANY_CARDS];
} hand_pattern;

typedef struct {
    hr_scoring scoring;
    uint64_t wild; /* the wild cards of the deck */
    size_t count, flush_sets;
    hand_pattern *sorted; /* best first */
} pattern_list;

/* All patterns of a hand of up to seven cards; the seed chooses their suits and orders. The caller
 * frees `sorted`, which is NULL if memory ran out. */
pattern_list list_patterns(hr_scoring scoring, uint64_t seed);

typedef struct {
    size_t count; /* 1 or 2 */
    hr_card pairs[2][HR_MAX_PAIR_CARDS];
} rivals;

/* Pairs from one deck in which Black has these cards, any board among them, and which show the
 * smallest error in Black's rank: a tie, or else the nearest better hand and the nearest worse. A
 * wrong table entry ties with itself, so `needs_other_entry` keeps White from using the same. */
rivals find_rivals(const pattern_list *list, const hr_card *hand, bool needs_other_entry,
                   hr_random *random);
