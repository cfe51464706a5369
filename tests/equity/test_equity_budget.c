/* Sampling without trials or a target: it ends after a counted amount of work, clashes included,
 * with a true error or a refusal. Most tests give it a small part of its second. */
#include "questions.h"

#include "lib/equity/call.h"

/* Reads the ranges once, for any number of samples. */
static void open_sample(hr_call *call, const question *q) {
    const char *players[SEATS];
    for (size_t seat = 0; seat < SEATS; seat++) {
        players[seat] = q->players[seat];
    }
    const hr_equity_options options =
        options_for(q, (hr_equity_options){.method = HR_METHOD_SAMPLED, .threads = 1});
    assert_int_equal(hr_open_call(call, hr_fastest_kernel(), q->game, &options, NULL), HR_OK);
    assert_int_equal(hr_read_players(&call->spot, players, q->count, NULL), HR_OK);
}

static hr_equity_result sample_for(hr_call *call, double seconds) {
    hr_equity_result result;
    call->spot.time_share = seconds;
    assert_int_equal(hr_solve(&call->spot, &call->job, &result, NULL), HR_OK);
    return result;
}

static uint64_t deals_in(const char *players, double seconds) {
    const question q = question_of(HR_GAME_OMAHA8, players, "", "");
    hr_call call;
    open_sample(&call, &q);
    const uint64_t deals = sample_for(&call, seconds).deals;
    hr_close_call(&call, HR_OK);
    return deals;
}

TEST(clashes_count_as_work) {
    const uint64_t fighting = deals_in("A2xx|A2xx|A3xx|A3xx", 0.01);
    assert_in_range(fighting, 1000, deals_in("A2xx|K4xx|Q5xx|J3xx", 0.01) / 2);
    assert_in_range(deals_in("A2xx|A2xx|A3xx|A3xx", 0.02), fighting * 3 / 2, fighting * 4);
}

/* So little work that every batch is cut short. */
TEST(the_error_is_true_when_work_runs_out) {
    enum { SAMPLES = 150 };
    const question q = question_of(
        HR_GAME_SHORT_DECK, "random:0.001,AA,KK:0.1|random:0.002,AA,AK:0.1|random:0.001,AA:0.7",
        "Js9s8s6d6h", "6c6s7c7d7h7s8c8d8h");
    const hr_equity_result truth = exact(q);
    hr_call call;
    open_sample(&call, &q);
    double misses = 0;
    double squares = 0;
    for (call.options.seed = 0; call.options.seed < SAMPLES; call.options.seed++) {
        const hr_equity_result sample = sample_for(&call, 0.001);
        assert_in_range(sample.deals, 100, 64 * 100);
        const hr_player_equity *first = &sample.players[0];
        const double miss = (first->equity - truth.players[0].equity) / first->standard_error;
        misses += miss;
        squares += miss * miss;
    }
    hr_close_call(&call, HR_OK);
    assert_near(misses / sqrt(SAMPLES), 0, 3.5);
    assert_near(squares / SAMPLES, 1, 0.35);
}

TEST(the_work_ends_alike_on_any_kernel_and_threads) {
    const question q = question_of(HR_GAME_OMAHA8, "A2xx:0.3,AAxx|A2xx|A3xx|KQxx|KQxx", "4h", "5c");
    hr_call call;
    open_sample(&call, &q);
    const hr_equity_result wanted = sample_for(&call, 0.02);
    for (unsigned i = 0; hr_kernel_at(i) != NULL; i++) {
        call.spot.kernel = hr_kernel_at(i);
        call.options.threads = 2 + 3 * i;
        const hr_equity_result found = sample_for(&call, 0.02);
        assert_identical(&found, &wanted);
    }
    hr_close_call(&call, HR_OK);
}

TEST(too_few_deals_are_refused_unless_asked_for) {
    const question q =
        question_of(HR_GAME_OMAHA, "AKxx|AKxx|AKxx|AKxx|QJxx|QJxx|QJxx|QJxx", "", "");
    hr_call call;
    open_sample(&call, &q);
    hr_equity_result result;
    hr_error error;
    call.spot.time_share = 0.05;
    assert_int_equal(hr_solve(&call.spot, &call.job, &result, &error), HR_ERROR_TOO_LARGE);
    assert_non_null(strstr(error.message, "of the 100 deals that a sample needs"));
    call.options.trials = 3;
    assert_int_equal(sample_for(&call, 0.05).deals, 3);
    hr_close_call(&call, HR_OK);
}

/* Drawn all at once, these would take about a billion tries for each deal. */
TEST(eight_omaha_ranges_that_share_cards_get_an_answer) {
    if (rounds(6) < 6) {
        skip(); /* it takes its whole second */
    }
    const question q =
        question_of(HR_GAME_OMAHA, "AKxx|QJxx|AKxx|QJxx|AKxx|QJxx|AKxx|QJxx", "", "");
    const hr_equity_result r = answer(&q, (hr_equity_options){0});
    assert_in_range(r.deals, 100, 10000);
    for (size_t seat = 2; seat < q.count; seat++) {
        const hr_player_equity *own = &r.players[seat];
        const hr_player_equity *twin = &r.players[seat - 2];
        assert_near(own->equity, twin->equity, 3 * (own->standard_error + twin->standard_error));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clashes_count_as_work),
        cmocka_unit_test(the_error_is_true_when_work_runs_out),
        cmocka_unit_test(the_work_ends_alike_on_any_kernel_and_threads),
        cmocka_unit_test(too_few_deals_are_refused_unless_asked_for),
        cmocka_unit_test(eight_omaha_ranges_that_share_cards_get_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
