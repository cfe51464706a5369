/* Decimal amounts, against printf. */
#include "support.h"

#include "lib/core/random.h"

#include <handrank/showdown.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

TEST(amounts_are_written_as_printf_does_and_read_back) {
    hr_random random = hr_random_stream(9, 0);
    uint64_t unit = 10;
    for (int decimals = 1; decimals <= HR_MAX_DECIMALS; decimals++, unit *= 10) {
        for (unsigned i = 0; i < 640; i++) {
            const uint64_t chips = hr_random_next(&random) >> i % 64;
            char expected[64];
            char text[HR_AMOUNT_SIZE];
            snprintf(expected, sizeof expected, "%" PRIu64 ".%0*" PRIu64, chips / unit, decimals,
                     chips % unit);
            const size_t length = hr_format_amount(chips, (unsigned)decimals, text, sizeof text);
            assert_string_equal(text, expected);
            uint64_t read = 0;
            assert_int_equal(hr_parse_amount(text, length, (unsigned)decimals, &read, NULL), HR_OK);
            assert_int_equal(read, chips);
        }
    }
}

TEST(only_exact_amounts_are_read) {
    static const struct {
        const char *text;
        unsigned decimals;
        hr_status status;
        uint64_t chips;
    } cases[] = {{"7", 2, HR_OK, 700},
                 {".5", 2, HR_OK, 50},
                 {"50.", 0, HR_OK, 50},
                 {"100.000000000000000000000000", 0, HR_OK, 100},
                 {"184467440737095516.15", 2, HR_OK, UINT64_MAX},
                 {"184467440737095516.16", 2, HR_ERROR_TOO_LARGE, 0},
                 {"184467440737095517", 2, HR_ERROR_TOO_LARGE, 0},
                 {"0.125", 2, HR_ERROR_SYNTAX, 0},
                 {"", 2, HR_ERROR_SYNTAX, 0},
                 {".", 2, HR_ERROR_SYNTAX, 0},
                 {"1.0.0", 2, HR_ERROR_SYNTAX, 0},
                 {"-1", 2, HR_ERROR_SYNTAX, 0},
                 {"1,000", 2, HR_ERROR_SYNTAX, 0},
                 {"1e3", 2, HR_ERROR_SYNTAX, 0},
                 {"1", HR_MAX_DECIMALS + 1, HR_ERROR_ARGUMENT, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint64_t chips = 0;
        assert_int_equal(
            hr_parse_amount(cases[i].text, strlen(cases[i].text), cases[i].decimals, &chips, NULL),
            cases[i].status);
        assert_int_equal(chips, cases[i].chips);
    }
}

TEST(text_is_cut_to_fit) {
    char text[4];
    assert_int_equal(hr_format_amount(12345, 0, text, sizeof text), 5);
    assert_string_equal(text, "123");
    assert_int_equal(hr_format_amount(1, HR_MAX_DECIMALS + 1, text, sizeof text), 0);
    assert_string_equal(text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_are_written_as_printf_does_and_read_back),
        cmocka_unit_test(only_exact_amounts_are_read),
        cmocka_unit_test(text_is_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
