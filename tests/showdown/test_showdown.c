/* hr_showdown: its winners against the reference, and its errors. */
#include "support.h"

#include "check/reference/reference.h"

#include <string.h>

typedef struct {
    hr_game game;
    hr_player players[HR_MAX_SEATS + 1];
    card_list hands[4], board;
    size_t count, pot_count;
    hr_outcome outcomes[HR_MAX_SEATS];
    hr_pot pots[HR_MAX_SEATS];
    hr_error error;
} table;

static hr_status settle(table *t) {
    return hr_showdown(t->game, t->players, t->count, t->board.at, t->board.count, t->outcomes,
                       t->pots, &t->pot_count, &t->error);
}

static uint64_t reference_winners(const table *t, hr_side side) {
    reference_score best = REFERENCE_NO_LOW;
    uint64_t winners = 0;
    for (size_t i = 0; i < t->count; i++) {
        const hr_player *player = &t->players[i];
        if (player->folded) {
            continue;
        }
        hr_card cards[HR_MAX_CARDS];
        memcpy(cards, player->cards, player->card_count);
        memcpy(cards + player->card_count, t->board.at, t->board.count);
        const reference_score score =
            reference_score_best(t->game, side, cards, player->card_count, t->board.count);
        winners = score > best ? 0 : winners;
        best = score > best ? score : best;
        winners |= (uint64_t)(score == best && score != REFERENCE_NO_LOW) << i;
    }
    return winners;
}

/* From one seat to as many as the deck serves. */
static void check_winners(const hr_scoring *scoring) {
    const size_t deck = HR_DECK - hr_lowest_card(hr_rules_of(scoring->game));
    const size_t most_seats = (deck - scoring->board) / scoring->hand;
    for (uint64_t deal = 0; deal < 150; deal++) {
        hr_card cards[HR_DECK];
        assert_int_equal(hr_deal(scoring->game, 11, deal, deck, 1, cards, NULL), HR_OK);
        table t = {.game = scoring->game, .count = 1 + deal % most_seats};
        t.board.count = scoring->board;
        memcpy(t.board.at, cards, scoring->board);
        for (size_t i = 0; i < t.count; i++) {
            t.players[i] = (hr_player){.cards = cards + scoring->board + i * scoring->hand,
                                       .card_count = scoring->hand,
                                       .folded = t.count > 1 && i == deal % 7};
        }
        assert_int_equal(settle(&t), HR_OK);
        assert_int_equal(t.pot_count, 1);
        assert_int_equal(scoring->side == HR_SIDE_LOW ? t.pots[0].low_winners : t.pots[0].winners,
                         reference_winners(&t, scoring->side));
        assert_true(hr_rules_of(t.game)->hi_lo || t.pots[0].low_winners == 0);
        char reason[HR_REASON_SIZE];
        assert_in_range(hr_explain_pot(t.game, t.outcomes, t.count, t.pots, reason, sizeof reason),
                        1, sizeof reason - 1);
        assert_null(strstr(reason, "invalid"));
    }
}

TEST(winners_agree_with_the_reference_in_every_game) {
    for_every_scoring(check_winners);
}

static void seat_two(table *t, hr_game game, const char *board, const char *one, const char *two) {
    *t = (table){.game = game, .board = cards_of(board), .count = 2};
    t->hands[0] = cards_of(one);
    t->hands[1] = cards_of(two);
    for (size_t i = 0; i < t->count; i++) {
        t->players[i] = (hr_player){.cards = t->hands[i].at, .card_count = t->hands[i].count};
    }
}

static void assert_fails(table *t, hr_status status, size_t player, const char *message) {
    assert_int_equal(settle(t), status);
    assert_int_equal(t->error.status, status);
    assert_int_equal(t->error.player, player);
    assert_string_equal(t->error.message, message);
    assert_int_equal(t->pot_count, 0);
    assert_int_equal(hr_showdown(t->game, t->players, t->count, t->board.at, t->board.count,
                                 t->outcomes, t->pots, &t->pot_count, NULL),
                     status);
}

