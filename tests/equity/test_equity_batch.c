/* Equity and strength for each row, against single questions and the reference. */
#include "brute_force.h"

#include "lib/equity/rows/solver.h"

enum { ROWS = 150 };

typedef struct {
    hr_game game;
    size_t players, hand, board;
} layout;

static size_t width_of(layout of) {
    return of.players * of.hand + of.board;
}

static void deal_rows(layout of, size_t rows, hr_card *cards) {
    hr_random random = hr_random_stream(of.game, width_of(of));
    for (size_t i = 0; i < rows; i++) {
        const card_list deck = shuffled_deck(of.game, &random);
        for (size_t place = 0; place < width_of(of); place++) {
            cards[i * width_of(of) + place] = deck.at[(place + i) % width_of(of)];
        }
    }
}

static question question_of_row(layout of, const hr_card *cards) {
    question q = question_of(of.game, "random|random", "", "");
    q.count = of.players > 1 ? of.players : 2;
    for (size_t seat = 0; seat < of.players; seat++) {
        hr_format_cards(cards + seat * of.hand, of.hand, q.players[seat], sizeof q.players[0]);
    }
    q.board.count = of.board;
    memcpy(q.board.at, cards + of.players * of.hand, of.board);
    return q;
}

static hr_status solve_rows(layout of, const hr_card *cards, size_t rows, hr_equity_options options,
                            double *equities) {
    options.size = sizeof options;
    return hr_equity_batch(of.game, cards, of.players, of.hand, of.board, rows, &options, equities,
                           NULL);
}

static void check_rows(layout of, size_t rows, bool by_reference) {
    hr_card cards[ROWS * HR_DECK] = {0};
    double equities[ROWS * SEATS];
    deal_rows(of, rows, cards);
    assert_int_equal(solve_rows(of, cards, rows, (hr_equity_options){0}, equities), HR_OK);
    for (size_t i = 0; i < rows; i++) {
        const question q = question_of_row(of, cards + i * width_of(of));
        const hr_equity_result wanted = by_reference ? by_brute_force(&q) : exact(q);
        for (size_t seat = 0; seat < of.players; seat++) {
            assert_near(equities[i * of.players + seat], wanted.players[seat].equity,
                        by_reference ? 1e-12 : 0);
        }
    }
}

TEST(rows_agree_with_single_questions) {
    const hr_game games[] = {HR_GAME_HOLDEM, HR_GAME_SHORT_DECK, HR_GAME_SHORT_DECK_TRIPS};
    const size_t players[] = {2, 10, 3, 1};
    for (size_t i = 0; i < rounds(HR_COUNT_OF(games) * HR_COUNT_OF(players)); i++) {
        for (size_t board = 0; board <= HR_MAX_BOARD; board++) {
            const layout of = {games[i % 3], players[i % 4], 2, board};
            check_rows(of, board >= 3 ? ROWS : of.players == 2 ? 40 : 2, false);
        }
    }
    check_rows((layout){HR_GAME_HOLDEM, 1, 2, 0}, rounds(24), false);
}

TEST(rows_agree_with_brute_force) {
    check_rows((layout){HR_GAME_HOLDEM, 2, 2, 3}, 4, true);
    check_rows((layout){HR_GAME_HOLDEM, 3, 2, 4}, 20, true);
    check_rows((layout){HR_GAME_SHORT_DECK, 1, 2, 5}, 8, true);
    check_rows((layout){HR_GAME_OMAHA8, 3, 5, 4}, 8, true);
    check_rows((layout){HR_GAME_RAZZ, 4, 7, 0}, 20, true);
}

TEST(strength_counts_every_other_holding) {
    hr_solver *solver = hr_new_solver(hr_fastest_kernel(), HR_GAME_HOLDEM, 1, 0, NULL, NULL);
    for (unsigned board = HR_MIN_BOARD; board <= HR_MAX_BOARD; board++) {
        hr_card cards[ROWS * HR_DECK];
        deal_rows((layout){HR_GAME_HOLDEM, 1, 2, board}, ROWS, cards);
        for (size_t i = 0; i < ROWS; i++) {
            const hr_card *own = cards + i * (2 + board);
            const hr_rank rank = hr_eval(HR_GAME_HOLDEM, own, 2 + board);
            double sum = 0;
            for (uint64_t other = 3; other < hr_card_bit(HR_DECK); other = hr_next_subset(other)) {
                const hr_card hand[] = {hr_top_card(other), hr_bottom_card(other)};
                const hr_rank theirs = hr_eval_board(HR_GAME_HOLDEM, hand, 2, own + 2, board);
                if (theirs != 0 && (other >> own[0] & 1) == 0 && (other >> own[1] & 1) == 0) {
                    sum += (rank < theirs) + 0.5 * (rank == theirs);
                }
            }
            assert_near(hr_solve_strength(solver, own, board), sum / hr_choose(50 - board, 2), 0);
        }
    }
    hr_free_solver(solver);
}

