/* A showdown's amounts: from text to whole chips, and back. */
#include "rows/read/showdown.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CENTS = 2 }; /* the decimals of money, unless an amount has more */

/* True for "1.500" and "20.000", where the point could be a thousands separator. */
static inline bool may_be_thousands(const char *number, size_t length) {
    return length > 4 && number[0] != '0' && number[length - 4] == '.' &&
           memcmp(number + length - 2, "00", 2) == 0;
}

hr_status read_amount(written_showdown *written, const char *text, cell place, hr_amount *amount,
                      hr_fault *fault) {
    const char *number = text + place.start;
    const size_t length = place.end - place.start;
    if (may_be_thousands(number, length)) {
        return hr_refuse(
            fault, HR_ERROR_SYNTAX, place.start,
            "'%s' is ambiguous, as the point could separate thousands: write 1500 or 1.50",
            hr_quote(number, length).text);
    }
    amount->decimals = 0;
    if (hr_word_number(number, length, &amount->digits) == HR_NUMBER) {
        /* "50.00" is money, but "50.0" is how a table of floats writes whole chips. */
        if (length > 3 && memcmp(number + length - 3, ".00", 3) == 0 && written->decimals == 0) {
            written->decimals = CENTS;
        }
        return HR_OK;
    }
    if (hr_read_amount(number, length, amount) != HR_OK) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, place.start,
                         "'%s' is not an amount: write a number from 0 to 2^64 - 1 with at most %d "
                         "decimals, and no sign, unit, percent sign or thousands separator",
                         hr_quote(number, length).text, HR_MAX_DECIMALS);
    }
    const unsigned decimals = amount->decimals > CENTS ? amount->decimals : CENTS;
    written->decimals = decimals > written->decimals ? decimals : written->decimals;
    written->has_fractions |= amount->decimals > 0;
    return HR_OK;
}

hr_status count_in_chips(written_showdown *written, hr_fault *fault) {
    hr_seating *seating = &written->seating;
    const unsigned decimals = written->decimals;
    bool fits = hr_amount_in_chips(written->table_amounts[THE_ANTES], decimals, &seating->antes) &&
                hr_amount_in_chips(written->table_amounts[THE_RAKE], decimals, &seating->rake);
    for (uint64_t rest = written->seats_with_chips; rest != 0; rest = hr_later_seats(rest)) {
        const size_t seat = hr_first_seat(rest);
        fits &= hr_amount_in_chips(written->stakes[seat], decimals, &written->players[seat].chips);
    }
    return fits ? HR_OK
                : hr_refuse(fault, HR_ERROR_TOO_LARGE, 0,
                            "the amounts are too large: with %u decimals, the chips add up to "
                            "more than 2^64 - 1",
                            decimals);
}

spelled_amount spell_chips(const written_showdown *settled, uint64_t chips) {
    spelled_amount amount;
    hr_format_amount(chips, settled->decimals, amount.text, sizeof amount.text);
    return amount;
}

spelled_amount spell_expected(const written_showdown *settled, size_t seat) {
    const unsigned decimals = settled->decimals > CENTS ? settled->decimals : CENTS;
    const double chips = settled->expected[seat];
    const double finer = chips * (double)hr_chips_in_a_unit(decimals - settled->decimals);
    spelled_amount amount;
    if (finer < 0x1p63) {
        hr_format_amount((uint64_t)llround(finer), decimals, amount.text, sizeof amount.text);
    } else { /* with no point, which would follow the locale; a double has no cents left here */
        snprintf(amount.text, sizeof amount.text, "%.0f",
                 chips / (double)hr_chips_in_a_unit(settled->decimals));
    }
    return amount;
}
