/* The public ranking calls. */
#include "support.h"

#include "check/reference/reference.h"
#include "lib/core/random.h"

#include <string.h>

TEST(pairs_that_other_evaluators_get_wrong) {
    static const struct {
        const char *line;
        hr_verdict high, contest;
    } cases[] = {
        {"2H 3D 5S 9C KD 2C 3H 4S 8C AH", HR_WHITE_WINS, HR_WHITE_WINS},
        {"2H 4S 4C 2D 4H 2S 8S AS QS 3S", HR_BLACK_WINS, HR_BLACK_WINS},
        {"2H 3D 5S 9C KD 2C 3H 4S 8C KH", HR_BLACK_WINS, HR_BLACK_WINS},
        {"2H 3D 5S 9C KD 2D 3H 5C 9S KH", HR_TIE, HR_TIE},
        {"AH 2D 3C 4S 5H 2C 2S 7D 8C 9H", HR_BLACK_WINS, HR_WHITE_WINS},
        {"AH 2D 3C 4S 5H 2C 3S 4D 5C 6H", HR_WHITE_WINS, HR_WHITE_WINS},
        {"QH KD AC 2S 3H 2C 2D 7D 8C 9H", HR_WHITE_WINS, HR_WHITE_WINS},
        {"TD JH QS KC AD TH JD QD KH AC", HR_TIE, HR_TIE},
        {"AS AS KD QC 2H TH JD QD KH AC", HR_INVALID, HR_INVALID},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        const card_list cards = cards_of(cases[i].line);
        assert_int_equal(hr_compare(HR_GAME_HIGH, cards.at, cards.at + 5, 5), cases[i].high);
        assert_int_equal(hr_compare(HR_GAME_CONTEST, cards.at, cards.at + 5, 5), cases[i].contest);
    }
}

TEST(known_ranks) {
    assert_int_equal(rank_of(HR_GAME_HIGH, "10s Js Qs Ks As"), 1);
    assert_int_equal(rank_of(HR_GAME_HIGH, "7s 5d 4c 3h 2s"), 7462);
    assert_int_equal(rank_of(HR_GAME_HOLDEM, "Ah5s 2c3d4hKs9d"), 1609);
    assert_int_equal(rank_of(HR_GAME_HOLDEM, "2h3h 9cThJhQhKh"), 821);
    assert_int_equal(rank_of(HR_GAME_OMAHA, "AsKs5d7c Ts7d8h4s2c"), 4894);
    assert_int_equal(rank_of(HR_GAME_RAZZ, "As 2s 3s 4s 5s Kd Kh"), 1);
    assert_int_equal(rank_of(HR_GAME_DEUCE_TO_SEVEN, "7s 5d 4c 3h 2s"), 1);
    assert_int_equal(rank_of(HR_GAME_BADUGI, "As 2d 3c 4h"), 1);
    assert_int_equal(rank_of(HR_GAME_BADUGI, "Ks Kd Kc Kh"), 1092);
}

static void check_public_calls(const hr_scoring *s) {
    enum { HANDS = 200 };
    const size_t size = s->hand + s->board;
    const bool low = s->side == HR_SIDE_LOW;
    hr_card cards[HANDS * HR_MAX_CARDS];
    hr_rank ranks[HANDS];
    assert_int_equal(hr_deal(s->game, 9, 0, size, HANDS, cards, NULL), HR_OK);
    cards[size] = size > 1 ? cards[size + 1] : HR_JOKER;
    assert_int_equal((low ? hr_eval_low_batch : hr_eval_board_batch)(s->game, cards, s->hand,
                                                                     s->board, HANDS, ranks),
                     1);
    for (size_t i = 0; i < HANDS; i++) {
        const hr_card *hand = cards + i * size;
        hr_card board[HR_MAX_BOARD];
        memcpy(board, hand + s->hand, s->board);
        assert_int_equal(ranks[i], reference_rank(s->game, s->side, hand, s->hand, s->board));
        assert_int_equal(
            (low ? hr_eval_low : hr_eval_board)(s->game, hand, s->hand, board, s->board), ranks[i]);
        assert_int_equal(hr_check_hand(s->game, hand, s->hand, board, s->board, NULL),
                         i != 1     ? HR_OK
                         : size > 1 ? HR_ERROR_REPEAT
                                    : HR_ERROR_CARD);
    }
    if (low) {
        return;
    }
    hr_rank again[HANDS];
    hr_eval_holdings(s->game, cards, s->hand, HANDS, cards + s->hand, s->board, again);
    assert_int_equal(again[0], ranks[0]);
    if (s->play != HR_PLAY_TWO_AND_THREE || s->board == HR_MAX_BOARD) {
        assert_int_equal(hr_eval(s->game, cards, size), ranks[0]);
        assert_int_equal(hr_eval_batch(s->game, cards, size, HANDS, again), 1);
        assert_memory_equal(again, ranks, sizeof ranks);
    }
}

