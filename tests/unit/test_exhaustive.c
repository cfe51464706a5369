/* Every hand there is: against the reference, and against the published counts. */
#include "support.h"

#include "check/reference/reference.h"
#include "lib/core/combinations.h"
#include "lib/core/tally.h"

#include <string.h>

enum { STRETCH = 4096 };

static uint64_t hands_by_rank[HR_MOST_RANKS + 1];

/* Adds the first two cards and the rest apart, and joins them. */
static void check_inline_and_masks(const hr_card *cards, size_t size, size_t count,
                                   const hr_rank *expected) {
    static uint64_t masks[STRETCH];
    static hr_rank got[STRETCH];
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++, cards += size) {
        hr_hand parts[2] = {hr_hand_empty(), hr_hand_empty()};
        masks[i] = 0;
        HR_UNROLL
        for (size_t j = 0; j < HR_MAX_ANY_CARDS && j < size; j++) {
            parts[j < 2] = hr_hand_add(parts[j < 2], cards[j]);
            masks[i] |= hr_tally_bit(cards[j]);
        }
        const hr_hand hand = hr_hand_join(parts[0], parts[1]);
        wrong += hr_hand_rank(hand) != expected[i] || hr_hand_rank_unchecked(hand) != expected[i];
    }
    assert_int_equal(wrong, 0);
    assert_int_equal(hr_eval_masks(HR_GAME_HIGH, masks, count, got), 0);
    assert_int_equal(memcmp(got, expected, count * sizeof got[0]), 0);
}

/* Ranks every hand on every kernel, checks that they agree, and fills hands_by_rank. */
static void rank_every_hand(hr_game game, size_t size, const hr_kernel *oracle) {
    static hr_card cards[STRETCH * HR_MAX_HAND];
    static hr_rank expected[STRETCH];
    static hr_rank got[STRETCH];
    hr_scoring scoring;
    assert_true(hr_make_scoring(game, HR_SIDE_HIGH, size, 0, &scoring));
    memset(hands_by_rank, 0, sizeof hands_by_rank);
    hr_card hand[HR_DECK];
    hr_first_combination(hand, size, hr_lowest_card(&hr_games[game]));
    for (bool more = true; more;) {
        size_t count = 0;
        for (; more && count < STRETCH;
             more = hr_next_combination(hand, size, hr_deck_end(&hr_games[game]))) {
            for (size_t i = 0; i < size; i++) {
                cards[count * size + i] = hand[i];
            }
            count++;
        }
        assert_int_equal(oracle->rank->rows(&scoring, cards, count, expected), 0);
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            if (hr_kernel_at(k) != oracle) {
                assert_int_equal(hr_kernel_at(k)->rank->rows(&scoring, cards, count, got), 0);
                assert_int_equal(memcmp(got, expected, count * sizeof got[0]), 0);
            }
        }
        if (game == HR_GAME_HIGH) {
            check_inline_and_masks(cards, size, count, expected);
        }
        for (size_t i = 0; i < count; i++) {
            hands_by_rank[expected[i]]++;
        }
    }
}

static size_t classes_seen(void) {
    size_t classes = 0;
    for (size_t rank = 1; rank <= HR_MOST_RANKS; rank++) {
        classes += hands_by_rank[rank] != 0;
    }
    return classes;
}

static uint64_t hands_in(hr_game game, hr_category category) {
    uint64_t hands = 0;
    for (size_t rank = 1; rank <= HR_MOST_RANKS; rank++) {
        hands += hr_rank_category(game, (hr_rank)rank) == category ? hands_by_rank[rank] : 0;
    }
    return hands;
}

static void assert_counts(hr_game game, size_t classes, const uint64_t published[9]) {
    assert_int_equal(classes_seen(), classes);
    for (unsigned i = 0; i < 9; i++) {
        assert_int_equal(hands_in(game, (hr_category)(HR_CATEGORY_HIGH_CARD + i)), published[i]);
    }
}

TEST(five_cards_in_high) {
    rank_every_hand(HR_GAME_HIGH, 5, &reference_kernel);
    assert_counts(HR_GAME_HIGH, 7462,
                  (uint64_t[]){1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40});
}

TEST(five_cards_in_contest) {
    rank_every_hand(HR_GAME_CONTEST, 5, &reference_kernel);
    assert_counts(HR_GAME_CONTEST, 7462,
                  (uint64_t[]){1303560, 1098240, 123552, 54912, 9180, 5112, 3744, 624, 36});
}

TEST(the_smallest_hands_of_the_other_games) {
    static const struct {
        hr_game game;
        size_t size, classes;
    } games[] = {{HR_GAME_RAZZ, 5, 6175},
                 {HR_GAME_DEUCE_TO_SEVEN, 5, 7462},
                 {HR_GAME_SHORT_DECK, 5, 1404},
                 {HR_GAME_SHORT_DECK_TRIPS, 5, 1404},
                 {HR_GAME_BADUGI, 4, 1092}};
    for (size_t i = 0; i < HR_COUNT_OF(games); i++) {
        rank_every_hand(games[i].game, games[i].size, &reference_kernel);
        assert_int_equal(classes_seen(), games[i].classes);
        assert_int_equal(hr_rank_count(games[i].game), games[i].classes);
    }
}

