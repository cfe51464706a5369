/* Decimal amounts, read exactly. */
#pragma once

#include <handrank/showdown.h>

/* digits / 10^decimals, with as few decimals as the value needs. */
typedef struct {
    uint64_t digits;
    unsigned decimals;
} hr_amount;

/* Digits and at most one point. HR_ERROR_SYNTAX also if it needs more than HR_MAX_DECIMALS, and
 * HR_ERROR_TOO_LARGE if its digits pass 64 bits. */
hr_status hr_read_amount(const char *text, size_t length, hr_amount *amount);

/* 10^decimals, up to HR_MAX_DECIMALS. */
static inline uint64_t hr_chips_in_a_unit(unsigned decimals) {
    uint64_t chips = 1;
    for (; decimals > 0; decimals--) {
        chips *= 10;
    }
    return chips;
}

/* In chips of 10^-decimals, which must be fine enough. False if they pass 64 bits. */
static inline bool hr_amount_in_chips(hr_amount amount, unsigned decimals, uint64_t *chips) {
    return !__builtin_mul_overflow(amount.digits, hr_chips_in_a_unit(decimals - amount.decimals),
                                   chips);
}
