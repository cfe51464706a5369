/* A starting hand, such as AKs, in the place of a row's two cards. It takes two numbers that are no
 * card: one for its higher face, and one for its lower face and its suits. */
#pragma once

#include "lib/equity/range.h"

enum { HR_HIGHER_FACE_CODES = 64, HR_LOWER_FACE_CODES = 128, HR_MOST_IN_STARTING_HAND = 16 };

static inline bool hr_is_starting_hand(const hr_card codes[2]) {
    return codes[0] / 16 == HR_HIGHER_FACE_CODES / 16 && codes[1] / 64 == HR_LOWER_FACE_CODES / 64;
}

/* Reads "AKs", "AKo", "AK" or "77", in either case and order. False for any other word. */
bool hr_read_starting_hand(const char *word, size_t length, hr_card codes[2]);

/* A set by hr_tally_bit that tells starting hands apart, and that renaming suits does not change:
 * all cards of its faces, and a joker's bit each if it has suited and offsuit holdings. */
uint64_t hr_set_of_starting_hand(const hr_card codes[2]);

static inline bool hr_is_set_of_starting_hand(uint64_t set) {
    return (set & (hr_tally_bit(HR_JOKER) | hr_tally_bit(HR_JOKER + 1))) != 0;
}

/* Lists the holdings of such a set that have no card of `out`, by hr_card_bit. */
hr_range hr_list_starting_hand(uint64_t set, uint64_t out,
                               hr_holding room[HR_MOST_IN_STARTING_HAND]);
