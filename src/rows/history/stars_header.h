/* The first line of a PokerStars or GGPoker hand, as in
 * "PokerStars Hand #12: Hold'em No Limit ($1/$2 USD) - 2024/03/09 20:15:00 ET". */
#pragma once

#include "rows/history/hand.h"

/* history_format's find_hand. It also finds a first line that is joined to a cut-off line. */
const char *find_stars_hand(span text, const char *from);

/* Starts the hand. False if the line is not such a first line. */
bool read_stars_header(played_hand *hand, span text);

/* An amount after any currency sign. */
static inline bool take_price(span *text, money *amount) {
    const char *start = text->at;
    if (!take(text, "$")) {
        take(text, "Rs. ");
        while (!is_empty(*text) && (uint8_t)*text->at >= 0x80) {
            text->at++;
        }
    }
    const bool is_money = take_money(text, amount);
    text->at = is_money ? text->at : start;
    return is_money;
}
