#include "rows/history/money.h"

#include "lib/core/deck.h"

static bool has_digit_at(span text, size_t index) {
    return index < span_length(text) && hr_is_digit(text.at[index]);
}

/* A comma before other than three digits could be a decimal comma, and ends the number. */
static bool is_at_thousands(span text) {
    return has_digit_at(text, 1) && has_digit_at(text, 2) && has_digit_at(text, 3) &&
           !has_digit_at(text, 4);
}

/* Returns the end of the digits. */
static const char *read_fraction(span digits, money *fraction) {
    enum { DECIMALS_OF_A_FLOAT = 10 };
    static const money places[MONEY_DECIMALS] = {1000, 100, 10, 1};
    bool is_finer = false;
    size_t count = 0;
    for (; has_digit_at(digits, count); count++) {
        if (count < MONEY_DECIMALS) {
            *fraction += (digits.at[count] - '0') * places[count];
        } else {
            is_finer |= digits.at[count] != '0';
        }
    }
    if (count >= DECIMALS_OF_A_FLOAT) {
        *fraction += digits.at[MONEY_DECIMALS] >= '5';
    } else if (is_finer) {
        *fraction = TOO_MUCH_MONEY;
    }
    return digits.at + count;
}

bool take_money(span *text, money *amount) {
    const char *at = text->at;
    const char *end = text->end;
    if (at == end || !hr_is_digit(*at)) {
        return false;
    }
    const money most_units = TOO_MUCH_MONEY / ONE_UNIT;
    money units = 0;
    for (; at < end; at++) {
        if (hr_is_digit(*at)) {
            units = units < most_units ? 10 * units + (*at - '0') : most_units;
        } else if (*at != ',' || units == 0 || !is_at_thousands((span){at, end})) {
            break;
        }
    }
    money fraction = 0;
    if (end - at > 1 && at[0] == '.' && hr_is_digit(at[1])) {
        at = read_fraction((span){at + 1, end}, &fraction);
    }
    *amount = add_money(units * ONE_UNIT, fraction);
    text->at = at;
    return true;
}

static char *write_two_digits(char *to, unsigned number) {
    to[0] = (char)('0' + number / 10);
    to[1] = (char)('0' + number % 10);
    return to + 2;
}

char *write_whole_number(char *to, uint64_t number) {
    if (number < 10) {
        *to = (char)('0' + number);
        return to + 1;
    }
    to = number < 100 ? to : write_whole_number(to, number / 100);
    return write_two_digits(to, (unsigned)(number % 100));
}

char *write_money(char *to, money amount, bool with_cents) {
    *to = '-';
    const uint64_t size = amount < 0 ? -(uint64_t)amount : (uint64_t)amount;
    const unsigned fraction = (unsigned)(size % ONE_UNIT);
    to = write_whole_number(to + (amount < 0), size / ONE_UNIT);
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
