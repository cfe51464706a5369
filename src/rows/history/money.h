/* Amounts of money or chips, as exact decimals. */
#pragma once

#include "rows/history/span.h"

typedef int64_t money; /* in ten-thousandths of the file's unit */

enum { MONEY_DECIMALS = 4, ONE_UNIT = 10000, ONE_CENT = 100, MONEY_TEXT_SIZE = 24 };

/* Ten trillion units. Amounts stay below this, so that a sum over all seats cannot overflow. */
#define TOO_MUCH_MONEY INT64_C(100000000000000000)

/* What the file does not say, or the cards do not tell. */
#define NO_MONEY INT64_MIN

/* Stops at the limit, where the hand's checks find it. */
static inline money add_money(money one, money other) {
    const money sum = one + other;
    return sum > TOO_MUCH_MONEY ? TOO_MUCH_MONEY : sum < -TOO_MUCH_MONEY ? -TOO_MUCH_MONEY : sum;
}

/* Takes digits, with or without commas between the thousands, and a fraction. An amount that is too
 * large or too fine becomes TOO_MUCH_MONEY. Ten or more decimals are a binary float's, as in
 * 0.30000000000000004, and are rounded. */
bool take_money(span *text, money *amount);

/* Writes at least two decimals if there is a fraction or `with_cents` is set, and no NUL. Returns
 * the end. `to` must have room for MONEY_TEXT_SIZE bytes. */
char *write_money(char *to, money amount, bool with_cents);
char *write_whole_number(char *to, uint64_t number);

/* For messages: show_money(amount).text. */
typedef struct {
    char text[MONEY_TEXT_SIZE];
} money_text;
money_text show_money(money amount);

/* The ISO 4217 code for the sign that starts this text, as USD for "$5", or NULL. */
const char *currency_of_sign(span text);
