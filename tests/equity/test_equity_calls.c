/* The equity calls' options, errors, progress and cancelling. */
#include "questions.h"

#include "lib/equity/range.h"

#include <pthread.h>

static const hr_equity_options usual = {.threads = 2};

static void assert_error(hr_error error, hr_status status, size_t player, size_t column) {
    assert_int_equal(error.status, status);
    assert_int_equal(error.player, player);
    assert_int_equal(error.column, column);
}

static hr_error error_in(hr_game game, const char *players, const char *board, const char *dead) {
    return error_of(question_of(game, players, board, dead), usual);
}

TEST(errors_name_their_player_and_column) {
    assert_error(error_in(HR_GAME_HOLDEM, "AA|KK,QZ", "", ""), HR_ERROR_SYNTAX, 2, 5);
    assert_error(error_in(HR_GAME_HOLDEM, "AsKs|AsQd", "", ""), HR_ERROR_NO_DEAL, 2, 0);
    assert_error(error_in(HR_GAME_HOLDEM, "AA|KK", "AsAh", "Ad"), HR_ERROR_NO_DEAL, 1, 0);
    assert_error(error_in(HR_GAME_HOLDEM, "AA|KK:0", "", ""), HR_ERROR_NO_DEAL, 2, 0);
    assert_error(error_in(HR_GAME_HOLDEM, "AA|KK", "2c", "2c"), HR_ERROR_REPEAT, 0, 0);
    assert_error(error_in(HR_GAME_HOLDEM, "AA|KK", "2c3c4c5c6c7c", ""), HR_ERROR_COUNT, 0, 0);
    assert_error(error_in(HR_GAME_HOLDEM, "AA", "", ""), HR_ERROR_COUNT, 0, 0);
    assert_error(error_in(HR_GAME_SHORT_DECK, "AA|KK", "2c", ""), HR_ERROR_CARD, 0, 0);
    assert_error(error_in(HR_GAME_OMAHA, "AsKsQsJs|2c3c As4c", "", ""), HR_ERROR_REPEAT, 2, 6);
    assert_error(error_in(HR_GAME_OMAHA, "AsKsQs|random", "", ""), HR_ERROR_COUNT, 1, 1);
    assert_error(error_in(HR_GAME_OMAHA, "AsKsQsJs|2c3cxxx", "", ""), HR_ERROR_COUNT, 2, 1);
    assert_error(error_in(HR_GAME_OMAHA, "2c3c4c5c6c7c8c9cTc|random", "", ""), HR_ERROR_COUNT, 1,
                 1);
    assert_error(error_in(HR_GAME_OMAHA, "AAzx|random", "", ""), HR_ERROR_SYNTAX, 1, 3);
    assert_error(error_in(HR_GAME_RAZZ, "random|random", "2c3c4c", ""), HR_ERROR_COUNT, 0, 0);
    question eight_stud_hands = same_range(8, "random");
    eight_stud_hands.game = HR_GAME_STUD8;
    assert_error(error_of(eight_stud_hands, usual), HR_ERROR_NO_DEAL, 0, 0);
}

TEST(ranges_that_leave_no_deal_are_found) {
    static const struct {
        const char *range;
        size_t most_players;
    } cases[] = {{"AA", 2}, {"A2+", 4}, {"A2+,K2+", 8}, {"JJ+", 8}, {"AK,AQ,KQ,JT:0.5", 9}};
    const hr_equity_options once = {.trials = 1};
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        question q = same_range(cases[i].most_players + 1, cases[i].range);
        q.dead = cards_of(cases[i].most_players == 9 ? "As" : "");
        assert_int_equal(error_of(q, once).status, HR_ERROR_NO_DEAL);
        q.count--;
        assert_int_equal(error_of(q, once).status, HR_OK);
    }
}

static bool search_finds_a_deal(const hr_range *ranges, unsigned players, uint64_t dealt) {
    for (size_t i = 0; players > 0 && i < ranges->count; i++) {
        const uint64_t cards = ranges->at[i].cards;
        if ((cards & dealt) == 0 && search_finds_a_deal(ranges + 1, players - 1, dealt | cards)) {
            return true;
        }
    }
    return players == 0;
}

TEST(the_algebra_agrees_with_a_search) {
    enum { CASES = 300 };
    hr_range ranges[SEATS];
    hr_holding holdings[SEATS][SEATS];
    hr_random random = hr_random_stream(3, 0);
    unsigned possible = 0;
    for (unsigned i = 0; i < CASES; i++) {
        const unsigned players = i < 6 ? SEATS : 2 + i % 5;
        const uint32_t cards = 2 * players + i % 2;
        for (hr_range *range = ranges; range < ranges + players; range++) {
            range->at = holdings[range - ranges];
            for (range->count = 0; range->count < 2 + players / 3;) {
                const uint32_t higher = 1 + hr_random_below(&random, cards - 1);
                range->at[range->count++] =
                    (hr_holding){1U << higher | 1U << hr_random_below(&random, higher), 1};
            }
        }
        const bool wanted = search_finds_a_deal(ranges, players, 0);
        assert_int_equal(hr_ranges_leave_a_deal(ranges, players), wanted);
        possible += wanted;
    }
    assert_in_range(possible, CASES / 5, CASES * 4 / 5);
}