TEST(bad_cards_name_the_player_and_the_card) {
    table t;
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "AsAh", "KdAs");
    assert_fails(&t, HR_ERROR_REPEAT, 2, "player 2: As is also in player 1's hand");
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "As4h", "KdKc");
    assert_fails(&t, HR_ERROR_REPEAT, 1, "player 1: 4h is also on the board");
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "AsAh", "KdKd");
    assert_fails(&t, HR_ERROR_REPEAT, 2, "player 2: Kd appears twice");
    seat_two(&t, HR_GAME_HOLDEM, "2c3d2c", "AsAh", "KdKc");
    assert_fails(&t, HR_ERROR_REPEAT, 0, "the board: 2c appears twice");
    seat_two(&t, HR_GAME_SHORT_DECK, "6c7d8h", "AsAh", "Kd5c");
    assert_fails(&t, HR_ERROR_CARD, 2, "player 2: 5c is not in the deck: short-deck starts at 6");
    t.hands[1].at[1] = 200;
    assert_fails(&t, HR_ERROR_CARD, 2, "player 2: 200 is not a card number (0 to 51)");
}

TEST(wrong_counts_are_errors) {
    table t;
    seat_two(&t, HR_GAME_OMAHA, "2c3d4h", "AsAhAdAc5c", "KsKhKdKc");
    assert_fails(&t, HR_ERROR_COUNT, 2, "player 2: a hand of 4 cards, but player 1 has 5");
    seat_two(&t, HR_GAME_HOLDEM, "2c3d", "AsAh", "KsKh");
    assert_fails(&t, HR_ERROR_COUNT, 0,
                 "the board: 2 cards, but holdem takes 2 cards and a board of 3 to 5");
    seat_two(&t, HR_GAME_RAZZ, "2c3d4h", "AsAh", "KsKh");
    assert_fails(&t, HR_ERROR_COUNT, 0,
                 "the board: 3 cards, but razz takes 5 to 7 cards and no board");
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "AsAh", "KsKh");
    t.players[0].folded = t.players[1].folded = true;
    assert_fails(&t, HR_ERROR_COUNT, 0, "no player shows a hand");
    t.count = 0;
    assert_fails(&t, HR_ERROR_COUNT, 0, "no player shows a hand");
    t.count = HR_MAX_SEATS + 1;
    assert_fails(&t, HR_ERROR_COUNT, 0, "more than 64 seats");
}

TEST(bad_arguments_are_errors) {
    table t;
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "AsAh", "KsKh");
    t.players[0].chips = t.players[1].chips = UINT64_MAX / 2 + 1;
    assert_fails(&t, HR_ERROR_TOO_LARGE, 2, "player 2: the chips add up to more than 2^64 - 1");
    t.players[0].reserved[1] = 1;
    assert_fails(&t, HR_ERROR_ARGUMENT, 1, "player 1: `reserved` is not 0; zero the struct first");
    t.players[1].cards = NULL;
    assert_fails(&t, HR_ERROR_ARGUMENT, 2, "player 2: a required pointer is NULL");
    t.game = (hr_game)99;
    assert_fails(&t, HR_ERROR_ARGUMENT, 0, "there is no game number 99");

    char reason[HR_REASON_SIZE];
    const hr_pot past_the_seats = {.seats = 5, .winners = 1};
    hr_explain_pot(HR_GAME_HIGH, t.outcomes, 2, &past_the_seats, reason, sizeof reason);
    assert_string_equal(reason, "invalid");
}

TEST(the_last_of_64_seats_can_win) {
    table t;
    seat_two(&t, HR_GAME_HOLDEM, "2c3d4h", "KsKh", "AsAh");
    t.count = HR_MAX_SEATS;
    t.players[HR_MAX_SEATS - 1] = t.players[1];
    for (size_t i = 0; i < t.count; i++) {
        t.players[i].folded = i > 0 && i + 1 < t.count;
        t.players[i].chips = 2;
    }
    assert_int_equal(settle(&t), HR_OK);
    assert_int_equal(t.pots[0].winners, UINT64_C(1) << 63);
    assert_int_equal(t.outcomes[HR_MAX_SEATS - 1].payout, 128);
    char reason[HR_REASON_SIZE];
    hr_explain_pot(t.game, t.outcomes, t.count, t.pots, reason, sizeof reason);
    assert_string_equal(reason, "a pair of aces beats a pair of kings");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winners_agree_with_the_reference_in_every_game),
        cmocka_unit_test(bad_cards_name_the_player_and_the_card),
        cmocka_unit_test(wrong_counts_are_errors),
        cmocka_unit_test(bad_arguments_are_errors),
        cmocka_unit_test(the_last_of_64_seats_can_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
