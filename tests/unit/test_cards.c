/* Cards to and from text, games by name, and dealing. */
#include "support.h"

#include "lib/text/tokenizer.h"

#include <string.h>

TEST(every_card_survives_a_round_trip) {
    hr_card deck[2 * HR_DECK + 1];
    hr_card again[sizeof deck];
    char text[2 * sizeof deck + 1];
    for (size_t i = 0; i < sizeof deck; i++) {
        deck[i] = (hr_card)(i % HR_DECK);
    }
    assert_int_equal(hr_format_cards(deck, sizeof deck, text, sizeof text), 2 * sizeof deck);
    assert_memory_equal(text, "2c2d2h2s3c", 10);
    size_t count = 0;
    assert_int_equal(hr_parse_cards(text, strlen(text), again, sizeof again, &count, NULL), HR_OK);
    assert_int_equal(count, sizeof deck);
    assert_memory_equal(again, deck, sizeof deck);
}

TEST(two_letter_words_read_alike_on_the_short_and_the_long_way) {
    for (unsigned pair = 0; pair < 256 * 256; pair++) {
        const char twice[] = {(char)pair, (char)(pair >> 8), (char)pair, (char)(pair >> 8)};
        hr_spelled_card alone = {0};
        hr_spelled_card together[2] = {{0}};
        const size_t count = hr_word_cards(twice, 2, &alone, 1);
        assert_int_equal(hr_word_cards(twice, 4, together, 2), 2 * count);
        assert_true(count == 0 ||
                    (alone.card == together[0].card && alone.face == together[0].face));
    }
}

TEST(spellings) {
    static const char *const spellings[] = {
        "Ts Ah 2d Kc",
        "10S,aH;2d\tkC",
        "S10 HA D2 CK",
        "TsAh2dKc",
        "s10hAd2cK",
        "10♠ A♥ 2♦ K♣",
        "T♤A♡2♢K♧",
        "10♠️\u00a0A♥️ 2♦︎ ♣K",
        "['Ts', \"Ah\"] | (2d) {Kc}",
        "Ts Ah 2d Kc # As too",
        "“Ts” ‘Ah’\n2d\r\nKc",
    };
    for (size_t i = 0; i < HR_COUNT_OF(spellings); i++) {
        const card_list cards = cards_of(spellings[i]);
        assert_int_equal(cards.count, 4);
        assert_memory_equal(cards.at, ((hr_card[]){35, 50, 1, 44}), 4);
    }
}

TEST(errors_name_the_column_and_the_cause) {
    static const struct {
        const char *text;
        hr_status status;
        size_t column;
        const char *words;
    } cases[] = {
        {"Zz Kd", HR_ERROR_SYNTAX, 1, "'Zz'"},     {"A♠ 1s", HR_ERROR_SYNTAX, 4, "'1s'"},
        {"Kd 6с", HR_ERROR_SYNTAX, 5, "U+0441"},   {"AsKdx", HR_ERROR_SYNTAX, 1, "'AsKdx'"},
        {"AsDK", HR_ERROR_SYNTAX, 1, "'AsDK'"},    {"As \033[2J", HR_ERROR_SYNTAX, 4, "'\\x1b'"},
        {"A\xff", HR_ERROR_SYNTAX, 2, "0xFF"},     {"White: As", HR_ERROR_SYNTAX, 1, "'White:'"},
        {"#N/A As", HR_ERROR_SYNTAX, 1, "'#N/A'"}, {"As KdQh2c", HR_ERROR_COUNT, 8, "more than 3"},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        hr_card cards[3];
        size_t count = 0;
        hr_error error;
        assert_int_equal(
            hr_parse_cards(cases[i].text, strlen(cases[i].text), cards, 3, &count, &error),
            cases[i].status);
        assert_int_equal(error.column, cases[i].column);
        assert_non_null(strstr(error.message, cases[i].words));
    }
}

TEST(games_by_name) {
    hr_game found = HR_GAME_HIGH;
    for (hr_game game = 0; hr_game_name(game) != NULL; game++) {
        assert_int_equal(hr_parse_game(hr_game_name(game), &found, NULL), HR_OK);
        assert_int_equal(found, game);
    }
    hr_error error;
    assert_int_equal(hr_parse_game("whist", &found, &error), HR_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "badugi"));
}

TEST(deals_are_uniform_and_can_be_made_in_parts) {
    enum { DEALS = 52000, SIZE = 10 };
    static hr_card cards[DEALS][SIZE];
    assert_int_equal(hr_deal(HR_GAME_HIGH, 1, 0, SIZE, DEALS, cards[0], NULL), HR_OK);
    for (size_t position = 0; position < SIZE; position++) {
        int seen[HR_DECK] = {0};
        for (size_t deal = 0; deal < DEALS; deal++) {
            assert_null(memchr(cards[deal], cards[deal][position], position));
            seen[cards[deal][position]]++;
        }
        int chi_square = 0;
        for (size_t card = 0; card < HR_DECK; card++) {
            chi_square += (seen[card] - 1000) * (seen[card] - 1000);
        }
        assert_in_range(chi_square / 1000, 20, 100); /* 51 degrees of freedom */
    }
    hr_card part[SIZE];
    assert_int_equal(hr_deal(HR_GAME_HIGH, 1, 777, SIZE, 1, part, NULL), HR_OK);
    assert_memory_equal(part, cards[777], SIZE);
    assert_int_equal(hr_deal(HR_GAME_SHORT_DECK, 1, 0, 37, 1, cards[0], NULL), HR_ERROR_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_card_survives_a_round_trip),
        cmocka_unit_test(two_letter_words_read_alike_on_the_short_and_the_long_way),
        cmocka_unit_test(spellings),
        cmocka_unit_test(errors_name_the_column_and_the_cause),
        cmocka_unit_test(games_by_name),
        cmocka_unit_test(deals_are_uniform_and_can_be_made_in_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
