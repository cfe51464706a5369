/* The equity that comes from sweeps: two ranges, Omaha's holdings, and rows that share a board. */
#include "../equity/brute_force.h"

#include "lib/equity/rows/solver.h"

#include <stdlib.h>

/* A kernel that the library does not know is given no sweeps, and so takes another method. */
static const hr_kernel foreign_kernel = {"foreign", &hr_scalar_ranker, NULL};

static const char *const *players_of(const question *q) {
    static const char *players[SEATS];
    for (size_t seat = 0; seat < SEATS; seat++) {
        players[seat] = q->players[seat];
    }
    return players;
}

static hr_equity_result with_categories(const hr_kernel *kernel, const question *q,
                                        unsigned threads, hr_categories *categories) {
    const hr_equity_options options =
        options_for(q, (hr_equity_options){.method = HR_METHOD_EXACT, .threads = threads});
    hr_equity_result result;
    assert_int_equal(hr_equity_with(kernel, q->game, players_of(q), q->count, &options,
                                    (hr_extras){.categories = categories}, &result, NULL),
                     HR_OK);
    return result;
}

static void check_against_other_method(const question *q, bool wants_categories) {
    hr_categories found = {0};
    hr_categories wanted = {0};
    const hr_equity_result swept =
        with_categories(hr_fastest_kernel(), q, 1, wants_categories ? &found : NULL);
    const hr_equity_result dealt =
        with_categories(&foreign_kernel, q, 2, wants_categories ? &wanted : NULL);
    assert_int_equal(swept.deals, dealt.deals);
    for (size_t seat = 0; seat < 2; seat++) {
        assert_near(swept.players[seat].equity, dealt.players[seat].equity, 1e-13);
        assert_int_equal(swept.players[seat].wins, dealt.players[seat].wins);
        assert_int_equal(swept.players[seat].ties, dealt.players[seat].ties);
        for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
            assert_near(found.of[seat][i], wanted.of[seat][i], 1e-13);
        }
    }
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        const hr_equity_result again =
            with_categories(hr_kernel_at(k), q, 3, wants_categories ? &wanted : NULL);
        assert_identical(&again, &swept);
        assert_memory_equal(&wanted, &found, sizeof found);
    }
}

TEST(two_wide_ranges_agree_with_the_other_exact_method) {
    static const char *const ranges[] = {"random|random", "random:0.3,TT+,AK|22+,A2s+:0.01,Kx,Qx",
                                         "Ax,Kx,Qx,Jx|random:0.7,99:0.001"};
    for (uint64_t seed = 0; seed < rounds(18); seed++) {
        hr_random random = hr_random_stream(26, seed);
        question q = holdem(ranges[seed % 3], "");
        q.game = seed % 4 == 3 ? HR_GAME_SHORT_DECK : HR_GAME_HOLDEM;
        q.board = shuffled_deck(q.game, &random);
        q.board.count = seed % 9 < 3 ? 3 : 4 + seed % 2;
        q.dead = (card_list){{q.board.at[5], q.board.at[6]}, seed % 5 % 3};
        if (q.game == HR_GAME_SHORT_DECK) {
            strcpy(q.players[1], "random:0.5,TT+");
        }
        check_against_other_method(&q, false);
    }
}

/* A deck of few live cards, so that every deal can be counted. */
static question small_omaha(uint64_t seed, hr_game game, size_t players, size_t board,
                            size_t live) {
    static const char *const ranges[] = {"xxxx:1", "xxxx:0.25,xxxxds",
                                         "xxxxss:0.5,xxxxds:0.001,xxxxr"};
    hr_random random = hr_random_stream(27, seed);
    const card_list deck = shuffled_deck(game, &random);
    question q = question_on(game, &deck, board, live);
    for (q.count = 0; q.count < players; q.count++) {
        hr_text text = hr_text_in(q.players[q.count], sizeof q.players[0]);
        hr_text_add(&text, ranges[hr_random_below(&random, HR_COUNT_OF(ranges))]);
    }
    return q;
}

TEST(omaha_ranges_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < rounds(18); seed++) {
        question q = small_omaha(seed, HR_GAME_OMAHA, 2, 3 + seed % 3, 14 - (seed % 3 < 2));
        assert_true(agrees_with_brute_force(q));
        /* A hand with unknown cards, and one that was dead. */
        hr_format_cards(&q.dead.at[--q.dead.count], 1, q.players[seed % 2], sizeof q.players[0]);
        memcpy(q.players[seed % 2] + 2, "xxx", 4);
        check_against_other_method(&q, true);
    }
}