TEST(single_and_batch_calls_agree_with_the_reference) {
    for_every_scoring(check_public_calls);
}

static void shuffle(hr_random *random, hr_card *cards, size_t count) {
    for (size_t i = count; i > 1; i--) {
        const size_t other = hr_random_below(random, (uint32_t)i);
        const hr_card card = cards[other];
        cards[other] = cards[i - 1];
        cards[i - 1] = card;
    }
}

static void check_symmetry(const hr_scoring *s) {
    enum { HANDS = 2000 };
    static hr_card cards[HANDS * HR_MAX_CARDS];
    hr_rank before[HANDS];
    hr_rank after[HANDS];
    const size_t size = s->hand + s->board;
    hr_random random = hr_random_stream(10, size);
    assert_int_equal(hr_deal(s->game, 10, 0, size, HANDS, cards, NULL), HR_OK);
    assert_int_equal(hr_fastest_kernel()->rank->rows(s, cards, HANDS, before), 0);
    for (hr_card *hand = cards; hand < cards + HANDS * size; hand += size) {
        hr_card suits[] = {0, 1, 2, 3};
        shuffle(&random, suits, HR_SUITS);
        shuffle(&random, hand, s->hand);
        shuffle(&random, hand + s->hand, s->board);
        for (size_t i = 0; i < size; i++) {
            hand[i] = hand[i] >= HR_JOKER ? hand[i]
                                          : hr_make_card(hr_face(hand[i]), suits[hr_suit(hand[i])]);
        }
    }
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        assert_int_equal(hr_kernel_at(k)->rank->rows(s, cards, HANDS, after), 0);
        assert_memory_equal(after, before, sizeof after);
    }
}

TEST(card_order_and_suit_names_change_nothing) {
    for_every_scoring(check_symmetry);
}

TEST(batches_of_pairs_match_single_comparisons) {
    enum { PAIRS = 5000 };
    static hr_card cards[PAIRS * 14];
    static uint8_t verdicts[PAIRS];
    assert_int_equal(hr_deal(HR_GAME_HIGH, 11, 0, 14, PAIRS, cards, NULL), HR_OK);
    cards[0] = cards[13] = cards[14 * 4000 + 8] = HR_DECK;
    assert_int_equal(hr_compare_batch(HR_GAME_HIGH, cards, 7, PAIRS, verdicts), 2);
    for (size_t i = 0; i < PAIRS; i++) {
        assert_int_equal(verdicts[i],
                         hr_compare(HR_GAME_HIGH, cards + 14 * i, cards + 14 * i + 7, 7));
    }
    assert_int_equal(hr_compare_batch(HR_GAME_STUD8, cards, 7, PAIRS, verdicts), PAIRS);
    assert_int_equal(verdicts[1], HR_INVALID);
}

TEST(wrong_arguments_are_invalid) {
    const card_list cards = cards_of("6c 7d 8h 9s Jc Qd Kh As Ac Ad Ah 2c");
    hr_rank ranks[2] = {7, 7};
    assert_int_equal(hr_eval((hr_game)99, cards.at, 5), 0);
    assert_int_equal(hr_eval(HR_GAME_HIGH, NULL, 5), 0);
    assert_int_equal(hr_eval_low(HR_GAME_HIGH, cards.at, 5, NULL, 0), 0);
    assert_int_equal(hr_eval_board(HR_GAME_HOLDEM, cards.at, 2, NULL, 5), 0);
    assert_int_equal(hr_eval_batch(HR_GAME_CONTEST, cards.at, 6, 2, ranks), 2);
    assert_int_equal(ranks[0] | ranks[1], 0);
    assert_int_equal(hr_eval_batch(HR_GAME_HIGH, NULL, 5, 0, NULL), 0);
    assert_int_equal(hr_eval_batch(HR_GAME_OMAHA, cards.at, SIZE_MAX, 1, ranks), 1);
    for (size_t count = 0; count <= cards.count; count++) {
        assert_int_equal(hr_eval(HR_GAME_HIGH, cards.at, count) != 0, count >= 5 && count <= 7);
        assert_int_equal(hr_eval(HR_GAME_HOLDEM, cards.at, count) != 0, count >= 5 && count <= 7);
        assert_int_equal(hr_eval(HR_GAME_OMAHA, cards.at, count) != 0, count >= 9 && count <= 11);
    }
    assert_int_equal(rank_of(HR_GAME_SHORT_DECK, "Ah Kh Qh Jh 9h 5c"), 0);
    assert_int_equal(rank_of(HR_GAME_HIGH, "As As As As As"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_that_other_evaluators_get_wrong),
        cmocka_unit_test(known_ranks),
        cmocka_unit_test(single_and_batch_calls_agree_with_the_reference),
        cmocka_unit_test(card_order_and_suit_names_change_nothing),
        cmocka_unit_test(batches_of_pairs_match_single_comparisons),
        cmocka_unit_test(wrong_arguments_are_invalid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
