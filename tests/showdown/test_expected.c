/* Expected payouts, against the mean of the showdowns on every way to finish the board. */
#include "support.h"

#include "lib/core/combinations.h"
#include "lib/core/random.h"

#include <handrank/handrank.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

enum { MOST_SEATS = 12, FULL_BOARD = 5, UNIT = 10080 /* splits evenly among up to nine hands */ };

typedef struct {
    hr_game game;
    size_t count, board_count;
    hr_card cards[52]; /* two boards, and then the hands */
    hr_player players[MOST_SEATS];
    hr_pot_options options;
} table;

static void deal_table(table *t, hr_game game, size_t count, size_t hand, size_t board,
                       uint64_t seed) {
    *t = (table){.game = game, .count = count, .board_count = board};
    t->options.size = sizeof t->options;
    assert_int_equal(hr_deal(game, 7, seed, 2 * board + count * hand, 1, t->cards, NULL), HR_OK);
    for (size_t i = 0; i < count; i++) {
        t->players[i] = (hr_player){
            .cards = t->cards + 2 * board + i * hand, .card_count = hand, .chips = UNIT};
    }
}

/* The first two seats show their hands, and at most one mucks. */
static void place_bets(table *t, uint64_t seed) {
    hr_random random = hr_random_stream(8, seed);
    for (size_t i = 0; i < t->count; i++) {
        t->players[i].chips = (uint64_t)UNIT * (1 + hr_random_below(&random, 4));
        t->players[i].folded = i > 2 && hr_random_below(&random, 3) == 0;
    }
    t->options.mucked = t->count > 2 && hr_random_below(&random, 3) == 0 ? 4 : 0;
    t->options.antes = (uint64_t)UNIT * hr_random_below(&random, 2);
    t->options.rake = hr_random_below(&random, 2) == 0 ? hr_random_below(&random, UNIT) : 0;
    t->options.boards = t->board_count > 0 ? 1 + hr_random_below(&random, 2) : 1;
}

static hr_status expect(const table *t, hr_payout_cache *cache, double *expected) {
    return hr_expected_payouts(t->game, t->players, t->count, t->cards, t->board_count, &t->options,
                               cache, expected, NULL);
}

static size_t list_stub(const table *t, hr_card *stub) {
    bool is_known[52] = {false};
    for (size_t i = 0; i < t->options.boards * t->board_count; i++) {
        is_known[t->cards[i]] = true;
    }
    for (size_t seat = 0; seat < t->count; seat++) {
        const hr_player *player = &t->players[seat];
        for (size_t i = 0; i < player->card_count; i++) {
            is_known[player->cards[i]] = !player->folded && (t->options.mucked >> seat & 1) == 0;
        }
    }
    size_t count = 0;
    for (hr_card card = t->game == HR_GAME_SHORT_DECK ? 16 : 0; card < 52; card++) {
        stub[count] = card;
        count += !is_known[card];
    }
    return count;
}

/* Plays each board as if it were the only one. */
static void mean_payouts(const table *t, double *means) {
    hr_card stub[53];
    const size_t left = list_stub(t, stub);
    const size_t drawn = FULL_BOARD - t->board_count;
    const double deals = (double)(hr_count_combinations(drawn, left) * t->options.boards);
    hr_pot_options options = t->options;
    options.boards = 1;
    for (size_t index = 0; index < t->options.boards; index++) {
        hr_card board[FULL_BOARD];
        hr_card picks[FULL_BOARD];
        memcpy(board, t->cards + index * t->board_count, t->board_count);
        hr_first_combination(picks, drawn, 0);
        do {
            for (size_t i = 0; i < drawn; i++) {
                board[t->board_count + i] = stub[picks[i]];
            }
            hr_outcome outcomes[MOST_SEATS];
            hr_pot pots[MOST_SEATS];
            size_t pot_count;
            assert_int_equal(hr_showdown_with(t->game, t->players, t->count, board, FULL_BOARD,
                                              &options, outcomes, pots, &pot_count, NULL),
                             HR_OK);
            for (size_t seat = 0; seat < t->count; seat++) {
                means[seat] += (double)outcomes[seat].payout / deals;
            }
        } while (hr_next_combination(picks, drawn, (hr_card)left));
    }
}

static void check_table(const table *t, hr_payout_cache *cache) {
    double expected[MOST_SEATS] = {0};
    double cached[MOST_SEATS] = {0};
    double means[MOST_SEATS] = {0};
    assert_int_equal(expect(t, NULL, expected), HR_OK);
    assert_int_equal(expect(t, cache, cached), HR_OK);
    assert_memory_equal(expected, cached, sizeof expected);
    mean_payouts(t, means);
    /* Only a rake leaves odd chips: at most two for a seat, in each of four pots. */
    const double tolerance = t->options.rake > 0 ? 8 : 1e-4;
    double unpaid = (double)t->options.antes - (double)t->options.rake;
    for (size_t seat = 0; seat < t->count; seat++) {
        assert_true(fabs(expected[seat] - means[seat]) < tolerance);
        unpaid += (double)t->players[seat].chips - expected[seat];
    }
    assert_true(fabs(unpaid) < 1e-6);
}

