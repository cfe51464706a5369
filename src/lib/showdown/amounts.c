#include "lib/showdown/amounts.h"

#include "lib/core/error.h"

#include <string.h>

hr_status hr_read_amount(const char *text, size_t length, hr_amount *amount) {
    const char *point = length > 0 ? memchr(text, '.', length) : NULL;
    if (length == (point != NULL)) {
        return HR_ERROR_SYNTAX;
    }
    while (point != NULL && text[length - 1] == '0') {
        length--;
    }
    bool fits = true;
    amount->digits = 0;
    for (const char *at = text; at < text + length; at++) {
        if (at == point) {
            continue;
        }
        if (!hr_is_digit(*at)) {
            return HR_ERROR_SYNTAX;
        }
        fits &= !__builtin_mul_overflow(amount->digits, 10, &amount->digits) &&
                !__builtin_add_overflow(amount->digits, *at - '0', &amount->digits);
    }
    const size_t decimals = point != NULL ? (size_t)(text + length - point) - 1 : 0;
    amount->decimals = (unsigned)decimals;
    return decimals > HR_MAX_DECIMALS ? HR_ERROR_SYNTAX : fits ? HR_OK : HR_ERROR_TOO_LARGE;
}

hr_status hr_parse_amount(const char *text, size_t length, unsigned decimals, uint64_t *chips,
                          hr_error *error) {
    if (chips == NULL || (text == NULL && length > 0)) {
        return hr_fail_null(error);
    }
    if (decimals > HR_MAX_DECIMALS) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "`decimals` must be at most %d", HR_MAX_DECIMALS);
    }
    hr_amount amount = {0, 0};
    const hr_status status = hr_read_amount(text, length, &amount);
    if (status == HR_ERROR_SYNTAX || amount.decimals > decimals) {
        return hr_fail(error, HR_ERROR_SYNTAX, "'%s' is not an amount with at most %u decimals",
                       hr_quote(text, length).text, decimals);
    }
    uint64_t scaled;
    if (status != HR_OK || !hr_amount_in_chips(amount, decimals, &scaled)) {
        return hr_fail(error, HR_ERROR_TOO_LARGE, "'%s' is too large: the limit is 2^64 - 1 chips",
                       hr_quote(text, length).text);
    }
    *chips = scaled;
    return HR_OK;
}

size_t hr_format_amount(uint64_t chips, unsigned decimals, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    if (decimals > HR_MAX_DECIMALS) {
        return 0;
    }
    char digits[HR_AMOUNT_SIZE];
    size_t start = sizeof digits;
    for (unsigned place = 0; chips > 0 || place <= decimals; place++, chips /= 10) {
        if (place == decimals && decimals > 0) {
            digits[--start] = '.';
        }
        digits[--start] = (char)('0' + chips % 10);
    }
    hr_text_add_bytes(&out, digits + start, sizeof digits - start);
    return out.length;
}
