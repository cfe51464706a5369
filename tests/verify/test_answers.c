#include "support.h"

#include "check/against/answers.h"

#include <string.h>

static hr_verdict verdict_in(const char *line) {
    hr_verdict verdict = HR_INVALID;
    return read_verdicts(line, strlen(line), &verdict, 1) ? verdict : HR_INVALID;
}

static score score_in(const char *line) {
    score number;
    assert_true(read_scores(line, strlen(line), &number, 1));
    return number;
}

static hr_verdict higher_of(const char *black, const char *white) {
    const score scores[] = {score_in(black), score_in(white)};
    return verdict_by_scores(&scores[0], &scores[1], true);
}

TEST(verdicts_in_any_case) {
    assert_int_equal(verdict_in("Black wins."), HR_BLACK_WINS);
    assert_int_equal(verdict_in(" WHITE\r"), HR_WHITE_WINS);
    assert_int_equal(verdict_in("\xEF\xBB\xBFtie"), HR_TIE);
    static const char *const rubbish[] = {"",         ".", "Black loses.", "Tie wins.",      "wins",
                                          "Invalid.", "1", "Black White",  "Black wins wins"};
    for (size_t i = 0; i < HR_COUNT_OF(rubbish); i++) {
        assert_int_equal(verdict_in(rubbish[i]), HR_INVALID);
    }
}

TEST(numbers_compare_exactly) {
    // clang-format off
    static const char *const ascending[] = {
        "-1e400", "-10", "-9.5", "-.001", "0", "1e-400", "0.09", "0.1", "1", "9", "10", "10.01", "1.1e1",
        "9007199254740992", "9007199254740993", "18446744073709551615", "18446744073709551616",
        "340282366920938463463374607431768211457", "1E+39"};
    // clang-format on
    for (size_t i = 0; i < HR_COUNT_OF(ascending); i++) {
        for (size_t j = 0; j < HR_COUNT_OF(ascending); j++) {
            assert_int_equal(higher_of(ascending[i], ascending[j]), i > j   ? HR_BLACK_WINS
                                                                    : i < j ? HR_WHITE_WINS
                                                                            : HR_TIE);
        }
    }
}

TEST(spellings_of_one_number_tie) {
    static const char *const equal[][2] = {
        {"0", "-0.00e7"}, {"120", "+0120.0"}, {"1.2e2", "12000e-2"}, {"5.", "5\tpair\r"}};
    for (size_t i = 0; i < HR_COUNT_OF(equal); i++) {
        assert_int_equal(higher_of(equal[i][0], equal[i][1]), HR_TIE);
    }
}

TEST(what_is_not_one_number_is_refused) {
    static const char *const rubbish[] = {
        "",
        "-",
        ".",
        "nan",
        "1e",
        "1e1234567",
        "0x10",
        "1,5",
        "(8, 14)",
        "1 2",
        "1.2.3",
        "error in line 5",
        "1000000000000000000000000000000000000000000000000000000000000001"};
    for (size_t i = 0; i < HR_COUNT_OF(rubbish); i++) {
        score number;
        assert_false(read_scores(rubbish[i], strlen(rubbish[i]), &number, 1));
    }
}

TEST(no_low_loses_in_both_directions) {
    score scores[2];
    const char *line = "1609\tstraight\t-";
    assert_true(read_scores(line, strlen(line), scores, 2));
    assert_int_equal(verdict_by_scores(&scores[0], &scores[1], true), HR_BLACK_WINS);
    assert_int_equal(verdict_by_scores(&scores[0], &scores[1], false), HR_BLACK_WINS);
    assert_int_equal(verdict_by_scores(&scores[1], &scores[1], false), HR_TIE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_in_any_case),
        cmocka_unit_test(numbers_compare_exactly),
        cmocka_unit_test(spellings_of_one_number_tie),
        cmocka_unit_test(what_is_not_one_number_is_refused),
        cmocka_unit_test(no_low_loses_in_both_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