TEST(counts_that_could_overflow_are_refused) {
    const hr_equity_options exactly = {.method = HR_METHOD_EXACT};
    assert_int_equal(error_of(same_range(5, "random"), exactly).status, HR_ERROR_TOO_LARGE);
    assert_int_equal(error_of(question_of(HR_GAME_OMAHA, "random|random", "", ""), exactly).status,
                     HR_ERROR_TOO_LARGE);
}

TEST(the_size_of_the_problem_picks_the_method) {
    const question small = holdem("AK|QQ+", "");
    const question large = question_of(HR_GAME_OMAHA, "AsAdKsKd|random|random", "AhAcKh", "");
    assert_int_equal(answer(&small, usual).method, HR_METHOD_EXACT);
    assert_int_equal(answer(&large, usual).method, HR_METHOD_SAMPLED);
}

TEST(options_are_checked) {
    const question q = holdem("AA|KK", "");
    const hr_equity_options bad[] = {
        {.method = HR_METHOD_EXACT, .trials = 5},
        {.method = (hr_method)3},
        {.trials = UINT64_MAX},
        {.target_error = -1},
        {.target_error = NAN},
    };
    for (size_t i = 0; i < HR_COUNT_OF(bad); i++) {
        assert_int_equal(error_of(q, bad[i]).status, HR_ERROR_ARGUMENT);
    }
    const char *const players[] = {"AA", "KK", NULL};
    hr_equity_result result;
    double cell = 0;
    hr_equity_options options = {.size = sizeof options, .board_count = 3};
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, NULL, &result, NULL), HR_OK);
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 3, NULL, &result, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(result.deals, 0);
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, NULL, 2, NULL, &result, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, NULL, NULL, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(hr_equity((hr_game)99, players, 2, NULL, &result, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, &options, &result, NULL),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(hr_equity_matrix(HR_GAME_OMAHA, NULL, &cell, NULL), HR_ERROR_ARGUMENT);
    options = (hr_equity_options){.size = sizeof options, .trials = 5};
    assert_int_equal(hr_equity_matrix(HR_GAME_HOLDEM, &options, &cell, NULL), HR_ERROR_ARGUMENT);
}

TEST(options_can_grow) {
    const char *const players[] = {"AA", "KK"};
    hr_equity_result result;
    struct {
        hr_equity_options known;
        uint64_t later;
    } grown = {{.size = sizeof grown}, 0};
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, &grown.known, &result, NULL), HR_OK);
    grown.later = 1;
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, &grown.known, &result, NULL),
                     HR_ERROR_ARGUMENT);
    grown.known.size = 0;
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, &grown.known, &result, NULL),
                     HR_ERROR_ARGUMENT);
}

typedef struct {
    pthread_t caller;
    double done;
    unsigned calls, faults;
} watcher;

static int cancel_once_under_way(void *context, double done) {
    watcher *w = context;
    w->faults += !pthread_equal(pthread_self(), w->caller) || done < w->done || done > 1;
    w->done = done;
    return ++w->calls >= 2 && done > 0;
}

/* Each of these would run for minutes at least. */
TEST(long_runs_report_progress_and_can_be_cancelled) {
    const struct {
        question q;
        uint64_t trials;
    } runs[] = {
        {same_range(4, "22+,A2+,K2+"), 0},
        {question_of(HR_GAME_OMAHA, "AsAdKsKd|random", "", ""), 0},
        {same_range(2, "random"), HR_MOST_TRIALS},
    };
    for (size_t i = 0; i < HR_COUNT_OF(runs); i++) {
        watcher w = {.caller = pthread_self()};
        const hr_equity_options options = {
            .method = runs[i].trials == 0 ? HR_METHOD_EXACT : HR_METHOD_SAMPLED,
            .trials = runs[i].trials,
            .threads = 3,
            .progress = cancel_once_under_way,
            .context = &w,
        };
        assert_int_equal(error_of(runs[i].q, options).status, HR_ERROR_CANCELLED);
        assert_int_equal(w.faults, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_their_player_and_column),
        cmocka_unit_test(ranges_that_leave_no_deal_are_found),
        cmocka_unit_test(the_algebra_agrees_with_a_search),
        cmocka_unit_test(counts_that_could_overflow_are_refused),
        cmocka_unit_test(the_size_of_the_problem_picks_the_method),
        cmocka_unit_test(options_are_checked),
        cmocka_unit_test(options_can_grow),
        cmocka_unit_test(long_runs_report_progress_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
