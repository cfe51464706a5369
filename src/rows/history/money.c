#include "rows/history/money.h"

#include "lib/core/deck.h"

static bool has_digit_at(span text, size_t index) {
    return index < span_length(text) && hr_is_digit(text.at[index]);
}

/* A comma before other than three digits could be a decimal comma, and ends the number. */
static bool is_at_thousands(span text) {
    return !is_empty(text) && *text.at == ',' && has_digit_at(text, 1) && has_digit_at(text, 2) &&
           has_digit_at(text, 3) && !has_digit_at(text, 4);
}

static money take_fraction(span *text) {
    enum { DECIMALS_OF_A_FLOAT = 10 };
    static const money places[MONEY_DECIMALS] = {1000, 100, 10, 1};
    const span digits = *text;
    money fraction = 0;
    bool is_finer = false;
    size_t count = 0;
    for (; has_digit_at(digits, count); count++) {
        if (count < MONEY_DECIMALS) {
            fraction += (digits.at[count] - '0') * places[count];
        } else {
            is_finer |= digits.at[count] != '0';
        }
    }
    text->at += count;
    if (count >= DECIMALS_OF_A_FLOAT) {
        return fraction + (digits.at[MONEY_DECIMALS] >= '5');
    }
    return is_finer ? TOO_MUCH_MONEY : fraction;
}

bool take_money(span *text, money *amount) {
    span rest = *text;
    if (!has_digit_at(rest, 0)) {
        return false;
    }
    const money most_units = TOO_MUCH_MONEY / ONE_UNIT;
    money units = 0;
    do {
        rest.at += *rest.at == ',';
        for (; has_digit_at(rest, 0); rest.at++) {
            units = units < most_units ? 10 * units + (*rest.at - '0') : most_units;
        }
    } while (is_at_thousands(rest) && units > 0);
    const bool has_fraction = has_digit_at(rest, 1) && take(&rest, ".");
    *amount = add_money(units * ONE_UNIT, has_fraction ? take_fraction(&rest) : 0);
    *text = rest;
    return true;
}

static char *write_two_digits(char *to, unsigned number) {
    to[0] = (char)('0' + number / 10);
    to[1] = (char)('0' + number % 10);
    return to + 2;
}

char *write_money(char *to, money amount, bool with_cents) {
    *to = '-';
    to += amount < 0;
    const uint64_t size = amount < 0 ? -(uint64_t)amount : (uint64_t)amount;
    const unsigned fraction = (unsigned)(size % ONE_UNIT);
    uint64_t units = size / ONE_UNIT;
    to++;
    for (uint64_t rest = units; rest >= 10; rest /= 10) {
        to++;
    }
    char *digit = to;
    do {
        *--digit = (char)('0' + units % 10);
        units /= 10;
    } while (units != 0);
    if (with_cents || fraction != 0) {
        *to = '.';
        to = write_two_digits(to + 1, fraction / ONE_CENT);
    }
    if (fraction % ONE_CENT != 0) {
        to = write_two_digits(to, fraction % ONE_CENT) - (fraction % 10 == 0);
    }
    return to;
}

money_text show_money(money amount) {
    money_text shown;
    *write_money(shown.text, amount, false) = '\0';
    return shown;
}

const char *currency_of_sign(span text) {
    /* The single bytes are those of Windows-1252, in which older clients save. */
    static const char *const signs[][2] = {{"$", "USD"},   {"€", "EUR"},    {"\x80", "EUR"},
                                           {"£", "GBP"},   {"\xA3", "GBP"}, {"₹", "INR"},
                                           {"Rs.", "INR"}, {"¥", "CNY"},    {"\xA5", "CNY"}};
    for (size_t i = 0; i < HR_COUNT_OF(signs); i++) {
        if (starts_with(text, signs[i][0])) {
            return signs[i][1];
        }
    }
    return NULL;
}
