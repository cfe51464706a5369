/* Exact equity against brute force, and against known answers. */
#include "brute_force.h"

#include "lib/equity/range.h"

TEST(seeded_ranges_agree_with_brute_force) {
    enum { CASES = 240 };
    unsigned with_a_deal = 0;
    for (uint64_t seed = 0; seed < CASES; seed++) {
        with_a_deal += agrees_with_brute_force(small_ranges(seed));
    }
    assert_in_range(with_a_deal, CASES / 2, CASES - 10);
}

/* Suits share their work where they are out in the same faces, which chance seldom arranges. */
TEST(interchangeable_suits_agree_with_brute_force) {
    assert_true(agrees_with_brute_force(holdem("AKs,QQ:0.3|AhQh,AdJd:0.5,KQs", "2h2d7h7d")));
    assert_true(agrees_with_brute_force(holdem("AKs|KsQs,KcQc:0.2|JsTs,JhTh", "9s9c9h")));
    assert_true(agrees_with_brute_force(question_of(HR_GAME_SHORT_DECK, "AhKh,AsKs:0.4|KdQd,QhJs",
                                                    "", "6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9s")));
}

TEST(ten_players_agree_with_brute_force) {
    assert_true(agrees_with_brute_force(
        holdem("AsKs|AhKh|AdKd,2c2d:0.5|AcKc|QsJs|QhJh|QdJd|QcJc,2c3c|9s8s|9h8h", "TsTh7d")));
    question all_tie = holdem("2c2d|2h2s|3c3d|3h3s|4c4d|4h4s|5c5d|5h5s|6c6d|77", "AsKsQsJsTs");
    assert_true(agrees_with_brute_force(all_tie));
    assert_near(exact(all_tie).players[9].equity, 0.1, 1e-15);
}

TEST(seeded_hands_agree_with_brute_force) {
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        for (uint64_t seed = 0; seed < rounds(12) && !hr_rules_of(game)->takes_ranges; seed++) {
            assert_true(agrees_with_brute_force(small_hands(game, seed)));
        }
    }
}

TEST(hands_agree_with_brute_force_across_pieces) {
    const question q = question_of(HR_GAME_CONTEST, "AsKsQsxx|9h9d9c2cx", "", "");
    assert_true(agrees_with_brute_force(q));
    assert_int_equal(exact(q).deals, 990 * 43);
}

TEST(a_tie_is_worth_its_share) {
    const hr_equity_result aces = exact(holdem("AdAh|AcAs", "2c7c9h"));
    assert_int_equal(aces.deals, 990);
    assert_int_equal(aces.players[0].wins, 0);
    assert_int_equal(aces.players[1].wins, 45);
    assert_int_equal(aces.players[0].ties, 945);
    assert_near(aces.players[0].equity, 0.477273, 5e-7);
    assert_near(aces.players[1].equity, 0.522727, 5e-7);

    const hr_equity_result three = exact(holdem("AcKd|AdKc|4s3s", "2c7d9hJs"));
    assert_near(three.players[0].equity, 3.0 / 7, 1e-15);
    assert_near(three.players[1].equity, 3.0 / 7, 1e-15);
    assert_near(three.players[2].equity, 1.0 / 7, 1e-15);
}

TEST(dead_cards_leave_nothing_stale) {
    const hr_equity_result live = exact(holdem("AhAd|KhKd", "2c7s9d"));
    assert_int_equal(live.players[0].wins, 907);
    assert_int_equal(live.deals, 990);
    const hr_equity_result dead = exact(question_of(HR_GAME_HOLDEM, "AhAd|KhKd", "2c7s9d", "KsKc"));
    assert_int_equal(dead.players[0].wins, 903);
    assert_int_equal(dead.deals, 903);
    assert_true(dead.players[0].equity == 1 && dead.players[1].equity == 0);
}

TEST(omaha_plays_two_and_three) {
    const hr_equity_result r =
        exact(question_of(HR_GAME_OMAHA, "5dQsQc7d|KdKhAdKs", "2d5cQhJs", ""));
    assert_int_equal(r.deals, 40);
    assert_int_equal(r.players[0].wins, 35);
    assert_int_equal(r.players[1].wins, 5);
}

TEST(preflop_matches_ompeval) {
    assert_near(exact(holdem("AhAd|KsKc", "")).players[0].equity, 0.812555, 5e-7);
    assert_near(exact(holdem("AK|QQ+", "")).players[0].equity, 0.317900, 5e-7);
    assert_int_equal(exact(holdem("AK|QQ+", "")).deals, 328762368);
    assert_near(exact(holdem("AK|QQ+|JTs", "")).players[0].equity, 0.275923, 5e-7);
}

