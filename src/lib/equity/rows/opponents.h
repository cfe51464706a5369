/* Ranges that the hands of every row play against. */
#pragma once

#include "lib/equity/rows/draws.h"

enum { HR_MOST_OPPONENTS = HR_SEATS - 1 };

typedef struct {
    size_t count;
    hr_range ranges[HR_MOST_OPPONENTS];
} hr_opponents;

/* Adds the range of this text, as hr_read_range does. Fails too if there are too many, or if the
 * ranges differ in the size of their holdings or leave no deal. Free them even then. */
hr_status hr_add_opponent(const hr_rules *rules, const char *text, hr_range_remark *remark,
                          hr_opponents *opponents, hr_error *error);
void hr_free_opponents(hr_opponents *opponents);

/* 0 if there are no opponents. */
static inline unsigned hr_size_of_opponents(const hr_opponents *opponents) {
    return opponents->count > 0 ? hr_count_cards(opponents->ranges[0].at->cards) : 0;
}

/* Whether renaming the suits would change some range, as it does that of "AsKs". */
bool hr_do_suits_matter(const hr_opponents *opponents);

/* The share of a two-card range that the first hand beats on the board as it is, with ties as half.
 * NaN if the deal blocks all of it. */
double hr_strength_against(const hr_spot *spot, const hr_range *range, const hr_known_deal *deal);