/* From one stream, rows that differ only in two low cards would all err the same way. */
TEST(sampled_rows_are_independent_of_each_other) {
    enum { LOW_CARDS = 16, SIMILAR = LOW_CARDS * (LOW_CARDS - 1) / 2, WIDTH = 8 };
    const layout of = {HR_GAME_OMAHA, 2, 4, 0};
    hr_card cards[SIMILAR][WIDTH];
    uint64_t low_pair = 3;
    for (size_t i = 0; i < SIMILAR; i++, low_pair = hr_next_subset(low_pair)) {
        memcpy(cards[i], cards_of("2c2dAsAh KdQdJcTh").at, WIDTH);
        cards[i][0] = hr_top_card(low_pair);
        cards[i][1] = hr_bottom_card(low_pair);
    }
    double means[4] = {0};
    for (size_t seed = 0; seed < HR_COUNT_OF(means); seed++) {
        double found[SIMILAR][2];
        const hr_equity_options options = {.trials = 100, .seed = seed};
        assert_int_equal(solve_rows(of, (hr_card *)cards, SIMILAR, options, (double *)found),
                         HR_OK);
        for (size_t i = 0; i < SIMILAR; i++) {
            means[seed] += found[i][0] / SIMILAR;
        }
        assert_near(means[seed], means[0], 4 * 0.05 * sqrt(2.0 / SIMILAR));
    }
}

TEST(sampled_rows_are_unbiased_and_independent_of_their_place) {
    const layout of = {HR_GAME_OMAHA, 2, 4, 3};
    hr_card cards[ROWS * HR_DECK];
    double wanted[2 * ROWS];
    double found[2 * ROWS];
    deal_rows(of, ROWS, cards);
    assert_int_equal(solve_rows(of, cards, ROWS, (hr_equity_options){0}, wanted), HR_OK);
    hr_equity_options options = {.trials = 100, .seed = 3, .threads = 3};
    assert_int_equal(solve_rows(of, cards, ROWS, options, found), HR_OK);
    assert_memory_not_equal(found, wanted, sizeof found);
    double bias = 0;
    for (size_t i = 0; i < ROWS; i++) {
        double alone[2];
        assert_int_equal(solve_rows(of, cards + i * width_of(of), 1, options, alone), HR_OK);
        assert_memory_equal(alone, found + 2 * i, sizeof alone);
        bias += (found[2 * i] - wanted[2 * i]) / ROWS;
    }
    assert_near(bias, 0, 4 * 0.05 / sqrt(ROWS));
}

static int cancel(void *context, double done) {
    (void)context;
    return done >= 0;
}

TEST(bad_rows_are_nan_and_bad_calls_fail) {
    const layout of = {HR_GAME_HOLDEM, 2, 2, 3};
    hr_card cards[] = {0, 0, 2, 3, 4, 5, 6,  0, 1, 2, 3, 4, 5, 52,
                       0, 1, 2, 3, 4, 5, 51, 0, 1, 2, 3, 4, 5, 6};
    double found[8];
    const hr_equity_options ace_is_dead = {.dead = &(hr_card){51}, .dead_count = 1};
    assert_int_equal(solve_rows(of, cards, 4, ace_is_dead, found), HR_OK);
    assert_true(isnan(found[0]) && isnan(found[3]) && isnan(found[4]));
    question q = question_of_row(of, cards + 21);
    q.dead = cards_of("As");
    assert_near(found[6], exact(q).players[0].equity, 0);
    const hr_equity_options none = {0};
    assert_int_equal(solve_rows((layout){HR_GAME_HOLDEM, 11, 2, 0}, cards, 1, none, found),
                     HR_ERROR_COUNT);
    assert_int_equal(solve_rows((layout){HR_GAME_HOLDEM, 2, 3, 0}, cards, 1, none, found),
                     HR_ERROR_COUNT);
    assert_int_equal(solve_rows((layout){HR_GAME_HOLDEM, 2, 2, 6}, cards, 1, none, found),
                     HR_ERROR_COUNT);
    assert_int_equal(solve_rows(of, NULL, 1, none, found), HR_ERROR_ARGUMENT);
    assert_int_equal(solve_rows(of, cards, 4, (hr_equity_options){.progress = cancel}, found),
                     HR_ERROR_CANCELLED);
}

/* A solver for one deal has so few slots that these rows compete for the same ones. */
TEST(a_remembered_row_is_not_used_for_another_number_of_opponents) {
    const card_list row = cards_of("AhKh 2h7hJd");
    const hr_equity_options options = {.size = sizeof options, .trials = 4000};
    hr_solver *solver = hr_new_solver(hr_fastest_kernel(), HR_GAME_HOLDEM, 1, 1, &options, NULL);
    assert_non_null(solver);
    double against_two = 0;
    double against_six = 0;
    assert_int_equal(hr_solve_row(solver, row.at, 1, 2, 3, 2, &against_two), HR_OK);
    assert_int_equal(hr_solve_row(solver, row.at, 1, 2, 3, 6, &against_six), HR_OK);
    assert_true(against_two > against_six + 0.1);
    hr_free_solver(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_agree_with_single_questions),
        cmocka_unit_test(rows_agree_with_brute_force),
        cmocka_unit_test(strength_counts_every_other_holding),
        cmocka_unit_test(sampled_rows_are_independent_of_each_other),
        cmocka_unit_test(sampled_rows_are_unbiased_and_independent_of_their_place),
        cmocka_unit_test(a_remembered_row_is_not_used_for_another_number_of_opponents),
        cmocka_unit_test(bad_rows_are_nan_and_bad_calls_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
