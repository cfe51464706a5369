/* A user's program from the time of 0.2, for what that release added. It is built against 0.2's
 * headers and against today's, and both builds run on today's shared library. */
#include "../abi.h"

#define ACES 51, 50                  /* As Ah */
#define KINGS 47, 46                 /* Ks Kh */
#define DRY_BOARD 0, 21, 30, 39, 4   /* 2c 7d 9h Js 3c */
#define KING_BOARD 0, 21, 30, 45, 11 /* 2c 7d 9h Kd 4s */
#define FLUSH_DRAW 50, 46            /* Ah Kh */
#define QUEENS 43, 40                /* Qs Qc */
#define FLOP 2, 22, 37               /* 2h 7h Jd */

static void constants_keep_their_values(void **state) {
    (void)state;
    assert_int_equal(HR_JOKER, 52);
    assert_int_equal(HR_CATEGORY_FIVE_OF_A_KIND, 14);
    assert_int_equal(HR_MAX_BOARDS, 8);
    assert_int_equal(HR_NO_OWN_LOW, UINT64_MAX);
}

/* hr_pot_options may grow at its end. */
static void structs_keep_their_layout(void **state) {
    (void)state;
    if (sizeof(size_t) != 8) {
        skip();
    }
    assert_field(hr_pot_options, size, 0, 8);
    assert_field(hr_pot_options, antes, 8, 8);
    assert_field(hr_pot_options, boards, 16, 8);

    assert_int_equal(sizeof(hr_hand), 24);
    assert_field(hr_hand, key, 0, 8);
    assert_field(hr_hand, cards, 8, 8);
    assert_field(hr_hand, repeated, 16, 8);

    assert_int_equal(sizeof hr_hand_tables_v1, 575488);
    assert_field(struct hr_hand_layout_v1, keys, 0, 2048);
    assert_field(struct hr_hand_layout_v1, flushes, 2048, 16384);
    assert_field(struct hr_hand_layout_v1, ranks, 18432, 294912);
    assert_field(struct hr_hand_layout_v1, rows, 313344, 262144);
}

static void games(void **state) {
    (void)state;
    static const struct {
        const char *name;
        hr_game game;
        hr_rank ranks;
    } added[] = {{"joker", HR_GAME_JOKER, 7475},
                 {"bug", HR_GAME_BUG, 7475},
                 {"deuces-wild", HR_GAME_DEUCES_WILD, 7475},
                 {"ace-to-six", HR_GAME_ACE_TO_SIX, 7462},
                 {"partial", HR_GAME_PARTIAL, 9841}};
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        hr_game game;
        assert_int_equal(hr_parse_game(added[i].name, &game, NULL), HR_OK);
        assert_int_equal(game, 11 + i);
        assert_int_equal(game, added[i].game);
        assert_string_equal(hr_game_name(game), added[i].name);
        assert_int_equal(hr_rank_count(game), added[i].ranks);
        for (hr_rank rank = 1; rank <= added[i].ranks; rank++) {
            assert_in_range(hr_describe(game, rank, NULL, 0), 1, HR_TEXT_SIZE - 1);
        }
    }
    const hr_card queens[] = {QUEENS};
    hr_card best[5];
    assert_int_equal(hr_eval(HR_GAME_PARTIAL, queens, 2), 4482);
    assert_int_equal(hr_best_cards(HR_GAME_PARTIAL, queens, 2, NULL, 0, best), 2);
}

static void jokers(void **state) {
    (void)state;
    const char written[] = "Jk As Joker Ah Ad";
    const hr_card expected[] = {HR_JOKER, 51, HR_JOKER + 1, 50, 49};
    hr_card read[5];
    size_t count;
    assert_int_equal(
        hr_parse_game_cards(HR_GAME_JOKER, written, strlen(written), read, 5, &count, NULL), HR_OK);
    assert_int_equal(count, 5);
    assert_memory_equal(read, expected, sizeof expected);
    assert_int_equal(hr_eval(HR_GAME_JOKER, read, 5), 1);
    assert_int_equal(hr_eval(HR_GAME_BUG, read, 5), 0);
    assert_int_equal(hr_rank_category(HR_GAME_JOKER, 1), HR_CATEGORY_FIVE_OF_A_KIND);

    char text[16];
    assert_int_equal(hr_format_game_cards(HR_GAME_JOKER, read, 5, text, sizeof text), 10);
    assert_string_equal(text, "JkAsJkAhAd");
}

