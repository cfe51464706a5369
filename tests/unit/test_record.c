/* The fields of a record. */
#include "support.h"

#include "lib/core/random.h"
#include "rows/write/record.h"

#include <math.h>
#include <stdio.h>

static void check_fraction(double number, int decimals) {
    char expected[32];
    (void)snprintf(expected, sizeof expected, "%.*f", decimals, number);
    buffer out = {0};
    record to = start_record(&out, FORMAT_CSV);
    put_fixed(&to, NULL, number, decimals);
    buffer_add_bytes(&out, "", 1);
    assert_string_equal(out.bytes, expected);
    buffer_free(&out);
}

TEST(fractions_are_rounded_as_printf_rounds_them) {
    const double edges[] = {0, -0.0, 1, 0.9999995, 0.9999996, 1e-300, 1.0 / 128, 1 + 1e-15, 12.5};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        check_fraction(edges[i], 6);
    }
    hr_random random = hr_random_stream(1, 0);
    for (int round = 0; round < 20000; round++) {
        const int decimals = 1 + round % 9;
        const double scale = pow(10, decimals);
        const double halfway = (hr_random_below(&random, (uint32_t)scale) + 0.5) / scale;
        check_fraction(halfway, decimals);
        check_fraction(nextafter(halfway, 0), decimals);
        check_fraction(nextafter(halfway, 1), decimals);
        check_fraction(hr_random_below(&random, 1U << 30) * 0x1p-30, decimals);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractions_are_rounded_as_printf_rounds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
