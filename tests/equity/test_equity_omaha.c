/* Omaha's short cuts and its ranges. */
#include "brute_force.h"

/* Known hands, after which so many cards are left for the rest of the deal. */
static question known_hands(uint64_t seed, size_t players, size_t board, size_t left) {
    hr_random random = hr_random_stream(16, seed);
    const hr_game game = seed % 2 == 0 ? HR_GAME_OMAHA : HR_GAME_OMAHA8;
    const card_list deck = shuffled_deck(game, &random);
    const size_t size = 4 + seed % 3;
    question q = question_on(game, &deck, board, board + players * size + left);
    for (q.count = 0; q.count < players; q.count++) {
        hr_format_cards(deck.at + board + q.count * size, size, q.players[q.count],
                        sizeof q.players[0]);
    }
    return q;
}

TEST(board_triples_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < rounds(24); seed++) {
        assert_true(agrees_with_brute_force(
            known_hands(seed, 2 + seed / 12, 0, seed % 12 < 2 ? 14 : 5 + seed % 5)));
    }
}

TEST(a_hand_against_a_random_one_agrees_with_brute_force) {
    for (uint64_t seed = 0; seed < rounds(48); seed++) {
        const size_t board = seed < 6 ? 0 : 3 + seed / 6 % 3;
        const size_t size = 4 + seed % 3;
        question q =
            known_hands(seed, 1, board, size + HR_MAX_BOARD - board + (board == 0 ? 0 : board - 2));
        memcpy(q.players[1], q.players[0], sizeof q.players[0]);
        memset(q.players[seed % 5 == 0], 0, sizeof q.players[0]);
        memset(q.players[seed % 5 == 0], 'x', size);
        q.count = 2;
        assert_true(agrees_with_brute_force(q));
    }
}

TEST(whole_decks_give_known_answers) {
    assert_near(exact(question_of(HR_GAME_OMAHA, "AsAhKsKh|JdTd9c8c", "", "")).players[0].equity,
                0.614813, 5e-7);
    assert_near(
        exact(question_of(HR_GAME_OMAHA, "AsAhKsKh2d3c|JdTd9c8c7s6h", "", "")).players[0].equity,
        0.471999, 5e-7);
    assert_near(exact(question_of(HR_GAME_OMAHA8, "AsAh2s3h|KdKc4d5c", "", "")).players[0].equity,
                0.687942, 5e-7);
    const question ranges = question_of(HR_GAME_OMAHA, "AAxx|KKxx", "", "");
    assert_near(answer(&ranges, (hr_equity_options){.trials = 1000000}).players[0].equity, 0.699,
                0.0025);
}

static question small_omaha_ranges(uint64_t seed) {
    hr_random random = hr_random_stream(17, seed);
    const hr_game game = seed % 2 == 0 ? HR_GAME_OMAHA : HR_GAME_OMAHA8;
    const card_list deck = shuffled_deck(game, &random);
    const size_t size = 4 + seed % 3;
    const size_t board = seed % 7 == 0 ? 0 : 3 + seed / 3 % 3;
    const size_t players = 2 + (seed % 5 == 0);
    question q = question_on(game, &deck, board, players * size + HR_MAX_BOARD + 2);
    for (q.count = 0; q.count < players; q.count++) {
        hr_text text = hr_text_in(q.players[q.count], sizeof q.players[0]);
        for (size_t term = 0; term < 4; term++) {
            char cards[16];
            hr_format_cards(deck.at + board + q.count * size + hr_random_below(&random, 3), size,
                            cards, sizeof cards);
            hr_text_format(&text, "%s:0.%u,", cards, 1 + hr_random_below(&random, 9));
        }
    }
    return q;
}

TEST(ranges_agree_with_brute_force_and_sample_without_bias) {
    unsigned possible = 0;
    for (uint64_t seed = 0; seed < rounds(42); seed++) {
        const question q = small_omaha_ranges(seed);
        if (agrees_with_brute_force(q)) {
            const hr_player_equity sampled =
                answer(&q, (hr_equity_options){.trials = 50000, .seed = seed}).players[0];
            assert_near(sampled.equity, exact(q).players[0].equity, 4.5 * sampled.standard_error);
            possible++;
        }
    }
    assert_true(possible > rounds(30));
}

