#include "check/against/answers.h"

#include "lib/text/tokenizer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

static bool word_is(const char *line, const hr_word *word, const char *expected) {
    const char *start = line + word->start;
    const size_t length = word->length - (start[word->length - 1] == '.');
    return length == strlen(expected) && strncasecmp(start, expected, length) == 0;
}

bool read_verdicts(const char *line, size_t length, hr_verdict *verdicts, size_t count) {
    hr_scanner scanner = hr_scan(line, length);
    size_t found = 0;
    bool after_winner = false;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const hr_verdict verdict = word_is(line, &word, "black")   ? HR_BLACK_WINS
                                   : word_is(line, &word, "white") ? HR_WHITE_WINS
                                   : word_is(line, &word, "tie")   ? HR_TIE
                                                                   : HR_INVALID;
        if (verdict != HR_INVALID && found < count) {
            verdicts[found++] = verdict;
        } else if (!after_winner || !word_is(line, &word, "wins")) {
            return false;
        }
        after_winner = verdict == HR_BLACK_WINS || verdict == HR_WHITE_WINS;
    }
    return found == count;
}

/* Takes "" or "e-12". */
static bool read_exponent(const char *text, int *exponent) {
    enum { MOST_DIGITS = 6 };
    *exponent = 0;
    if (text[0] != 'e' && text[0] != 'E') {
        return text[0] == '\0';
    }
    const char *digits = text + 1 + (text[1] == '+' || text[1] == '-');
    const size_t count = strspn(digits, DIGITS);
    if (count == 0 || count > MOST_DIGITS || digits[count] != '\0') {
        return false;
    }
    *exponent = (int)strtol(text + 1, NULL, 10);
    return true;
}

static void trim_zeros(score *number, size_t count) {
    while (count > 0 && number->digits[count - 1] == '0') {
        count--;
    }
    number->digits[count] = '\0';
    const size_t leading = strspn(number->digits, "0");
    memmove(number->digits, number->digits + leading, count - leading + 1);
    number->exponent = count > 0 ? number->exponent - (int)leading : 0;
    number->sign = count > 0 ? number->sign : 0;
}

static bool read_number(const char *word, size_t length, score *number) {
    if (length > LONGEST_SCORE || memchr(word, '\0', length) != NULL) {
        return false;
    }
    *number = (score){.sign = word[0] == '-' ? -1 : 1};
    memcpy(number->text, word, length);
    const char *whole = number->text + (word[0] == '-' || word[0] == '+');
    const size_t whole_digits = strspn(whole, DIGITS);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    const size_t fraction_digits = strspn(fraction, DIGITS);
    if (whole_digits + fraction_digits == 0 ||
        !read_exponent(fraction + fraction_digits, &number->exponent)) {
        return false;
    }
    memcpy(number->digits, whole, whole_digits);
    memcpy(number->digits + whole_digits, fraction, fraction_digits);
    number->exponent += (int)whole_digits;
    trim_zeros(number, whole_digits + fraction_digits);
    return true;
}

bool read_scores(const char *line, size_t length, score *scores, size_t count) {
    hr_scanner scanner = hr_scan(line, length);
    size_t found = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        score number;
        if (read_number(line + word.start, word.length, &number)) {
            if (found == count) {
                return false;
            }
            scores[found++] = number;
        } else if (found == 0) {
            return false;
        } else if (found < count && word_is(line, &word, "-")) {
            scores[found++] = (score){.is_no_low = true, .text = "-"};
        }
    }
    return found == count;
}

score score_of_number(int64_t number) {
    char text[LONGEST_SCORE];
    score made;
    read_number(text, (size_t)snprintf(text, sizeof text, "%" PRId64, number), &made);
    return made;
}

bool read_payouts(const char *line, size_t length, double *payouts, size_t count) {
    hr_scanner scanner = hr_scan(line, length);
    size_t found = 0;
    for (hr_word word; hr_next_word(&scanner, &word); found++) {
        score number;
        if (found == count || !read_number(line + word.start, word.length, &number)) {
            return false;
        }
        payouts[found] = strtod(number.text, NULL);
        if (!isfinite(payouts[found])) {
            return false;
        }
    }
    return found == count;
}

/* Below, at or above 0, as strcmp is. */
static int compare_numbers(const score *one, const score *other) {
    if (one->sign != other->sign) {
        return one->sign - other->sign;
    }
    int larger = one->exponent - other->exponent;
    if (larger == 0) {
        larger = strcmp(one->digits, other->digits);
    }
    return one->sign * larger;
}

hr_verdict verdict_by_scores(const score *black, const score *white, bool higher_wins) {
    const int lead = black->is_no_low || white->is_no_low
                         ? white->is_no_low - black->is_no_low
                         : compare_numbers(black, white) * (higher_wins ? 1 : -1);
    return lead > 0 ? HR_BLACK_WINS : lead < 0 ? HR_WHITE_WINS : HR_TIE;
}
