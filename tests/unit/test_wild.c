/* Wild cards and short hands, through the public calls. */
#include "support.h"

#include "lib/eval/hand_words.h"

#include <string.h>

static card_list cards_in(hr_game game, const char *text) {
    card_list list = {0};
    assert_int_equal(
        hr_parse_game_cards(game, text, strlen(text), list.at, HR_DECK, &list.count, NULL), HR_OK);
    return list;
}

static hr_rank rank_in(hr_game game, const char *text) {
    const card_list hand = cards_in(game, text);
    return hr_eval(game, hand.at, hand.count);
}

TEST(wild_cards_make_the_best_hand_and_say_how) {
    static const struct {
        hr_game game;
        const char *hand, *same_in_high, *best, *wilds;
    } cases[] = {
        {HR_GAME_JOKER, "As Kd 9c 5h 3d", "As Kd 9c 5h 3d", "AsKd9c5h3d", ""},
        {HR_GAME_JOKER, "Jk Ah 9h 5h 3h", "Ah Kh 9h 5h 3h", "AhJk9h5h3h", "Jk as Kh"},
        {HR_GAME_JOKER, "Jk Jk Ts Js Qs", "As Ks Qs Js Ts", "JkJkQsJsTs", "Jk as As, Jk as Ks"},
        {HR_GAME_JOKER, "Kd Kc 7s 7h Joker", "Kd Kc Ks 7s 7h", "KdKcJk7s7h", "Jk as Ks"},
        {HR_GAME_JOKER, "As Ah Ad Jk 7c", "As Ah Ad Ac 7c", "AsAhAdJk7c", "Jk as Ac"},
        {HR_GAME_BUG, "Kd Kc 7s 7h Jk", "Kd Kc 7s 7h As", "KdKc7s7hJk", "Jk as As"},
        {HR_GAME_BUG, "Jk 2c 3d 4h 5s", "2c 3d 4h 5s 6s", "Jk5s4h3d2c", "Jk as 6s"},
        {HR_GAME_BUG, "Jk Ad 9d 7d 3d 3c 3h", "Ad As 3d 3c 3h", "3d3c3hAdJk", "Jk as As"},
        {HR_GAME_DEUCES_WILD, "5c 6h 7d 9c 4d 2s Tc", "6h 7d 8s 9c Tc", "Tc9c2s7d6h", "2s as 8s"},
        {HR_GAME_DEUCES_WILD, "2c Ad 3s 4h 5h", "2c Ad 3s 4h 5h", "5h4h3s2cAd", "2c as 2s"},
        {HR_GAME_DEUCES_WILD, "2c 2d 2h 5c 6c Ts Js", "As Ks Qs Js Ts", "2c2d2hJsTs",
         "2c as As, 2d as Ks, 2h as Qs"},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        const card_list hand = cards_in(cases[i].game, cases[i].hand);
        assert_int_equal(hr_eval(cases[i].game, hand.at, hand.count),
                         13 + rank_of(HR_GAME_HIGH, cases[i].same_in_high));
        hr_hand_words words;
        assert_true(
            hr_word_hand(cases[i].game, HR_SIDE_HIGH, hand.at, hand.count, NULL, 0, &words));
        assert_string_equal(words.best, cases[i].best);
        assert_string_equal(words.wilds, cases[i].wilds);
    }
}

TEST(five_of_a_kind_is_best) {
    assert_int_equal(rank_in(HR_GAME_BUG, "As Ah Ad Ac Jk"), 1);
    assert_int_equal(rank_in(HR_GAME_JOKER, "2s 2h 2d Jk Jk"), 13);
    assert_int_equal(rank_in(HR_GAME_DEUCES_WILD, "2s 2h 2d 2c 3c Ks Qs"), 2);
    assert_int_equal(hr_rank_category(HR_GAME_JOKER, 13), HR_CATEGORY_FIVE_OF_A_KIND);
    char text[HR_TEXT_SIZE];
    hr_describe(HR_GAME_JOKER, 9, text, sizeof text);
    assert_string_equal(text, "five of a kind, sixes");
}

/* Tries each card of the deck for each joker. A copy is left out, so it cannot make five of a kind.
 */
