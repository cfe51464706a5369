/* A user's program from the time of 0.1. It is built against 0.1's headers and against today's,
 * and both builds run on today's shared library. */
#include "../abi.h"

#include <dlfcn.h>

#define OMAHA_HAND 48, 1, 44, 45       /* Ac 2d Kc Kd */
#define OMAHA_BOARD 11, 24, 22, 41, 36 /* 4s 8c 7h Qd Jc */

#define assert_counts_from_zero(...)                                                               \
    do {                                                                                           \
        const int values[] = {__VA_ARGS__};                                                        \
        for (size_t i = 0; i < COUNT_OF(values); i++) {                                            \
            assert_int_equal(values[i], i);                                                        \
        }                                                                                          \
    } while (0)

static void the_library_is_shared_and_keeps_its_soname(void **state) {
    (void)state;
    Dl_info library;
    assert_true(dladdr(hr_version(), &library));
#ifdef __linux__
    assert_string_equal(strrchr(library.dli_fname, '/'), "/libhandrank.so.0");
#endif
    assert_non_null(strchr(hr_version(), '.'));
    assert_true(strlen(hr_kernel_name()) > 0);
    assert_true(hr_table_fingerprint() != 0);
}

static void constants_keep_their_values(void **state) {
    (void)state;
    assert_counts_from_zero(HR_GAME_HIGH, HR_GAME_CONTEST, HR_GAME_HOLDEM, HR_GAME_OMAHA,
                            HR_GAME_OMAHA8, HR_GAME_STUD8, HR_GAME_RAZZ, HR_GAME_DEUCE_TO_SEVEN,
                            HR_GAME_SHORT_DECK, HR_GAME_SHORT_DECK_TRIPS, HR_GAME_BADUGI);
    assert_counts_from_zero(HR_OK, HR_ERROR_ARGUMENT, HR_ERROR_SYNTAX, HR_ERROR_CARD,
                            HR_ERROR_REPEAT, HR_ERROR_COUNT, HR_ERROR_NO_DEAL, HR_ERROR_TOO_LARGE,
                            HR_ERROR_RESOURCES, HR_ERROR_CANCELLED);
    assert_counts_from_zero(HR_CATEGORY_INVALID, HR_CATEGORY_HIGH_CARD, HR_CATEGORY_PAIR,
                            HR_CATEGORY_TWO_PAIR, HR_CATEGORY_THREE_OF_A_KIND, HR_CATEGORY_STRAIGHT,
                            HR_CATEGORY_FLUSH, HR_CATEGORY_FULL_HOUSE, HR_CATEGORY_FOUR_OF_A_KIND,
                            HR_CATEGORY_STRAIGHT_FLUSH, HR_CATEGORY_ONE_CARD, HR_CATEGORY_TWO_CARDS,
                            HR_CATEGORY_THREE_CARDS, HR_CATEGORY_FOUR_CARDS);
    assert_counts_from_zero(HR_METHOD_AUTO, HR_METHOD_EXACT, HR_METHOD_SAMPLED);
    assert_counts_from_zero(HR_TIE, HR_BLACK_WINS, HR_WHITE_WINS);
    assert_int_equal(HR_INVALID, 255);
    assert_int_equal(HR_NO_LOW, 65535);
    assert_int_equal(HR_TEXT_SIZE, 128);
    assert_int_equal(HR_REASON_SIZE, 320);
    assert_int_equal(HR_MAX_SEATS, 64);
    assert_int_equal(HR_MAX_COMBOS, 1326);
    assert_int_equal(HR_STARTING_HANDS, 169);
    assert_int_equal(HR_MAX_EQUITY_PLAYERS, 10);
}

