/* Reads the weights and percentages of a range. */
#include "lib/text/range_parser.h"

#include <float.h>

static bool is_digit_at(const hr_range_parser *p) {
    return p->at < p->end && hr_is_digit(p->text[p->at]);
}

static bool take_exponent(hr_range_parser *p, double *digits, double *scale) {
    double *grown = hr_take_text(p, "-") ? scale : digits;
    if (grown == digits) {
        hr_take_text(p, "+");
    }
    const bool has_digits = is_digit_at(p);
    unsigned exponent = 0;
    for (; is_digit_at(p); p->at++) {
        exponent = exponent < 20 ? exponent * 10 + (unsigned)(p->text[p->at] - '0') : exponent;
    }
    for (; exponent > 0; exponent--) {
        *grown *= 10;
    }
    return has_digits;
}

/* Not strtod, which depends on the locale. */
bool hr_take_number(hr_range_parser *p, double whole, double *number) {
    double digits = 0;
    double scale = 1;
    bool has_digits = false;
    bool after_point = false;
    bool lost_a_digit = false;
    for (; is_digit_at(p) || (!after_point && p->at < p->end && p->text[p->at] == '.'); p->at++) {
        const char c = p->text[p->at];
        has_digits |= c != '.';
        if (c == '.') {
            after_point = true;
        } else if (scale < 1e22) { /* the last power of ten that a double holds exactly */
            digits = digits * 10 + (c - '0');
            scale *= after_point ? 10 : 1;
        } else {
            lost_a_digit |= c != '0';
        }
    }
    if (has_digits && hr_take_text(p, "e")) {
        has_digits = take_exponent(p, &digits, &scale);
    }
    *number = digits == 0 && lost_a_digit ? DBL_MIN : digits / (scale * whole);
    return has_digits;
}