TEST(omaha_ranges_are_exact_on_the_river_and_the_turn) {
    question q = question_of(HR_GAME_OMAHA, "AAxx|KKxx", "2c7d9hJs3c", "");
    hr_equity_result result = answer(&q, (hr_equity_options){0});
    assert_true(result.method == HR_METHOD_EXACT && result.deals == 23482889);
    assert_near(result.players[0].equity, 0.86612, 5e-6);
    q = question_of(HR_GAME_OMAHA, "AsAdxx|KKxx", "2c7d9hJs", "");
    assert_int_equal(answer(&q, (hr_equity_options){0}).method, HR_METHOD_EXACT);
    q = question_of(HR_GAME_OMAHA, "random|random", "2c7d9hJs3c", "");
    result = answer(&q, (hr_equity_options){0});
    assert_true(result.deals == UINT64_C(178365) * 123410 && result.players[0].equity == 0.5);
}

static hr_holding_answers by_holding(const question *q, hr_equity_options options) {
    hr_holding_answers answers;
    options = options_for(q, options);
    assert_int_equal(hr_answer_by_holding(hr_fastest_kernel(), q->game, players_of(q), q->count,
                                          &options, &answers, NULL),
                     HR_OK);
    return answers;
}

static void check_holdings(const question *q, uint64_t seed) {
    const hr_holding_answers all =
        by_holding(q, (hr_equity_options){.method = HR_METHOD_EXACT, .threads = 1});
    const hr_holding_answers again =
        by_holding(q, (hr_equity_options){.method = HR_METHOD_EXACT, .threads = 3});
    const hr_holding_answers sampled = by_holding(q, (hr_equity_options){.trials = 3000});
    const hr_equity_result wholes[] = {exact(*q), answer(q, (hr_equity_options){.trials = 3000})};
    double means[2][SEATS] = {0};
    for (size_t i = 0; i < all.count; i++) {
        assert_true(all.at[i].equity == again.at[i].equity &&
                    all.at[i].frequency == again.at[i].frequency);
        means[0][all.at[i].seat] += all.at[i].equity * all.at[i].frequency;
    }
    for (const hr_holding_answer *each = sampled.at; each < sampled.at + sampled.count; each++) {
        means[1][each->seat] += each->frequency > 0 ? each->equity * each->frequency : 0;
    }
    for (size_t seat = 0; seat < q->count; seat++) {
        assert_near(means[0][seat], wholes[0].players[seat].equity, 1e-11);
        assert_near(means[1][seat], wholes[1].players[seat].equity, 1e-11);
    }
    for (size_t i = seed % 7; i < all.count; i += all.count / 3 + 1) {
        question alone = *q;
        hr_card cards[4];
        hr_format_cards(cards, hr_list_cards(all.at[i].held.cards, cards),
                        alone.players[all.at[i].seat], sizeof alone.players[0]);
        memcpy(strchr(alone.players[all.at[i].seat], '\0'), ":1", 3);
        assert_near(all.at[i].equity, by_brute_force(&alone).players[all.at[i].seat].equity, 1e-11);
    }
    free(all.at);
    free(again.at);
    free(sampled.at);
}

TEST(each_omaha_holding_agrees_with_brute_force) {
    for (uint64_t seed = 0; seed < rounds(12); seed++) {
        const question q =
            small_omaha(seed, seed % 2 ? HR_GAME_OMAHA8 : HR_GAME_OMAHA, 2, 4 + seed / 2 % 2, 14);
        check_holdings(&q, seed);
    }
    const question three =
        question_of(HR_GAME_OMAHA, "AAKKds:1|QQJJds:0.5,AKQJds|Td9d8c7c:1", "2c7d9hJs", "");
    check_holdings(&three, 0);
}