/* Reserved words may get names, and hr_equity_options may grow at its end. */
static void structs_keep_their_layout(void **state) {
    (void)state;
    if (sizeof(size_t) != 8) {
        skip();
    }
    assert_int_equal(sizeof(hr_card), 1);
    assert_int_equal(sizeof(hr_rank), 2);

    assert_int_equal(sizeof(hr_error), 280);
    assert_field(hr_error, status, 0, 4);
    assert_field(hr_error, column, 8, 8);
    assert_field(hr_error, player, 16, 8);
    assert_field(hr_error, message, 24, 256);

    assert_int_equal(sizeof(hr_combo), 16);
    assert_field(hr_combo, cards, 0, 2);
    assert_field(hr_combo, weight, 8, 8);

    assert_field(hr_equity_options, size, 0, 8);
    assert_field(hr_equity_options, board, 8, 8);
    assert_field(hr_equity_options, board_count, 16, 8);
    assert_field(hr_equity_options, dead, 24, 8);
    assert_field(hr_equity_options, dead_count, 32, 8);
    assert_field(hr_equity_options, method, 40, 4);
    assert_field(hr_equity_options, threads, 44, 4);
    assert_field(hr_equity_options, trials, 48, 8);
    assert_field(hr_equity_options, target_error, 56, 8);
    assert_field(hr_equity_options, seed, 64, 8);
    assert_field(hr_equity_options, progress, 72, 8);
    assert_field(hr_equity_options, context, 80, 8);

    assert_int_equal(sizeof(hr_player_equity), 80);
    assert_field(hr_player_equity, equity, 0, 8);
    assert_field(hr_player_equity, standard_error, 8, 8);
    assert_field(hr_player_equity, wins, 16, 8);
    assert_field(hr_player_equity, ties, 24, 8);
    assert_field(hr_player_equity, high_equity, 32, 8);
    assert_field(hr_player_equity, low_equity, 40, 8);
    assert_field(hr_player_equity, high_wins, 48, 8);
    assert_field(hr_player_equity, high_ties, 56, 8);
    assert_field(hr_player_equity, low_wins, 64, 8);
    assert_field(hr_player_equity, low_ties, 72, 8);

    assert_int_equal(sizeof(hr_equity_result), 816);
    assert_field(hr_equity_result, method, 0, 4);
    assert_field(hr_equity_result, deals, 8, 8);
    assert_field(hr_equity_result, players, 16, 800);

    assert_int_equal(sizeof(hr_player), 48);
    assert_field(hr_player, cards, 0, 8);
    assert_field(hr_player, card_count, 8, 8);
    assert_field(hr_player, chips, 16, 8);
    assert_field(hr_player, folded, 24, 1);

    assert_int_equal(sizeof(hr_outcome), 48);
    assert_field(hr_outcome, rank, 0, 2);
    assert_field(hr_outcome, low_rank, 2, 2);
    assert_field(hr_outcome, share, 8, 8);
    assert_field(hr_outcome, payout, 16, 8);
    assert_field(hr_outcome, returned, 24, 8);

    assert_int_equal(sizeof(hr_pot), 48);
    assert_field(hr_pot, chips, 0, 8);
    assert_field(hr_pot, seats, 8, 8);
    assert_field(hr_pot, winners, 16, 8);
    assert_field(hr_pot, low_winners, 24, 8);
}

static void games(void **state) {
    (void)state;
    static const struct {
        const char *name;
        hr_rank ranks;
    } known[] = {{"high", 7462},       {"contest", 7462},
                 {"holdem", 7462},     {"omaha", 7462},
                 {"omaha8", 7462},     {"stud8", 7462},
                 {"razz", 6175},       {"2-7", 7462},
                 {"short-deck", 1404}, {"short-deck-trips", 1404},
                 {"badugi", 1092}};
    hr_game game;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        assert_int_equal(hr_parse_game(known[i].name, &game, NULL), HR_OK);
        assert_int_equal(game, i);
        assert_string_equal(hr_game_name(game), known[i].name);
        assert_int_equal(hr_rank_count(game), known[i].ranks);
        for (hr_rank rank = 1; rank <= known[i].ranks; rank++) {
            assert_in_range(hr_describe(game, rank, NULL, 0), 1, HR_TEXT_SIZE - 1);
        }
    }
    assert_int_equal(hr_parse_game("no-such-game", &game, NULL), HR_ERROR_ARGUMENT);
}

static void cards(void **state) {
    (void)state;
    const hr_card royal[] = {ROYAL_FLUSH}, repeat[] = {REPEAT};
    hr_card read[10];
    size_t count;
    assert_int_equal(hr_parse_cards("As Ks QsJs 10s", 14, read, 10, &count, NULL), HR_OK);
    assert_int_equal(count, 5);
    assert_memory_equal(read, royal, 5);

    char text[5];
    assert_int_equal(hr_format_cards(royal, 5, text, sizeof text), 10);
    assert_string_equal(text, "AsKs");

    assert_int_equal(hr_check_hand(HR_GAME_HOLDEM, royal, 2, royal + 2, 3, NULL), HR_OK);
    assert_int_equal(hr_check_hand(HR_GAME_HIGH, repeat, 5, NULL, 0, NULL), HR_ERROR_REPEAT);

    const hr_card dealt[] = {32, 26, 25, 30, 2, 12, 51, 33, 28, 20};
    assert_int_equal(hr_deal(HR_GAME_HIGH, 1, 2, 5, 2, read, NULL), HR_OK);
    assert_memory_equal(read, dealt, sizeof dealt);
}