static void lines(void **state) {
    (void)state;
    const char text[] = "As Ks Qs Js Ts\r\n# a comment\n9d 9h Kc 7c 4d\nAs Kz\n";
    const hr_card expected[] = {ROYAL_FLUSH, NINES};
    hr_card cards[3 * 5];
    size_t rows, read, bytes;
    hr_error error;
    assert_int_equal(hr_parse_lines(text, strlen(text), 5, cards, 3, &rows, &read, &bytes, &error),
                     HR_ERROR_SYNTAX);
    assert_int_equal(rows, 2);
    assert_int_equal(read, 3);
    assert_string_equal(text + bytes, "As Kz\n");
    assert_int_equal(error.column, 4);
    assert_memory_equal(cards, expected, sizeof expected);
}

static uint64_t mask_of(const hr_card *cards, size_t count) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++) {
        mask |= UINT64_C(1) << (16 * (cards[i] % 4) + cards[i] / 4);
    }
    return mask;
}

static void masks(void **state) {
    (void)state;
    const hr_card nines[] = {NINES};
    const uint64_t both[] = {mask_of(nines, 5), mask_of(nines, 4)};
    hr_rank ranks[2];
    assert_int_equal(hr_eval_mask(HR_GAME_HIGH, both[0]), 4513);
    assert_int_equal(hr_eval_masks(HR_GAME_HIGH, both, 2, ranks), 1);
    assert_int_equal(ranks[0], 4513);
    assert_int_equal(ranks[1], 0);
}

static hr_hand hand_of(const hr_card *cards, size_t count) {
    hr_hand hand = hr_hand_empty();
    for (size_t i = 0; i < count; i++) {
        hand = hr_hand_add(hand, cards[i]);
    }
    return hand;
}

/* The arithmetic is compiled into this program, and the tables come from the library. */
static void inline_hands(void **state) {
    (void)state;
    for (size_t count = 5; count <= 7; count++) {
        for (uint64_t seed = 0; seed < 20000; seed++) {
            hr_card cards[7];
            assert_int_equal(hr_deal(HR_GAME_HIGH, seed, 1, count, 1, cards, NULL), HR_OK);
            const hr_hand hand = hr_hand_join(hand_of(cards, 2), hand_of(cards + 2, count - 2));
            assert_int_equal(hr_hand_rank(hand), hr_eval(HR_GAME_HIGH, cards, count));
            assert_int_equal(hr_hand_rank_unchecked(hand), hr_hand_rank(hand));
        }
    }
    const hr_card ten[] = {ROYAL_FLUSH, NINES}, repeat[] = {REPEAT};
    assert_int_equal(hr_hand_rank(hand_of(ten, 5)), 1);
    assert_int_equal(hr_hand_rank(hand_of(ten, 4)), 0);
    assert_int_equal(hr_hand_rank(hand_of(ten, 8)), 0);
    assert_int_equal(hr_hand_rank(hand_of(repeat, 5)), 0);
    assert_int_equal(hr_hand_rank(hr_hand_add(hand_of(ten, 5), HR_JOKER)), 0);
}

static void winners(void **state) {
    (void)state;
    const hr_card deals[] = {ACES,       KINGS, DRY_BOARD, ACES,     KINGS,
                             KING_BOARD, ACES,  ACES,      DRY_BOARD};
    const uint64_t expected[] = {1, 2, 0};
    uint64_t found[3];
    hr_rank ranks[3 * 2];
    assert_int_equal(hr_winners_batch(HR_GAME_HOLDEM, deals, 2, 2, 5, 3, found, ranks), 1);
    assert_memory_equal(found, expected, sizeof expected);
    assert_int_equal(ranks[0], 3435);
    assert_int_equal(ranks[4], 0);
}

/* Rubbish follows the options, so that a library that reads past their `size` goes wrong. */
static const hr_pot_options *guarded_options(uint64_t antes, size_t boards) {
    static struct {
        hr_pot_options options;
        unsigned char after[256];
    } guarded;
    memset(guarded.after, 0xFF, sizeof guarded.after);
    guarded.options =
        (hr_pot_options){.size = sizeof guarded.options, .antes = antes, .boards = boards};
    return &guarded.options;
}

static void antes_and_two_boards(void **state) {
    (void)state;
    const hr_card boards[] = {DRY_BOARD, KING_BOARD}, aces[] = {ACES}, kings[] = {KINGS};
    const hr_player players[] = {{.cards = aces, .card_count = 2, .chips = 50},
                                 {.cards = kings, .card_count = 2, .chips = 80}};
    hr_outcome outcomes[3 * 2];
    hr_pot pots[3 * 2];
    size_t pot_count;
    assert_int_equal(hr_showdown_with(HR_GAME_HOLDEM, players, 2, boards, 5, guarded_options(10, 2),
                                      outcomes, pots, &pot_count, NULL),
                     HR_OK);
    assert_int_equal(pot_count, 1);
    assert_int_equal(outcomes[0].payout, 55);
    assert_int_equal(outcomes[1].payout, 85);
    assert_int_equal(outcomes[1].returned, 30);
    assert_int_equal(outcomes[0].rank, 0);
    assert_int_equal(outcomes[2].rank, 3435);
    assert_int_equal(pots[0].chips, 110);
    assert_int_equal(pots[0].winners, 3);
    assert_int_equal(pots[2].winners, 1);
    assert_int_equal(pots[4].chips, 55);
    assert_int_equal(pots[4].winners, 2);
}