TEST(they_are_the_mean_over_every_turn_and_river) {
    static const struct {
        hr_game game;
        size_t hand;
    } kinds[] = {{HR_GAME_HOLDEM, 2},
                 {HR_GAME_SHORT_DECK, 2},
                 {HR_GAME_OMAHA, 4},
                 {HR_GAME_OMAHA, 6},
                 {HR_GAME_OMAHA8, 5}};
    hr_payout_cache *cache = NULL;
    assert_int_equal(hr_payout_cache_create(&cache, NULL), HR_OK);
    for (uint64_t seed = 0; seed < 400; seed++) {
        table t;
        const size_t kind = seed % HR_COUNT_OF(kinds);
        deal_table(&t, kinds[kind].game, 2 + seed / 10 % 5, kinds[kind].hand, 3 + seed % 2, seed);
        place_bets(&t, seed);
        check_table(&t, cache);
    }
    hr_payout_cache_free(cache);
}

TEST(before_the_flop_the_short_stack_is_dead_in_the_side_pot) {
    table t;
    deal_table(&t, HR_GAME_SHORT_DECK, 3, 2, 0, 1);
    t.players[1].chips = t.players[2].chips = (uint64_t)3 * UNIT;
    t.options.boards = 1;
    check_table(&t, NULL);

    double once[MOST_SEATS] = {0};
    double twice[MOST_SEATS] = {0};
    assert_int_equal(expect(&t, NULL, once), HR_OK);
    t.options.boards = 2;
    assert_int_equal(expect(&t, NULL, twice), HR_OK);
    assert_memory_equal(once, twice, sizeof once);
}

enum { SHARED_DEALS = 40 }; /* enough for the solver to change its method on the way */

typedef struct {
    table tables[SHARED_DEALS];
    hr_payout_cache *cache;
    double expected[SHARED_DEALS][2];
} worker;

static void *expect_all(void *context) {
    worker *self = context;
    for (size_t i = 0; i < SHARED_DEALS; i++) {
        expect(&self->tables[i], self->cache, self->expected[i]);
    }
    return NULL;
}

TEST(threads_that_share_a_cache_get_the_answers_of_no_cache) {
    static worker workers[3]; /* the first has no cache */
    pthread_t threads[3];
    assert_int_equal(hr_payout_cache_create(&workers[1].cache, NULL), HR_OK);
    workers[2].cache = workers[1].cache;
    for (size_t i = 0; i < 3; i++) {
        for (size_t deal = 0; deal < SHARED_DEALS; deal++) {
            deal_table(&workers[i].tables[deal], HR_GAME_HOLDEM, 2, 2, 0, deal);
        }
        assert_int_equal(pthread_create(&threads[i], NULL, expect_all, &workers[i]), 0);
    }
    for (size_t i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_memory_equal(workers[i].expected, workers[0].expected, sizeof workers[0].expected);
    }
    assert_true(fabs(workers[0].expected[0][0] + workers[0].expected[0][1] - 2 * UNIT) < 1e-6);
    hr_payout_cache_free(workers[1].cache);
}

TEST(with_no_cards_to_come_they_are_the_payouts) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        table t;
        const bool is_stud = seed % 2 == 0;
        deal_table(&t, is_stud ? HR_GAME_STUD8 : HR_GAME_OMAHA8, 5, is_stud ? 7 : 4,
                   is_stud ? 0 : FULL_BOARD, seed);
        place_bets(&t, seed);
        double expected[MOST_SEATS];
        hr_outcome outcomes[3 * MOST_SEATS];
        hr_pot pots[3 * MOST_SEATS];
        size_t pot_count;
        assert_int_equal(expect(&t, NULL, expected), HR_OK);
        assert_int_equal(hr_showdown_with(t.game, t.players, t.count, t.cards, t.board_count,
                                          &t.options, outcomes, pots, &pot_count, NULL),
                         HR_OK);
        for (size_t seat = 0; seat < t.count; seat++) {
            assert_true(expected[seat] == (double)outcomes[seat].payout);
        }
    }
}

TEST(what_cannot_be_dealt_is_refused) {
    table t;
    double expected[MOST_SEATS] = {0};
    deal_table(&t, HR_GAME_HOLDEM, 11, 2, 3, 0);
    assert_int_equal(expect(&t, NULL, expected), HR_ERROR_COUNT);
    deal_table(&t, HR_GAME_OMAHA, 8, 6, 0, 0); /* four cards are left */
    assert_int_equal(expect(&t, NULL, expected), HR_ERROR_COUNT);
    deal_table(&t, HR_GAME_HOLDEM, 2, 2, 2, 0);
    assert_int_equal(expect(&t, NULL, expected), HR_ERROR_COUNT);
    deal_table(&t, HR_GAME_HOLDEM, 2, 2, 0, 0);
    assert_int_equal(expect(&t, NULL, NULL), HR_ERROR_ARGUMENT);
    t.players[1].cards = t.players[0].cards;
    assert_int_equal(expect(&t, NULL, expected), HR_ERROR_REPEAT);
    assert_true(expected[0] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_are_the_mean_over_every_turn_and_river),
        cmocka_unit_test(before_the_flop_the_short_stack_is_dead_in_the_side_pot),
        cmocka_unit_test(threads_that_share_a_cache_get_the_answers_of_no_cache),
        cmocka_unit_test(with_no_cards_to_come_they_are_the_payouts),
        cmocka_unit_test(what_cannot_be_dealt_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