/* Few boards, in any suits and order, so that most rows find their board's table. */
static void deal_on_few_boards(hr_game game, size_t board, size_t rows, hr_card *cards) {
    for (size_t row = 0; row < rows; row++, cards += 2 + board) {
        hr_random random = hr_random_stream(28, row);
        hr_random of_board = hr_random_stream(29, row % 2);
        const card_list deck = shuffled_deck(game, &of_board);
        const uint32_t first = hr_random_below(&random, (uint32_t)(deck.count - board));
        const uint32_t other = hr_random_below(&random, (uint32_t)(deck.count - board - 1));
        const uint32_t second = other + (other >= first);
        const unsigned turn = hr_random_below(&random, HR_SUITS);
        for (size_t i = 0; i < 2 + board; i++) {
            const hr_card card = deck.at[i == 0   ? board + first
                                         : i == 1 ? board + second
                                                  : (i + row / 2) % board];
            cards[i] = hr_make_card(hr_face(card), (hr_suit(card) + turn) % HR_SUITS);
        }
    }
}

TEST(rows_that_share_a_board_get_the_bits_that_they_get_alone) {
    enum { ROWS = 600 };
    static hr_card cards[ROWS * 7];
    static double shared[ROWS];
    for (size_t i = 0; i < 6; i++) {
        const hr_game game = i < 3 ? HR_GAME_HOLDEM : HR_GAME_SHORT_DECK_TRIPS;
        const size_t board = 3 + i % 3;
        const hr_equity_options options = {.size = sizeof options, .threads = 3};
        deal_on_few_boards(game, board, ROWS, cards);
        assert_int_equal(hr_equity_batch(game, cards, 1, 2, board, ROWS, &options, shared, NULL),
                         HR_OK);
        hr_solver *with_cache = hr_new_solver(hr_fastest_kernel(), game, 1, SIZE_MAX, NULL, NULL);
        hr_solver *without = hr_new_solver(hr_fastest_kernel(), game, 1, 0, NULL, NULL);
        for (size_t row = 0; row < ROWS; row++) {
            const hr_card *own = cards + row * (2 + board);
            double alone = 0;
            assert_true(hr_solve_strength(with_cache, own, board) ==
                        hr_solve_strength(without, own, board));
            assert_int_equal(hr_solve_deal(with_cache, own, 1, 2, board, &alone, NULL), HR_OK);
            assert_true(alone == shared[row]);
            if (row % 97 == 0) {
                question q = question_of(game, "AA|random", "", "");
                hr_format_cards(own, 2, q.players[0], sizeof q.players[0]);
                memcpy(q.board.at, own + 2, q.board.count = board);
                assert_true(with_categories(&foreign_kernel, &q, 1, NULL).players[0].equity ==
                            shared[row]);
            }
        }
        hr_free_solver(with_cache);
        hr_free_solver(without);
    }
}

/* There are more rivers than places for tables, so each takes the place of an earlier one. */
TEST(boards_that_share_a_place_in_the_cache_stay_apart) {
    enum { APART = 4096, BOARDS = 3, HOLDINGS = 300 };
    hr_card *boards = malloc(APART * BOARDS * 5);
    hr_canonical_boards(5, boards, NULL, APART * BOARDS);
    hr_solver *with_cache =
        hr_new_solver(hr_fastest_kernel(), HR_GAME_HOLDEM, 1, SIZE_MAX, NULL, NULL);
    hr_solver *without = hr_new_solver(hr_fastest_kernel(), HR_GAME_HOLDEM, 1, 0, NULL, NULL);
    for (size_t row = 0; row < 3 * BOARDS * HOLDINGS; row++) {
        hr_card cards[7];
        hr_deal(HR_GAME_HOLDEM, 30, row, 2, 1, cards, NULL);
        memcpy(cards + 2,
               boards + 5 * (APART * ((row / HOLDINGS + (row % 10 == 0)) % BOARDS) + 2000), 5);
        const double both[] = {hr_solve_strength(with_cache, cards, 5),
                               hr_solve_strength(without, cards, 5)};
        assert_memory_equal(&both[0], &both[1], sizeof both[0]);
    }
    hr_free_solver(with_cache);
    hr_free_solver(without);
    free(boards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_wide_ranges_agree_with_the_other_exact_method),
        cmocka_unit_test(omaha_ranges_agree_with_brute_force),
        cmocka_unit_test(omaha_ranges_are_exact_on_the_river_and_the_turn),
        cmocka_unit_test(each_omaha_holding_agrees_with_brute_force),
        cmocka_unit_test(rows_that_share_a_board_get_the_bits_that_they_get_alone),
        cmocka_unit_test(boards_that_share_a_place_in_the_cache_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
