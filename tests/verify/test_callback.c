#include "support.h"

#include "check/against/against.h"
#include "check/against/report.h"

typedef struct {
    hr_rank spoilt; /* ties with the class before it */
    uint64_t calls, last_call;
    const char *ending;
} evaluator;

static bool evaluate(void *context, const hr_card *cards, size_t count, hr_text *answer) {
    evaluator *self = context;
    const unsigned rank = hr_eval(HR_GAME_BADUGI, cards, count);
    hr_text_format(answer, "%u%s", rank - (rank == self->spoilt), self->ending);
    return ++self->calls != self->last_call;
}

/* Returns the text report, which lasts until the next call. */
static const char *report_on(evaluator *suspect, against_result *result) {
    static failure_log log;
    static char report[2048];
    log = (failure_log){0};
    const against_plan plan = {.callback = evaluate,
                               .context = suspect,
                               .protocol = PROTOCOL_SCORES,
                               .scoring = scoring_of(HR_GAME_BADUGI, HR_SIDE_HIGH, 4, 0),
                               .kernel = hr_fastest_kernel()};
    *result = check_against(&plan, &log);
    buffer text = {0};
    add_report(&text, &(against_report){&plan, result, &log, "game=", NULL});
    hr_text copy = hr_text_in(report, sizeof report);
    hr_text_add_bytes(&copy, text.bytes, text.length);
    buffer_free(&text);
    return report;
}

TEST(a_wrong_class_is_reported) {
    against_result result;
    evaluator suspect = {.spoilt = 500, .ending = ".5"};
    const char *report = report_on(&suspect, &result);
    assert_int_equal(suspect.calls, 270725);
    assert_ptr_equal(strstr(report, "badugi, 4 cards, scores: all 270725 hands\nlower numbers are"),
                     report);
    assert_non_null(strstr(report, " scored 499.5: "));
    assert_non_null(strstr(report, "\n  function  Tie.\n"));
    assert_non_null(strstr(report, "\nresult: mismatch, 1 failure\n"));
}

TEST(it_may_stop_the_run) {
    against_result result;
    evaluator suspect = {.last_call = 10, .ending = ""};
    assert_non_null(strstr(report_on(&suspect, &result), "\nresult: failed\n"));
    assert_int_equal(result.exchange.trouble, TROUBLE_STOPPED);
    assert_int_equal(result.exchange.answers, 9);
    assert_int_equal(strlen(result.unanswered), strlen("2C 2D 2H 2S"));
}

TEST(what_is_no_number_is_rubbish) {
    against_result result;
    report_on(&(evaluator){.ending = "th"}, &result);
    assert_int_equal(result.exchange.trouble, TROUBLE_RUBBISH);
    assert_non_null(strstr(result.exchange.line.text, "th"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_class_is_reported),
        cmocka_unit_test(it_may_stop_the_run),
        cmocka_unit_test(what_is_no_number_is_rubbish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