TEST(six_cards) {
    rank_every_hand(HR_GAME_HIGH, 6, hr_fastest_kernel());
    assert_counts(
        HR_GAME_HIGH, 6075,
        (uint64_t[]){6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1844});
}

TEST(seven_cards) {
    rank_every_hand(HR_GAME_HIGH, 7, hr_fastest_kernel());
    assert_counts(HR_GAME_HIGH, 4824,
                  (uint64_t[]){23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184,
                               224848, 41584});
}

TEST(seven_cards_in_razz) {
    static const uint64_t five_high_to_king_high[] = {
        781824, 3151360, 7426560, 13171200, 19174400, 23675904, 24837120, 21457920, 13939200};
    rank_every_hand(HR_GAME_RAZZ, 7, hr_fastest_kernel());
    uint64_t by_top_face[HR_FACES] = {0};
    for (hr_rank rank = 1; hr_rank_category(HR_GAME_RAZZ, rank) == HR_CATEGORY_HIGH_CARD; rank++) {
        by_top_face[hr_orders[HR_ORDER_RAZZ].classes[rank].faces[0]] += hands_by_rank[rank];
    }
    assert_memory_equal(by_top_face + HR_FIVE, five_high_to_king_high,
                        sizeof five_high_to_king_high);
}

TEST(seven_cards_in_short_deck) {
    const hr_game game = HR_GAME_SHORT_DECK_TRIPS;
    rank_every_hand(game, 7, hr_fastest_kernel());
    assert_int_equal(hands_in(game, HR_CATEGORY_STRAIGHT_FLUSH), 10560);
    assert_int_equal(hands_in(game, HR_CATEGORY_FOUR_OF_A_KIND), 44640);
    assert_int_equal(hands_in(game, HR_CATEGORY_FLUSH), 175560);
    assert_int_equal(hands_in(game, HR_CATEGORY_FULL_HOUSE), 633024);
    assert_int_equal(hands_in(game, HR_CATEGORY_THREE_OF_A_KIND), 637560);
}

/* From five of a kind down to high card. */
static void assert_wild_counts(const uint64_t published[10]) {
    hr_category best_first[HR_CATEGORY_COUNT];
    assert_int_equal(hr_list_categories(HR_GAME_JOKER, best_first), 10);
    assert_int_equal(best_first[0], HR_CATEGORY_FIVE_OF_A_KIND);
    for (unsigned i = 0; i < 10; i++) {
        assert_int_equal(hands_in(HR_GAME_JOKER, best_first[i]), published[i]);
    }
}

TEST(five_cards_with_wild_cards) {
    rank_every_hand(HR_GAME_JOKER, 5, hr_fastest_kernel());
    assert_wild_counts(
        (uint64_t[]){78, 624, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540});
    rank_every_hand(HR_GAME_DEUCES_WILD, 5, hr_fastest_kernel());
    assert_wild_counts(
        (uint64_t[]){672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680});
    rank_every_hand(HR_GAME_BUG, 5, hr_fastest_kernel());
    assert_wild_counts(
        (uint64_t[]){1, 204, 828, 4368, 7804, 20532, 63360, 138600, 1215024, 1418964});
}

TEST(five_cards_with_one_joker) {
    memset(hands_by_rank, 0, sizeof hands_by_rank);
    hr_card hand[] = {0, 1, 2, 3, 4};
    do {
        hands_by_rank[hr_eval(HR_GAME_JOKER, hand, 5)]++;
    } while (hr_next_combination(hand, 5, HR_JOKER + 1));
    assert_wild_counts(
        (uint64_t[]){13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540});
}

/* Brian Alspach's counts. */
TEST(seven_cards_with_the_bug) {
    rank_every_hand(HR_GAME_BUG, 7, hr_fastest_kernel());
    assert_wild_counts((uint64_t[]){1128, 210964, 307472, 4188528, 6172088, 11236028, 7470676,
                                    35553816, 64221960, 24780420});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_cards_in_high),
        cmocka_unit_test(five_cards_in_contest),
        cmocka_unit_test(the_smallest_hands_of_the_other_games),
        cmocka_unit_test(six_cards),
        cmocka_unit_test(seven_cards),
        cmocka_unit_test(seven_cards_in_razz),
        cmocka_unit_test(seven_cards_in_short_deck),
        cmocka_unit_test(five_cards_with_wild_cards),
        cmocka_unit_test(five_cards_with_one_joker),
        cmocka_unit_test(seven_cards_with_the_bug),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