// NOLINTNEXTLINE(misc-no-recursion): two deep
static hr_rank best_by_any_card(hr_card *hand, size_t count) {
    hr_card *joker = memchr(hand, HR_JOKER, count);
    hr_rank best = joker == NULL ? hr_eval(HR_GAME_HIGH, hand, count) : 0;
    for (hr_card card = 0; joker != NULL && card < HR_DECK; card++) {
        *joker = card;
        const hr_rank rank = best_by_any_card(hand, count);
        best = rank != 0 && (best == 0 || rank < best) ? rank : best;
        *joker = HR_JOKER;
    }
    return best;
}

TEST(no_card_of_the_deck_would_serve_a_joker_better) {
    for (uint64_t deal = 0; deal < 600; deal++) {
        const size_t count = 5 + deal % 3;
        const size_t jokers = deal % 10 == 0 ? 2 : 1;
        hr_card hand[HR_MAX_HAND];
        assert_int_equal(hr_deal(HR_GAME_HIGH, 1, deal, count, 1, hand, NULL), HR_OK);
        hand[0] = HR_JOKER;
        hand[jokers - 1] = (hr_card)(HR_JOKER + jokers - 1);
        const hr_rank rank = hr_eval(HR_GAME_JOKER, hand, count);
        hand[jokers - 1] = HR_JOKER;
        assert_true(rank != 0 && (rank <= 13 || rank == 13 + best_by_any_card(hand, count)));
    }
}

TEST(jokers_are_cards_only_in_their_games) {
    const card_list two = cards_in(HR_GAME_JOKER, "jk As-Kd JOKERQc");
    assert_memory_equal(two.at, ((hr_card[]){52, 51, 45, 53, 40}), 5);
    char text[16];
    hr_format_game_cards(HR_GAME_JOKER, two.at, 5, text, sizeof text);
    assert_string_equal(text, "JkAsKdJkQc");
    hr_format_game_cards(HR_GAME_BUG, two.at, 5, text, sizeof text);
    assert_string_equal(text, "JkAsKd??Qc");
    hr_format_cards(two.at, 5, text, sizeof text);
    assert_string_equal(text, "??AsKd??Qc");
    for (hr_game game = 0; hr_game_name(game) != NULL; game++) {
        assert_int_equal(hr_eval(game, two.at, 5) != 0, game == HR_GAME_JOKER);
    }
    card_list none;
    assert_int_equal(hr_parse_cards("Jk", 2, none.at, 1, &none.count, NULL), HR_ERROR_SYNTAX);
    assert_int_equal(rank_in(HR_GAME_JOKER, "Jk Jk Jk As Ks"), 0);
    assert_int_equal(rank_in(HR_GAME_BUG, "Jk Jk Qs As Ks"), 0);
    assert_int_equal(hr_check_hand(HR_GAME_BUG, two.at, 5, NULL, 0, NULL), HR_ERROR_CARD);
}

TEST(a_whole_deck_with_jokers_is_dealt_and_judged) {
    hr_card deck[54];
    assert_int_equal(hr_deal(HR_GAME_JOKER, 3, 0, 54, 1, deck, NULL), HR_OK);
    uint64_t winners = 0;
    assert_int_equal(hr_winners_batch(HR_GAME_JOKER, deck, 9, 6, 0, 1, &winners, NULL), 0);
    assert_int_not_equal(winners, 0);
    assert_int_equal(hr_deal(HR_GAME_BUG, 3, 0, 54, 1, deck, NULL), HR_ERROR_COUNT);
}

TEST(partial_has_one_order_for_all_sizes) {
    static const char *const best_first[] = {"As Ks Qs Js Ts", "2c 2d 2h 2s 3c",
                                             "2c 2d 2h 2s",    "5c 4d 3h 2s Ac",
                                             "As Ad Ac 2c",    "As Ad Ac",
                                             "3c 3d 2h 2s",    "As Ad 4c 3c 2c",
                                             "As Ad 4c 3c",    "As Ad 4c",
                                             "As Ad 3c 2c",    "As Ad",
                                             "2c 2d",          "As Ks Qs Js",
                                             "As 2d",          "As",
                                             "Ks Qd Jc Th 8s", "2c"};
    for (size_t i = 1; i < HR_COUNT_OF(best_first); i++) {
        assert_true(rank_of(HR_GAME_PARTIAL, best_first[i - 1]) <
                    rank_of(HR_GAME_PARTIAL, best_first[i]));
    }
    assert_int_equal(rank_of(HR_GAME_PARTIAL, "2c"), 9841);
    char text[HR_TEXT_SIZE];
    hr_describe(HR_GAME_PARTIAL, rank_of(HR_GAME_PARTIAL, "9c 9d 8s"), text, sizeof text);
    assert_string_equal(text, "pair of nines, with an eight kicker");
    hr_explain(HR_GAME_PARTIAL, rank_of(HR_GAME_PARTIAL, "9c 9d"),
               rank_of(HR_GAME_PARTIAL, "9h 9s 2c"), text, sizeof text);
    assert_string_equal(text, "both have a pair of nines; deuce kicker beats none");
}