/* The whole is cut into parts for threads; with the first hand fixed, it is cut differently. */
TEST(a_large_matchup_is_the_sum_of_its_hands) {
    const hr_equity_result whole = exact(holdem("AsKs,AhKd,AcKh|QJ|JT", ""));
    const char *const parts[] = {"AsKs|QJ|JT", "AhKd|QJ|JT", "AcKh|QJ|JT"};
    uint64_t wins = 0;
    for (size_t i = 0; i < HR_COUNT_OF(parts); i++) {
        wins += exact(holdem(parts[i], "")).players[1].wins;
    }
    assert_int_equal(whole.players[1].wins, wins);
    assert_int_equal(whole.deals, UINT64_C(3) * 16 * 12 * 1370754);
}

TEST(kernel_and_threads_change_no_bit) {
    const question questions[] = {
        holdem("TT+:0.3,AQs+:0.7|99-77:0.1,KQ,AhJh:0.9", ""),
        question_of(HR_GAME_OMAHA8, "As2s3dKd|AhQh4cx", "5s8dKc",
                    "2c2d2h3c3h3s4d4h4s5c5d5h6c6d6h6s7c7d"),
    };
    for (const question *q = questions; q < questions + HR_COUNT_OF(questions); q++) {
        const hr_equity_result wanted = answer(q, (hr_equity_options){.threads = 1});
        for (unsigned i = 0; kernel_or_reference_at(i) != NULL; i++) {
            hr_equity_result found;
            const hr_equity_options options = {.threads = 2 + 3 * i};
            assert_int_equal(ask_with(kernel_or_reference_at(i), q, options, &found, NULL), HR_OK);
            assert_identical(&found, &wanted);
        }
    }
}

static size_t rank_backwards(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                             hr_rank *ranks) {
    const size_t invalid = hr_scalar_ranker.rows(scoring, cards, hands, ranks);
    for (size_t i = 0; i < hands; i++) {
        ranks[i] = (hr_rank)(8000 - ranks[i]);
    }
    return invalid;
}

TEST(a_foreign_kernel_really_supplies_the_ranks) {
    const hr_ranker ranker = {.rows = rank_backwards};
    const hr_kernel backwards = {"backwards", &ranker, NULL};
    const question q = holdem("AhAd|KsKc", "");
    hr_equity_result found;
    assert_int_equal(ask_with(&backwards, &q, exactly, &found, NULL), HR_OK);
    assert_int_equal(found.players[0].wins, exact(q).players[1].wins);
}

TEST(the_matrix_agrees_with_single_questions) {
    const card_list board = cards_of("AsAh7s");
    const card_list dead = cards_of("Ad");
    const hr_equity_options options = {sizeof options, board.at,   board.count,
                                       dead.at,        dead.count, .threads = 3};
    static double matrix[HR_STARTING_HANDS * HR_STARTING_HANDS];
    assert_int_equal(hr_equity_matrix(HR_GAME_HOLDEM, &options, matrix, NULL), HR_OK);
    unsigned empty = 0;
    for (size_t cell = 0; cell < HR_COUNT_OF(matrix); cell += 61) {
        question q = same_range(2, hr_starting_hand_name(cell / HR_STARTING_HANDS));
        memcpy(q.players[1], hr_starting_hand_name(cell % HR_STARTING_HANDS), 4);
        q.board = board;
        q.dead = dead;
        if (isnan(matrix[cell])) {
            assert_int_equal(error_of(q, exactly).status, HR_ERROR_NO_DEAL);
            empty++;
        } else {
            assert_near(matrix[cell], exact(q).players[0].equity, 1e-14);
        }
    }
    assert_in_range(empty, 1, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_ranges_agree_with_brute_force),
        cmocka_unit_test(interchangeable_suits_agree_with_brute_force),
        cmocka_unit_test(ten_players_agree_with_brute_force),
        cmocka_unit_test(seeded_hands_agree_with_brute_force),
        cmocka_unit_test(hands_agree_with_brute_force_across_pieces),
        cmocka_unit_test(a_tie_is_worth_its_share),
        cmocka_unit_test(dead_cards_leave_nothing_stale),
        cmocka_unit_test(omaha_plays_two_and_three),
        cmocka_unit_test(preflop_matches_ompeval),
        cmocka_unit_test(a_large_matchup_is_the_sum_of_its_hands),
        cmocka_unit_test(kernel_and_threads_change_no_bit),
        cmocka_unit_test(a_foreign_kernel_really_supplies_the_ranks),
        cmocka_unit_test(the_matrix_agrees_with_single_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