static void pots_from_the_callers_ranks(void **state) {
    (void)state;
    const hr_player players[] = {{.chips = 500}, {.chips = 2000}, {.chips = 2000}};
    const uint64_t ranks[] = {10, 20, 30}, lows[] = {HR_NO_OWN_LOW, HR_NO_OWN_LOW, 7};
    hr_outcome outcomes[3];
    hr_pot pots[3];
    size_t pot_count;
    assert_int_equal(hr_pay_pots(players, 3, ranks, lows, guarded_options(100, 0), outcomes, pots,
                                 &pot_count, NULL),
                     HR_OK);
    assert_int_equal(pot_count, 2);
    assert_int_equal(outcomes[0].payout, 800);
    assert_int_equal(outcomes[1].payout, 1500);
    assert_int_equal(outcomes[2].payout, 2300);
    assert_int_equal(outcomes[2].rank, 3);
    assert_int_equal(pots[1].low_winners, 4);
}

static const hr_card flop[] = {FLOP};
static const hr_equity_options on_flop = {.size = sizeof on_flop, .board = flop, .board_count = 3};

static void equity_of_combos(void **state) {
    (void)state;
    const hr_combo draw = {.cards = {FLUSH_DRAW}, .weight = 1};
    const hr_combo queens = {.cards = {QUEENS}, .weight = 0.5};
    const hr_combo *ranges[] = {&draw, &queens};
    const size_t counts[] = {1, 1};
    hr_equity_result result;
    assert_int_equal(
        hr_equity_of_combos(HR_GAME_HOLDEM, ranges, counts, 2, &on_flop, &result, NULL), HR_OK);
    assert_int_equal(result.deals, 990);
    assert_near(result.players[0].equity, 539.0 / 990);
}

static void holdings(void **state) {
    (void)state;
    static double weights[2 * HR_MAX_COMBOS], values[2 * HR_MAX_COMBOS], chances[2 * HR_MAX_COMBOS];
    const size_t draw = hr_combo_index(FLUSH_DRAW), queens = hr_combo_index(QUEENS);
    assert_int_equal(draw, 50 * 49 / 2 + 46);
    assert_int_equal(hr_combo_index(50, 50), HR_MAX_COMBOS);
    weights[draw] = weights[HR_MAX_COMBOS + queens] = 1;
    hr_method method;
    assert_int_equal(
        hr_holding_equities(HR_GAME_HOLDEM, weights, 2, &on_flop, values, chances, &method, NULL),
        HR_OK);
    assert_int_equal(method, HR_METHOD_EXACT);
    assert_near(values[draw], 539.0 / 990);
    assert_near(values[HR_MAX_COMBOS + queens], 451.0 / 990);
    assert_near(chances[draw], 1);
    assert_true(isnan(values[queens]));

    assert_int_equal(hr_holding_strengths(HR_GAME_HOLDEM, flop, 3, weights, values, NULL), HR_OK);
    assert_near(values[queens], 1);
    assert_near(values[hr_combo_index(51, 47)], 0.5);
    assert_true(isnan(values[draw]));
}

static void equity_batch(void **state) {
    (void)state;
    const hr_card rows[] = {FLUSH_DRAW, QUEENS, FLOP, QUEENS, QUEENS, FLOP};
    double equities[2 * 2];
    assert_int_equal(hr_equity_batch(HR_GAME_HOLDEM, rows, 2, 2, 3, 2, NULL, equities, NULL),
                     HR_OK);
    assert_near(equities[0], 539.0 / 990);
    assert_near(equities[1], 451.0 / 990);
    assert_true(isnan(equities[2]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(structs_keep_their_layout),
        cmocka_unit_test(games),
        cmocka_unit_test(jokers),
        cmocka_unit_test(lines),
        cmocka_unit_test(masks),
        cmocka_unit_test(inline_hands),
        cmocka_unit_test(winners),
        cmocka_unit_test(antes_and_two_boards),
        cmocka_unit_test(pots_from_the_callers_ranks),
        cmocka_unit_test(equity_of_combos),
        cmocka_unit_test(holdings),
        cmocka_unit_test(equity_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