TEST(ace_to_six_counts_straights_and_flushes_against) {
    assert_int_equal(rank_of(HR_GAME_ACE_TO_SIX, "6c 4d 3h 2s Ac"), 1);
    assert_int_equal(rank_of(HR_GAME_ACE_TO_SIX, "Kc Qc Jc Tc 9c"), 7462);
    assert_int_equal(
        hr_rank_category(HR_GAME_ACE_TO_SIX, rank_of(HR_GAME_ACE_TO_SIX, "5c 4d 3h 2s Ac")),
        HR_CATEGORY_STRAIGHT);
    assert_int_equal(
        hr_rank_category(HR_GAME_ACE_TO_SIX, rank_of(HR_GAME_ACE_TO_SIX, "Kc Qd Jh Ts Ac")),
        HR_CATEGORY_HIGH_CARD);
}

/* The last card decides, so the equity is a mean of showdowns. */
TEST(equity_deals_the_jokers_too) {
    const char *const players[] = {"As Ad Ks Kd x", "Jk Qs Qd Qc 3h"};
    hr_equity_result result;
    assert_int_equal(hr_equity(HR_GAME_JOKER, players, 2, NULL, &result, NULL), HR_OK);
    assert_int_equal(result.deals, 54 - 9);
    assert_int_equal(result.players[0].wins,
                     0); /* aces full, even with the other joker, lose to quads */

    const char *const closer[] = {"As Ad Ks Kd x", "Jk Qs Qd 4c 3h"};
    assert_int_equal(hr_equity(HR_GAME_JOKER, closer, 2, NULL, &result, NULL), HR_OK);
    assert_int_equal(result.players[0].wins, 2 + 2 + 1); /* an ace, a king or the joker */
    const hr_equity_options sampled = {.size = sizeof sampled, .trials = 200000};
    assert_int_equal(hr_equity(HR_GAME_JOKER, closer, 2, &sampled, &result, NULL), HR_OK);
    assert_float_equal(result.players[0].equity, 5.0 / 45, 4 * result.players[0].standard_error);

    const card_list rows = cards_in(HR_GAME_JOKER, "JkAsAd7c3h KsKdKc7d3s  AsAd8c7c3h KsKdJk7d3s");
    double equities[4];
    assert_int_equal(hr_equity_batch(HR_GAME_JOKER, rows.at, 2, 5, 0, 2, NULL, equities, NULL),
                     HR_OK);
    assert_memory_equal(equities, ((double[]){1, 0, 0, 1}), sizeof equities);
}

TEST(two_cards_of_partial_are_no_holdem_hand) {
    const char *const players[] = {"As x", "Kd Kc"};
    hr_equity_result result;
    assert_int_equal(hr_equity(HR_GAME_PARTIAL, players, 2, NULL, &result, NULL), HR_OK);
    assert_int_equal(result.deals, 49);
    assert_int_equal(result.players[0].wins, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wild_cards_make_the_best_hand_and_say_how),
        cmocka_unit_test(five_of_a_kind_is_best),
        cmocka_unit_test(no_card_of_the_deck_would_serve_a_joker_better),
        cmocka_unit_test(jokers_are_cards_only_in_their_games),
        cmocka_unit_test(a_whole_deck_with_jokers_is_dealt_and_judged),
        cmocka_unit_test(partial_has_one_order_for_all_sizes),
        cmocka_unit_test(ace_to_six_counts_straights_and_flushes_against),
        cmocka_unit_test(equity_deals_the_jokers_too),
        cmocka_unit_test(two_cards_of_partial_are_no_holdem_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