static void an_error_fills_its_struct_and_no_more(void **state) {
    (void)state;
    struct {
        hr_error error;
        uint64_t after;
    } guarded = {.after = UINT64_MAX};
    const char *players[] = {"AA", "KK,ZZ"};
    hr_equity_result result;
    assert_int_equal(hr_equity(HR_GAME_HOLDEM, players, 2, NULL, &result, &guarded.error),
                     HR_ERROR_SYNTAX);
    assert_int_equal(guarded.error.status, HR_ERROR_SYNTAX);
    assert_int_equal(guarded.error.player, 2);
    assert_int_equal(guarded.error.column, 4);
    assert_in_range(strlen(guarded.error.message), 1, 255);
    assert_int_equal(guarded.after, UINT64_MAX);
}

static void ranking(void **state) {
    (void)state;
    const hr_card rows[] = {ROYAL_FLUSH, NINES, REPEAT};
    const hr_rank expected[] = {1, 4513, 0};
    hr_rank ranks[3], with_boards[3];
    assert_int_equal(hr_eval(HR_GAME_HIGH, rows + 5, 5), expected[1]);
    assert_int_equal(hr_eval_batch(HR_GAME_HIGH, rows, 5, 3, ranks), 1);
    assert_memory_equal(ranks, expected, sizeof expected);
    assert_int_equal(hr_eval_board_batch(HR_GAME_HOLDEM, rows, 2, 3, 3, with_boards), 1);
    assert_memory_equal(with_boards, expected, sizeof expected);

    const hr_card holdings[] = {51, 47, 51, 43};
    assert_int_equal(hr_eval_holdings(HR_GAME_HOLDEM, holdings, 2, 2, rows + 2, 3, ranks), 1);
    assert_int_equal(ranks[0], 1);
    assert_int_equal(ranks[1], 0);

    const hr_card omaha[] = {OMAHA_HAND, OMAHA_BOARD};
    assert_int_equal(hr_eval_board(HR_GAME_OMAHA8, omaha, 4, omaha + 4, 5), 3603);
    assert_int_equal(hr_eval_low(HR_GAME_OMAHA8, omaha, 4, omaha + 4, 5), 38);
    assert_int_equal(hr_eval_low(HR_GAME_STUD8, rows, 5, NULL, 0), HR_NO_LOW);
    assert_int_equal(hr_eval_low_batch(HR_GAME_OMAHA8, omaha, 4, 5, 1, ranks), 0);
    assert_int_equal(ranks[0], 38);
}

static void comparing(void **state) {
    (void)state;
    const hr_card pairs[] = {ROYAL_FLUSH, NINES, NINES, ROYAL_FLUSH, NINES, NINES, NINES, REPEAT};
    const uint8_t expected[] = {HR_BLACK_WINS, HR_WHITE_WINS, HR_TIE, HR_INVALID};
    uint8_t verdicts[4];
    assert_int_equal(hr_compare(HR_GAME_HIGH, pairs, pairs + 5, 5), HR_BLACK_WINS);
    assert_int_equal(hr_compare_batch(HR_GAME_HIGH, pairs, 5, 4, verdicts), 1);
    assert_memory_equal(verdicts, expected, sizeof expected);
}

static void describing(void **state) {
    (void)state;
    char text[HR_TEXT_SIZE];
    assert_int_equal(hr_rank_category(HR_GAME_HIGH, 3603), HR_CATEGORY_PAIR);
    assert_string_equal(hr_category_name(HR_CATEGORY_FOUR_CARDS), "four cards");
    assert_int_equal(hr_describe(HR_GAME_RAZZ, 38, text, sizeof text), 20);
    assert_string_equal(text, "eight low, 8-7-4-2-A");
    assert_int_equal(hr_explain(HR_GAME_HIGH, 3603, 1600, text, sizeof text), 23);
    assert_string_equal(text, "a straight beats a pair");

    const hr_card hand[] = {OMAHA_HAND}, board[] = {OMAHA_BOARD};
    const hr_card high[] = {44, 45, 41, 36, 24}, low[] = {24, 22, 11, 1, 48};
    hr_card best[5];
    assert_int_equal(hr_best_cards(HR_GAME_OMAHA8, hand, 4, board, 5, best), 5);
    assert_memory_equal(best, high, 5);
    assert_int_equal(hr_best_low_cards(HR_GAME_OMAHA8, hand, 4, board, 5, best), 5);
    assert_memory_equal(best, low, 5);
}

