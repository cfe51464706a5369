/* Categories, descriptions, reasons and the cards that play. */
#include "support.h"

#include "check/reference/reference.h"

#include <stdlib.h>
#include <string.h>

TEST(descriptions) {
    static const struct {
        hr_game game;
        const char *cards, *best, *words;
    } cases[] = {
        {HR_GAME_HIGH, "3d 5h 9c Kd Ah", "AhKd9c5h3d",
         "ace high, with king, nine, five and three kickers"},
        {HR_GAME_HIGH, "4c 9s 7d Kh 9d", "9s9dKh7d4c",
         "pair of nines, with king, seven and four kickers"},
        {HR_GAME_HIGH, "6c 6d Ks Kh 8d 2c 2d", "KsKh6c6d8d",
         "two pair, kings and sixes, with an eight kicker"},
        {HR_GAME_HIGH, "Ah 2d 3c 4s 5h", "5h4s3c2dAh", "straight, five high"},
        {HR_GAME_HIGH, "Ts Th 3s 3h 3d", "3s3h3dTsTh", "full house, threes over tens"},
        {HR_GAME_HIGH, "9c 9h Th Jh Qh Kh", "KhQhJhTh9h", "straight flush, king high"},
        {HR_GAME_SHORT_DECK, "Ah 6c 7d 8s 9h", "9h8s7d6cAh", "straight, nine high"},
        {HR_GAME_RAZZ, "Ah 2h 3h 4h 7h Kd", "7h4h3h2hAh", "seven low, 7-4-3-2-A"},
        {HR_GAME_BADUGI, "Ah 2h 3c 8d", "8d3cAh", "three cards, eight low, 8-3-A"},
        {HR_GAME_OMAHA, "AsKs5d7c Ts7d8h4s2c", "7c7dAsTs8h",
         "pair of sevens, with ace, ten and eight kickers"},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        const card_list cards = cards_of(cases[i].cards);
        const size_t board = hr_implied_board(&hr_games[cases[i].game], cards.count);
        const size_t hand = cards.count - board;
        char text[HR_TEXT_SIZE];
        hr_describe(cases[i].game, rank_of(cases[i].game, cases[i].cards), text, sizeof text);
        assert_string_equal(text, cases[i].words);
        hr_card best[5];
        const size_t count =
            hr_best_cards(cases[i].game, cards.at, hand, cards.at + hand, board, best);
        hr_format_cards(best, count, text, sizeof text);
        assert_string_equal(text, cases[i].best);
    }
}

TEST(reasons) {
    static const struct {
        hr_game game;
        const char *first, *second, *words;
    } cases[] = {
        {HR_GAME_HIGH, "9s9dQh7d4c", "9c9hKh7s4d",
         "both have a pair of nines; king kicker beats queen"},
        {HR_GAME_HIGH, "KsKdQh7d4c", "9c9hKh7s4d", "a pair of kings beats a pair of nines"},
        {HR_GAME_HIGH, "2s3s4s5s7s", "AcKdQhJsTs", "a flush beats a straight"},
        {HR_GAME_HIGH, "TdJhQsKcAd", "ThJdQdKhAc", "both have a straight, ace high"},
        {HR_GAME_HIGH, "3s3h3dTsTh", "3s3h3d9s9h",
         "a full house, threes over tens, beats a full house, threes over nines"},
        {HR_GAME_RAZZ, "7s5d3c2hAh", "7s6d3c2hAh", "both have seven low; five beats six"},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        char text[HR_TEXT_SIZE];
        hr_explain(cases[i].game, rank_of(cases[i].game, cases[i].first),
                   rank_of(cases[i].game, cases[i].second), text, sizeof text);
        assert_string_equal(text, cases[i].words);
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(a, b);
}

TEST(every_rank_has_its_own_description_and_all_text_fits) {
    static char texts[HR_MOST_RANKS][HR_TEXT_SIZE];
    for (hr_game game = 0; hr_game_name(game) != NULL; game++) {
        const hr_rank count = hr_rank_count(game);
        for (hr_rank rank = 1; rank <= count; rank++) {
            assert_in_range(hr_describe(game, rank, texts[rank - 1], HR_TEXT_SIZE), 8,
                            HR_TEXT_SIZE - 1);
            assert_in_range(hr_explain(game, rank, rank, NULL, 0), 8, HR_TEXT_SIZE - 1);
            assert_in_range(hr_explain(game, rank, rank % count + 1, NULL, 0), 8, HR_TEXT_SIZE - 1);
        }
        qsort(texts, count, HR_TEXT_SIZE, by_text);
        for (size_t i = 1; i < count; i++) {
            assert_string_not_equal(texts[i - 1], texts[i]);
        }
        assert_int_equal(hr_rank_category(game, 0), HR_CATEGORY_INVALID);
        assert_int_equal(hr_rank_category(game, count + 1), HR_CATEGORY_INVALID);
    }
}

TEST(text_is_cut_as_snprintf_cuts_it) {
    char text[5];
    assert_int_equal(hr_describe(HR_GAME_HIGH, 1, text, sizeof text),
                     strlen("straight flush, ace high"));
    assert_string_equal(text, "stra");
}

static void check_best_cards(const hr_scoring *s) {
    for (uint64_t deal = 0; deal < 300; deal++) {
        hr_card cards[HR_MAX_CARDS];
        hr_card best[5];
        assert_int_equal(hr_deal(s->game, 12, deal, s->hand + s->board, 1, cards, NULL), HR_OK);
        const bool low = s->side == HR_SIDE_LOW;
        const size_t count = (low ? hr_best_low_cards : hr_best_cards)(
            s->game, cards, s->hand, cards + s->hand, s->board, best);
        const reference_score score =
            reference_score_best(s->game, s->side, cards, s->hand, s->board);
        assert_int_equal(count == 0, score == REFERENCE_NO_LOW);
        if (count == 0) {
            continue;
        }
        assert_int_equal(reference_score_exactly(low ? HR_GAME_RAZZ : s->game, best, count), score);
        size_t from_hand = 0;
        for (size_t i = 0; i < count; i++) {
            assert_non_null(memchr(cards, best[i], s->hand + s->board));
            assert_null(memchr(best, best[i], i));
            from_hand += memchr(cards, best[i], s->hand) != NULL;
        }
        assert_true(s->play != HR_PLAY_TWO_AND_THREE || from_hand == 2);
    }
}

TEST(the_best_cards_come_from_the_hand_and_score_as_it_does) {
    for_every_scoring(check_best_cards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptions),
        cmocka_unit_test(reasons),
        cmocka_unit_test(every_rank_has_its_own_description_and_all_text_fits),
        cmocka_unit_test(text_is_cut_as_snprintf_cuts_it),
        cmocka_unit_test(the_best_cards_come_from_the_hand_and_score_as_it_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
