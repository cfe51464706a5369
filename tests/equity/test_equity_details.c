/* Ranges as numbers, and what equity tells beyond a share for each player. */
#include "brute_force.h"

typedef struct {
    double equities[SEATS][HR_MAX_COMBOS], frequencies[SEATS][HR_MAX_COMBOS];
    double weights[SEATS][HR_MAX_COMBOS];
    hr_combo combos[SEATS][HR_MAX_COMBOS];
    size_t counts[SEATS];
    hr_equity_options options;
} by_holding;

static by_holding found;

static hr_status ask_by_holding(const question *q, hr_equity_options options) {
    memset(&found, 0, sizeof found);
    for (size_t seat = 0; seat < q->count; seat++) {
        hr_parse_range(q->game, q->players[seat], strlen(q->players[seat]), found.combos[seat],
                       HR_MAX_COMBOS, &found.counts[seat], NULL);
        for (const hr_combo *c = found.combos[seat]; c < found.combos[seat] + found.counts[seat];
             c++) {
            found.weights[seat][hr_combo_index(c->cards[1], c->cards[0])] = c->weight;
        }
    }
    found.options = options_for(q, options);
    return hr_holding_equities(q->game, (double *)found.weights, q->count, &found.options,
                               (double *)found.equities, (double *)found.frequencies, NULL, NULL);
}

static void check_means(const question *q, const hr_equity_result *whole) {
    for (size_t seat = 0; seat < q->count; seat++) {
        double mean = 0;
        for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
            mean += found.frequencies[seat][i] > 0
                        ? found.frequencies[seat][i] * found.equities[seat][i]
                        : 0;
        }
        assert_near(mean, whole->players[seat].equity, 1e-11);
    }
}

TEST(each_holding_agrees_with_brute_force) {
    unsigned answered = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        question q = small_ranges(seed);
        if (ask_by_holding(&q, (hr_equity_options){.method = HR_METHOD_EXACT}) != HR_OK) {
            assert_int_equal(by_brute_force(&q).deals, 0);
            continue;
        }
        const hr_equity_result whole = exact(q);
        check_means(&q, &whole);
        const size_t seat = seed % q.count;
        const hr_card *cards = found.combos[seat][seed % found.counts[seat]].cards;
        hr_format_cards(cards, 2, q.players[seat], sizeof q.players[0]);
        const hr_equity_result alone = by_brute_force(&q);
        const double equity = found.equities[seat][hr_combo_index(cards[0], cards[1])];
        assert_int_equal(isnan(equity) != 0, alone.deals == 0);
        if (alone.deals > 0) {
            assert_near(equity, alone.players[seat].equity, 1e-11);
            answered++;
        }
    }
    assert_true(answered > 40);
}

TEST(the_mean_of_the_holdings_is_the_ranges_equity) {
    const question questions[] = {holdem("random:0.3,TT+,AK|22+,A2s+:0.01,KQ", "2h7h9d"),
                                  holdem("AK,QQ:0.2|QQ+,AJs:0.7", ""),
                                  holdem("AK|QQ+|JTs,99:0.5", "2c7d9h")};
    for (const question *q = questions; q < questions + HR_COUNT_OF(questions); q++) {
        for (uint64_t trials = 0; trials <= 5000; trials += 5000) {
            assert_int_equal(ask_by_holding(q, (hr_equity_options){.trials = trials}), HR_OK);
            const hr_equity_result whole = answer(q, found.options);
            check_means(q, &whole);
            const hr_combo *ranges[] = {found.combos[0], found.combos[1], found.combos[2]};
            hr_equity_result again;
            assert_int_equal(hr_equity_of_combos(q->game, ranges, found.counts, q->count,
                                                 &found.options, &again, NULL),
                             HR_OK);
            assert_identical(&again, &whole);
        }
    }
}

