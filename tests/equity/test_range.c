/* The syntax of ranges. */
#include "support.h"

#include "lib/equity/range.h"

#include <string.h>

typedef struct {
    size_t count;
    hr_combo combos[HR_MAX_COMBOS];
} combo_list;

static hr_status parse(hr_game game, const char *text, combo_list *range, hr_error *error) {
    return hr_parse_range(game, text, strlen(text), range->combos, HR_MAX_COMBOS, &range->count,
                          error);
}

static combo_list range_of(const char *text) {
    combo_list range;
    hr_error error;
    if (parse(HR_GAME_HOLDEM, text, &range, &error) != HR_OK) {
        fail_msg("%s: %s", text, error.message);
    }
    return range;
}

TEST(terms_have_their_sizes) {
    static const struct {
        const char *text;
        size_t count;
    } cases[] = {
        {"AsKs", 1},
        {"AK", 16},
        {"AKs", 4},
        {"AKo", 12},
        {"22", 6},
        {"QQ+", 18},
        {"A2s+", 48},
        {"99-22", 48},
        {"A5s-A2s", 16},
        {"T9s-76s", 16},
        {"6c5c,AQo+", 25},
        {"random", 1326},
        {"T9s+", 4},
        {"AA:0", 0},
        {"22+ Ax+ K9s+", 286},
        {"AsXx", 51},
        {"15%", 200},
        {"0%", 0},
        {"random,72o:0", 1314},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        assert_int_equal(range_of(cases[i].text).count, cases[i].count);
    }
    combo_list range;
    assert_int_equal(parse(HR_GAME_SHORT_DECK, "random", &range, NULL), HR_OK);
    assert_int_equal(range.count, 630);
}

TEST(spellings_mean_the_same) {
    static const char *const pairs[][2] = {
        {"AKs", "AcKc,AdKd,AhKh,AsKs"},
        {"22", "2c2d 2c2h 2c2s 2d2h 2d2s 2h2s"},
        {"AK", "AKs,AKo"},
        {"QQ+", "QQ,KK,AA"},
        {"K9o+", "K9o,KTo,KJo,KQo"},
        {"A5s-A2s", "A5s,A4s,A3s,A2s"},
        {"A2s-A5s", "A5s-A2s"},
        {"T9s-76s", "T9s,98s,87s,76s"},
        {"64-86", "86,75,64"},
        {"22-44", "22,33,44"},
        {"AK-AK", "AK"},
        {"aks, qQ+\tRANDOM:0.5\n", "random:.5"},
        {"1010+,A10S,10h9h", "TT+,ATs,Th9h"},
        {"KA,2As", "AK,A2s"},
        {"As Ks", "AsKs"},
        {"AA: 0.5,KK:50%,QQ@50,[50]JJ,TT[/50] [50.0] 99 [/50]88:5e-1", "88+:0.5"},
        {"AA:1e-05", "AA:0.00001"},
        {"Kxs,10xo", "K2s+,T2o+"},
        {"Kx+", "K2+,A2+"},
        {"xx", "random"},
        {"any2", "*"},
        {"XxXx", "100%"},
        {"3%", "99+,AKs"},
        {"1%-2%", "QQ,JJ"},
        {"A♠K♠", "KSAS"},
        {"{ TT+, AQ+ }\n", "TT+,AQ+"},
        {"{As Ks}", "AsKs"},
        {"100:TT+,AQs+,40:AJo,KQo", "TT+,AQs+,AJo:0.4,KQo:0.4"},
        {"AA,12.5: KK,QQ:1,[50]JJ[/50],TT", "AA,KK:0.125,QQ,JJ:0.5,TT:0.125"},
        {"99,75:22,55:0.5,44:1,33:50%", "99,22:0.75,55:0.5,44,33:0.5"},
        {"random,0:72o", "random,72o:0"},
        {"AA:0.1,QQ+,AA:0.2,KK+:0.3,AA:0.4,QQ+:0.5,AA:0.6", "QQ+:0.5,AA:0.6"},
        {"AA:0.5,QQ+", "QQ+:1.0"},
        {"QQ+,AA:0.25,AsAh:0", "QQ,KK,AA:0.250,AhAs:0.0"},
    };
    for (size_t i = 0; i < HR_COUNT_OF(pairs); i++) {
        const combo_list a = range_of(pairs[i][0]);
        const combo_list b = range_of(pairs[i][1]);
        assert_int_equal(a.count, b.count);
        for (size_t c = 0; c < a.count; c++) {
            assert_memory_equal(a.combos[c].cards, b.combos[c].cards, 2);
            assert_true(a.combos[c].weight == b.combos[c].weight);
        }
    }
}