TEST(ranges_that_clash_sample_without_bias) {
    const question q =
        question_of(HR_GAME_OMAHA8, "AAKK,AsA23:0.2,AsKsQsx|AKQJ,KKQQ:0.1", "4s5s9dJh8c", "");
    const hr_equity_result wanted =
        answer(&q, (hr_equity_options){.threads = 1, .method = HR_METHOD_EXACT});
    const hr_player_equity sampled = answer(&q, (hr_equity_options){.trials = 500000}).players[0];
    assert_near(sampled.equity, wanted.players[0].equity, 4 * sampled.standard_error);
    assert_int_equal(error_of(question_of(HR_GAME_OMAHA, "AAAx|AAxx", "", ""), exactly).status,
                     HR_ERROR_NO_DEAL);
}

TEST(wide_ranges_that_leave_no_deal_are_found) {
    static const struct {
        const char *too_many, *enough;
    } cases[] = {{"AAxx|AAxx|AAxx", "AAxx|AAxx|KKxx"},
                 {"AKxx|random|AKxx|AKxx|AAxxds", "AKxx|random|AKxx|AKxx|AQxxds"},
                 {"AAxx,KKxx|AAxx,KKxx|AAxx,KKxx|AAAx,KKKx", "AAxx,KKxx|AAxx|KKxx|AAxx,KKxx"}};
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        const char *const texts[] = {cases[i].too_many, cases[i].enough};
        for (size_t has_deal = 0; has_deal < 2; has_deal++) {
            const question q = question_of(HR_GAME_OMAHA, texts[has_deal], "", "");
            /* An exact answer is refused only once a deal is thought possible. */
            assert_int_equal(error_of(q, exactly).status,
                             has_deal ? HR_ERROR_TOO_LARGE : HR_ERROR_NO_DEAL);
        }
    }
}

TEST(patterns_have_their_sizes) {
    static const struct {
        const char *text;
        size_t count;
    } cases[] = {{"AAxx", 6961},
                 {"AA**", 6961},
                 {"AA", 6961},
                 {"AAds", 864},
                 {"AAK", 1108},
                 {"(AK)(QJ)", 12},
                 {"2A(37)", 24},
                 {"QQ(2Q)", 12},
                 {"(AK)(AK)", 6},
                 {"(AKQ10)", 4},
                 {"AKQJ", 256},
                 {"AKQJ,(AK)(QJ)", 24 + 12},
                 {"AAKKds,AAAx,(AK)(QJ)", 6 + 193 + 12},
                 {"AAxxds", 864},
                 {"AsKsxx", 1225},
                 {"AsKsXxXx", 1225},
                 {"JT98ds", 36},
                 {"JT98r", 24},
                 {"JT98ss", 196},
                 {"AKQJs", 64},
                 {"random,AAxx:0", 270725 - 6961},
                 {"AsKsQsJsTs,2c3c4c5c6c,TsJsQsKsAs:0", 1}};
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        hr_range range;
        assert_int_equal(hr_read_range(&hr_games[HR_GAME_OMAHA], cases[i].text,
                                       strlen(cases[i].text), NULL, NULL, &range, NULL),
                         HR_OK);
        assert_int_equal(range.count, cases[i].count);
        hr_free_range(&range);
    }
    const char *const bad[] = {
        "AKs|random",       "(AA)KK|random",          "(AK)|random",    "(AK)(QJ|random",
        "(AK)(QJ)T|random", "()AKQJ|random",          "AAxxx|random",   "AAAAds|random",
        "AsAsxx:1|random",  "AAxx,2c3c4c5c6c|random", "AAxx|2c3c4c5c6c"};
    for (size_t i = 0; i < HR_COUNT_OF(bad); i++) {
        assert_true(error_of(question_of(HR_GAME_OMAHA, bad[i], "", ""), exactly).column > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(board_triples_agree_with_brute_force),
        cmocka_unit_test(a_hand_against_a_random_one_agrees_with_brute_force),
        cmocka_unit_test(whole_decks_give_known_answers),
        cmocka_unit_test(ranges_agree_with_brute_force_and_sample_without_bias),
        cmocka_unit_test(ranges_that_clash_sample_without_bias),
        cmocka_unit_test(wide_ranges_that_leave_no_deal_are_found),
        cmocka_unit_test(patterns_have_their_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