/* Boards of three, four and five of a suit split the holdings of two faces into several ties. */
TEST(whole_ranges_on_a_flop_of_one_suit_agree_on_any_threads) {
    static double alone[SEATS][HR_MAX_COMBOS];
    question q = holdem("random|random:0.3,AK,T9s:0.000000001", "8s9sQs");
    assert_int_equal(ask_by_holding(&q, (hr_equity_options){.threads = 1}), HR_OK);
    memcpy(alone, found.equities, sizeof alone);
    assert_int_equal(ask_by_holding(&q, (hr_equity_options){.threads = 3}), HR_OK);
    assert_memory_equal(alone, found.equities, sizeof alone);
    for (size_t i = 0; i < found.counts[0]; i += 37) {
        const hr_card *cards = found.combos[0][i].cards;
        const double equity = alone[0][hr_combo_index(cards[0], cards[1])];
        if (!isnan(equity)) {
            hr_format_cards(cards, 2, q.players[0], sizeof q.players[0]);
            assert_near(equity, exact(q).players[0].equity, 1e-11);
        }
    }
}

TEST(strengths_heed_the_range_and_the_board_as_it_stands) {
    const question q = holdem("random|KK,QQ:0.5", "2c7c9h");
    assert_int_equal(ask_by_holding(&q, (hr_equity_options){0}), HR_OK);
    double strengths[HR_MAX_COMBOS];
    const card_list hands = cards_of("AdAh KsKh 2c3c");
    assert_int_equal(hr_holding_strengths(q.game, q.board.at, 3, NULL, strengths, NULL), HR_OK);
    /* Nine sets and 27 two pairs are ahead, and one hand ties. */
    assert_near(strengths[hr_combo_index(hands.at[0], hands.at[1])], 1 - 36.5 / 1081, 1e-15);
    assert_int_equal(hr_holding_strengths(q.game, q.board.at, 3, found.weights[1], strengths, NULL),
                     HR_OK);
    assert_near(strengths[hr_combo_index(hands.at[2], hands.at[3])], 3.5 / 4, 1e-15);
    assert_true(isnan(strengths[hr_combo_index(hands.at[4], hands.at[5])]));
    found.weights[1][7] = NAN;
    assert_int_equal(hr_holding_strengths(q.game, q.board.at, 3, found.weights[1], strengths, NULL),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(hr_holding_strengths(q.game, q.board.at, 2, NULL, strengths, NULL),
                     HR_ERROR_COUNT);
}

static void check_categories(question q, uint64_t trials, double most_error) {
    if (by_brute_force(&q).deals == 0) {
        return;
    }
    const char *players[SEATS];
    for (size_t seat = 0; seat < SEATS; seat++) {
        players[seat] = q.players[seat];
    }
    const hr_equity_options options = options_for(&q, (hr_equity_options){.trials = trials});
    hr_categories categories;
    hr_equity_result result;
    assert_int_equal(hr_equity_with(hr_fastest_kernel(), q.game, players, q.count, &options,
                                    (hr_extras){.categories = &categories}, &result, NULL),
                     HR_OK);
    most_error = result.method == HR_METHOD_EXACT ? 1e-11 : most_error;
    for (size_t seat = 0; seat < q.count; seat++) {
        for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
            assert_near(categories.of[seat][i], brute_force_categories.of[seat][i], most_error);
        }
    }
}

TEST(categories_agree_with_brute_force) {
    for (uint64_t seed = 1; seed < 24; seed++) {
        check_categories(small_ranges(seed), seed % 4 == 0 ? 40000 : 0, 0.012);
    }
    check_categories(small_hands(HR_GAME_RAZZ, 1), 0, 0);
    check_categories(holdem("AhKh,22:0.3", "2h7hJd"), 0, 0);
    check_categories(question_of(HR_GAME_OMAHA, "AAKK:0.5,JT98r", "2h7hJdQh", ""), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_holding_agrees_with_brute_force),
        cmocka_unit_test(the_mean_of_the_holdings_is_the_ranges_equity),
        cmocka_unit_test(whole_ranges_on_a_flop_of_one_suit_agree_on_any_threads),
        cmocka_unit_test(strengths_heed_the_range_and_the_board_as_it_stands),
        cmocka_unit_test(categories_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