TEST(combinations_come_highest_first_with_their_weights) {
    const combo_list range = range_of("2c3d:0.37,KhAs:0.000000001");
    assert_memory_equal(range.combos[0].cards, cards_of("AsKh").at, 2);
    assert_memory_equal(range.combos[1].cards, cards_of("3d2c").at, 2);
    assert_true(range.combos[0].weight == 1e-9 && range.combos[1].weight == 0.37);
}

TEST(what_cannot_be_read_is_an_error_at_its_column) {
    static const struct {
        const char *text;
        size_t column;
    } cases[] = {
        {"", 1},
        {" , ", 1},
        {"AA,XY", 4},
        {"AA,K", 5},
        {"AKx", 3},
        {"AAs", 3},
        {"AKso", 4},
        {"QQ++", 4},
        {"QQ+KK", 4},
        {"99-", 4},
        {"99-A2", 4},
        {"A5s-A2o", 5},
        {"A5s-K2s", 5},
        {"AA-A2", 4},
        {"99-22+", 6},
        {"As", 1},
        {"AsKsQs", 1},
        {"AsAs", 3},
        {"As As", 4},
        {"As Ks Qs", 1},
        {"AA:", 4},
        {"AA:.", 4},
        {"AA:1.5", 4},
        {"AA:50", 4},
        {"AA:-1", 4},
        {"AA:0.5.1", 7},
        {"AA:1e-10", 4},
        {"AA:1e", 4},
        {"AA@101", 4},
        {"AA:101%", 4},
        {"AA: 0,75", 6},
        {"[50]AA", 1},
        {"[50]AA[/40]", 7},
        {"AA[/50]", 3},
        {"101%", 1},
        {"5%-", 4},
        {"2x", 1},
        {":0.5", 1},
        {"randomly", 7},
        {"AA(55)", 3},
        {"A♠K♠,Z", 6},
        {"AA # KK", 4},
        {" {AA,KK", 2},
        {"{", 1},
        {"{}", 1},
        {"AA}", 3},
        {"{AA},{KK}", 4},
        {"101:AA", 1},
        {"40:AZ", 5},
        {"55:50", 4},
        {"37,5:AJo", 3},
        {"{37,5:AJo}", 4},
        {"[50]40:AA[/50]", 5},
        {"AZ,AZ,AZ,AA:7", 2},
        {"AA:0.0000000001", 4},
        {"AA:0.000000000000000000000000001", 4},
    };
    for (size_t i = 0; i < HR_COUNT_OF(cases); i++) {
        combo_list range;
        hr_error error = {HR_OK, 0, 0, ""};
        if (parse(HR_GAME_HOLDEM, cases[i].text, &range, &error) == HR_OK ||
            error.column != cases[i].column || range.count != 0) {
            fail_msg("'%s': column %d, %s", cases[i].text, (int)error.column, error.message);
        }
    }
}

TEST(the_game_and_the_buffer_are_checked) {
    combo_list range;
    assert_int_equal(parse(HR_GAME_SHORT_DECK, "22+", &range, NULL), HR_ERROR_CARD);
    assert_int_equal(parse(HR_GAME_SHORT_DECK, "As5s", &range, NULL), HR_ERROR_CARD);
    assert_int_equal(parse(HR_GAME_OMAHA, "AA", &range, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(hr_parse_range(HR_GAME_HOLDEM, "AA", 2, range.combos, 5, &range.count, NULL),
                     HR_ERROR_COUNT);
    assert_int_equal(hr_parse_range(HR_GAME_HOLDEM, NULL, 2, range.combos, 6, &range.count, NULL),
                     HR_ERROR_ARGUMENT);
}

TEST(each_name_of_the_grid_reads_as_its_own_cell) {
    size_t total = 0;
    for (size_t cell = 0; cell < HR_STARTING_HANDS; cell++) {
        const combo_list range = range_of(hr_starting_hand_name(cell));
        for (size_t i = 0; i < range.count; i++, total++) {
            const hr_card *cards = range.combos[i].cards;
            assert_int_equal(hr_starting_hand(hr_card_bit(cards[0]) | hr_card_bit(cards[1])), cell);
        }
    }
    assert_int_equal(total, HR_MAX_COMBOS);
    assert_null(hr_starting_hand_name(HR_STARTING_HANDS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_have_their_sizes),
        cmocka_unit_test(spellings_mean_the_same),
        cmocka_unit_test(combinations_come_highest_first_with_their_weights),
        cmocka_unit_test(what_cannot_be_read_is_an_error_at_its_column),
        cmocka_unit_test(the_game_and_the_buffer_are_checked),
        cmocka_unit_test(each_name_of_the_grid_reads_as_its_own_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