static void showdown(void **state) {
    (void)state;
    const hr_card board[] = {0, 21, 30, 39, 4}, aces[] = {51, 50}, kings[] = {47, 46};
    const hr_player players[] = {{.cards = aces, .card_count = 2, .chips = 50},
                                 {.cards = kings, .card_count = 2, .chips = 80},
                                 {.folded = true, .chips = 20}};
    hr_outcome outcomes[3];
    hr_pot pots[3];
    size_t pot_count;
    assert_int_equal(
        hr_showdown(HR_GAME_HOLDEM, players, 3, board, 5, outcomes, pots, &pot_count, NULL), HR_OK);
    assert_int_equal(outcomes[0].payout, 120);
    assert_near(outcomes[0].share, 1);
    assert_int_equal(outcomes[1].rank, hr_eval_board(HR_GAME_HOLDEM, kings, 2, board, 5));
    assert_int_equal(outcomes[1].low_rank, HR_NO_LOW);
    assert_int_equal(outcomes[1].returned, 30);
    assert_int_equal(outcomes[2].rank, 0);
    assert_int_equal(pot_count, 1);
    assert_int_equal(pots[0].chips, 120);
    assert_int_equal(pots[0].seats, 3);
    assert_int_equal(pots[0].winners, 1);
    assert_int_equal(pots[0].low_winners, 0);

    char text[HR_REASON_SIZE];
    assert_int_equal(hr_explain_pot(HR_GAME_HOLDEM, outcomes, 3, pots, text, sizeof text), 36);
    assert_string_equal(text, "a pair of aces beats a pair of kings");
}

static void ranges(void **state) {
    (void)state;
    hr_combo combos[HR_MAX_COMBOS];
    size_t count;
    assert_int_equal(
        hr_parse_range(HR_GAME_HOLDEM, "AKs:0.5,22", 10, combos, HR_MAX_COMBOS, &count, NULL),
        HR_OK);
    assert_int_equal(count, 10);
    assert_int_equal(combos[0].cards[0], 51);
    assert_int_equal(combos[0].cards[1], 47);
    assert_near(combos[0].weight, 0.5);
    assert_near(combos[9].weight, 1);
    assert_string_equal(hr_starting_hand_name(1), "AKs");
    assert_null(hr_starting_hand_name(HR_STARTING_HANDS));
}

static int cancel(void *context, double done) {
    *(double *)context = done;
    return 1;
}

/* Rubbish follows the options, so that a library that reads past their `size` goes wrong. */
static void equity(void **state) {
    (void)state;
    const hr_card board[] = {11, 24, 22, 41}, dead[] = {0}; /* 4s 8c 7h Qd, and 2c */
    const char *players[] = {"Ac2dKcKd", "As2sQcQh"};
    struct {
        hr_equity_options options;
        unsigned char after[256];
    } guarded;
    memset(guarded.after, 0xFF, sizeof guarded.after);
    hr_equity_options *options = &guarded.options;
    *options = (hr_equity_options){.size = sizeof *options,
                                   .board = board,
                                   .board_count = 4,
                                   .dead = dead,
                                   .dead_count = 1,
                                   .threads = 1};
    hr_equity_result result;
    assert_int_equal(hr_equity(HR_GAME_OMAHA8, players, 2, options, &result, NULL), HR_OK);
    assert_int_equal(result.method, HR_METHOD_EXACT);
    assert_int_equal(result.deals, 39);
    const hr_player_equity *second = &result.players[1];
    assert_near(second->equity, 37.0 / 78 + 0.25);
    assert_near(second->high_equity, 37.0 / 78);
    assert_near(second->low_equity, 0.25);
    assert_int_equal(second->ties, 39);
    assert_int_equal(second->high_wins, 37);
    assert_int_equal(second->low_ties, 39);

    options->trials = 1000;
    assert_int_equal(hr_equity(HR_GAME_OMAHA8, players, 2, options, &result, NULL), HR_OK);
    assert_int_equal(result.method, HR_METHOD_SAMPLED);
    assert_int_equal(result.deals, 1000);
    assert_true(second->standard_error > 0);

    double done = -1;
    options->progress = cancel;
    options->context = &done;
    assert_int_equal(hr_equity(HR_GAME_OMAHA8, players, 2, options, &result, NULL),
                     HR_ERROR_CANCELLED);
    assert_true(done >= 0);
}

static void equity_matrix(void **state) {
    (void)state;
    static double equities[HR_STARTING_HANDS * HR_STARTING_HANDS];
    const hr_card board[] = {51, 21, 30, 39, 0}; /* As 7d 9h Js 2c */
    const hr_equity_options options = {.size = sizeof options, .board = board, .board_count = 5};
    assert_int_equal(hr_equity_matrix(HR_GAME_HOLDEM, &options, equities, NULL), HR_OK);
    assert_true(isnan(equities[0])); /* AA against AA */
    assert_near(equities[1], 1);     /* AA against AKs */
    assert_near(equities[HR_STARTING_HANDS], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_is_shared_and_keeps_its_soname),
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(structs_keep_their_layout),
        cmocka_unit_test(games),
        cmocka_unit_test(cards),
        cmocka_unit_test(an_error_fills_its_struct_and_no_more),
        cmocka_unit_test(ranking),
        cmocka_unit_test(comparing),
        cmocka_unit_test(describing),
        cmocka_unit_test(showdown),
        cmocka_unit_test(ranges),
        cmocka_unit_test(equity),
        cmocka_unit_test(equity_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
