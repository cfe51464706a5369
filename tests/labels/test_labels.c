/* hr_label_batch, on cases worked out from the rules, and against the reference. */
#include "support.h"

#include "check/self/label_check.h"
#include "lib/core/random.h"

#include <string.h>

typedef struct {
    size_t invalid;
    uint8_t made, draw, starting_hand;
    uint16_t nut_rank;
    hr_texture texture;
} labels;

static labels labels_of(hr_game game, const char *hand, const char *board) {
    card_list row = cards_of(hand);
    const card_list common = board[0] != '\0' ? cards_of(board) : (card_list){.count = 0};
    memcpy(row.at + row.count, common.at, common.count);
    labels found;
    memset(&found, 0x7F, sizeof found);
    found.invalid =
        hr_label_batch(game, row.at, row.count, common.count, 1, &found.made, &found.draw,
                       &found.nut_rank, &found.texture, &found.starting_hand);
    return found;
}

typedef struct {
    const char *hand, *board, *made, *draw;
    unsigned nut_rank; /* 0 where it is not stated */
} labelled_case;

static void check_cases(hr_game game, const labelled_case *cases, size_t count) {
    for (const labelled_case *c = cases; c < cases + count; c++) {
        const labels found = labels_of(game, c->hand, c->board);
        const char *made = hr_made_name(found.made);
        const char *draw = hr_draw_name(found.draw);
        assert_int_equal(found.invalid, 0);
        if (strcmp(made, c->made) != 0 || strcmp(draw, c->draw) != 0 ||
            (c->nut_rank != 0 && found.nut_rank != c->nut_rank)) {
            fail_msg("%s on %s: %s, %s, %u", c->hand, c->board, made, draw, found.nut_rank);
        }
    }
}

TEST(holdem) {
    static const labelled_case cases[] = {
        {"AhKd", "Ks7c2d", "top pair", "no draw", 8},
        {"9s9d", "Ks7c2d", "pocket pair below top", "no draw", 21},
        {"7h7s", "Ks7c2d", "set", "no draw", 2},
        {"AsAd", "7c7d2h", "overpair", "no draw", 15},
        {"KsQd", "7c7d2h", "king high", "no draw", 47},
        {"As2s", "7c7d2h", "second pair", "no draw", 26},
        {"Ah7h", "7c7d2h", "trips", "backdoor flush draw", 3},
        {"Ks7h", "Kd7c2d2h", "two pair", "no draw", 14},
        {"3s3d", "KsKd7c7h2d", "nothing", "no draw", 21},
        {"Ac2c", "As3c4c", "top pair", "combo draw", 17},
        {"5h4d", "As7c3d", "nothing", "straight draw", 89},
        {"8h2d", "Ts9c8dJh", "low pair", "no draw", 27},
        {"Qh2d", "9sTcJdQsKh", "nothing", "no draw", 2},
        {"AsAd", "7c7d7h7s", "ace high", "no draw", 1},
        {"AsAd", "KcKdKh7s7d", "full house", "no draw", 9}, /* four kings have 7 kickers */
        {"Ks7h", "QcQdKh7s", "top pair", "no draw", 0},
        {"2h3d", "AhKh9h7h5h", "nothing", "no draw", 0},
        {"6h3d", "AhKh9h7h5h", "flush", "no draw", 0},
        {"AhKh", "QhJhTh", "straight flush", "no draw", 1},
        {"AhKd", "QsJc2d", "ace high", "gutshot", 0},
        {"5h2d", "6s7c8dTh", "nothing", "gutshot", 0}, /* a nine gives the board as much */
        {"AsKs", "2h7h9hJh", "ace high", "no draw", 0},
        {"9h8d", "7h6h5c2h", "straight", "flush draw", 0},
    };
    check_cases(HR_GAME_HOLDEM, cases, HR_COUNT_OF(cases));
}

TEST(short_deck_has_its_own_straights_and_order) {
    static const labelled_case cases[] = {
        {"As6d", "7c8h9s", "straight", "no draw", 3},
        {"AsKd", "6c7h8s", "ace high", "gutshot", 0},
        {"AhKh", "Qh7h6h7d", "flush", "no draw", 2}, /* only four sevens beat it */
        {"8c8d", "8h9sTcJd", "set", "no draw", 0},
        {"8c8d", "8h9sTcJdQh", "nothing", "no draw", 3},
    };
    check_cases(HR_GAME_SHORT_DECK, cases, HR_COUNT_OF(cases));
    static const labelled_case with_trips[] = {{"8c8d", "8h9sTcJdQh", "set", "no draw", 5}};
    check_cases(HR_GAME_SHORT_DECK_TRIPS, with_trips, HR_COUNT_OF(with_trips));
    assert_int_equal(labels_of(HR_GAME_SHORT_DECK, "KsKd", "As6d7c").texture.in_straight, 3);
    assert_int_equal(labels_of(HR_GAME_HOLDEM, "KsKd", "As6d7c").texture.in_straight, 2);
}

TEST(omaha_has_nut_ranks_and_textures) {
    const labels flush = labels_of(HR_GAME_OMAHA, "KhQh2c3c", "Jh7h2h2s");
    /* Four deuces are blocked. Jacks full, sevens full, and deuces full of jacks or of sevens beat
     * it, as does the ace of hearts with any of seven others. */
    assert_int_equal(flush.nut_rank, 1 + 4 + 7);
    assert_memory_equal(&flush.texture, (&(hr_texture){2, 3, 2}), sizeof(hr_texture));
    assert_true(flush.invalid == 0 && flush.made == 0 && flush.draw == 0);
    assert_int_equal(flush.starting_hand, HR_STARTING_HANDS);
    /* The lone ace makes no flush, but keeps every flush with an ace from the opponent. */
    assert_int_equal(labels_of(HR_GAME_OMAHA8, "AhJcJd3c4c", "Jh7h2h").nut_rank, 1 + 9 * 8 / 2);
}

TEST(before_the_flop_there_is_only_the_starting_hand) {
    const labels found = labels_of(HR_GAME_HOLDEM, "KsAs", "");
    assert_string_equal(hr_starting_hand_name(found.starting_hand), "AKs");
    assert_true(found.invalid == 0 && found.made == 0 && found.draw == 0 && found.nut_rank == 0);
    assert_memory_equal(&found.texture, &(hr_texture){0}, sizeof(hr_texture));
}

TEST(invalid_rows_get_no_labels) {
    const labels all[] = {labels_of(HR_GAME_HOLDEM, "AsKs", "As7c2d"),
                          labels_of(HR_GAME_HOLDEM, "AsAs", ""),
                          labels_of(HR_GAME_SHORT_DECK, "As2s", ""),
                          labels_of(HR_GAME_HOLDEM, "AsKs", "7c2d"),
                          labels_of(HR_GAME_SHORT_DECK, "AsKs", "7c2d9h"),
                          labels_of(HR_GAME_HIGH, "AsKs7c2d9h", ""),
                          labels_of((hr_game)99, "AsKs", "7c2d9h"),
                          labels_of(HR_GAME_OMAHA, "AsKs", "7c2d9h")};
    for (const labels *one = all; one < all + HR_COUNT_OF(all); one++) {
        assert_int_equal(one->invalid, 1);
        assert_true(one->made == 0 && one->draw == 0 && one->nut_rank == 0);
        assert_true(one->texture.same_face == 0 && one->starting_hand == HR_STARTING_HANDS);
    }
    assert_int_equal(hr_label_batch(HR_GAME_HOLDEM, NULL, 2, 3, 7, NULL, NULL, NULL, NULL, NULL),
                     7);
    assert_true(hr_made_name(0) == NULL && hr_made_name(HR_MADE_NOTHING + 1) == NULL);
    assert_true(hr_draw_name(0) == NULL && hr_draw_name(HR_DRAW_NONE + 1) == NULL);
}

TEST(any_bytes_leave_the_other_rows_alone) {
    enum { ROWS = 1100, WIDTH = 7 };
    static uint8_t made[ROWS];
    static uint8_t draws[ROWS];
    static uint16_t nut_ranks[ROWS];
    hr_card *cards = guarded_alloc(ROWS * WIDTH);
    hr_deal(HR_GAME_HOLDEM, 1, 0, WIDTH, ROWS, cards, NULL);
    hr_random random = hr_random_stream(1, 0);
    for (size_t row = 0; row < ROWS; row += 3) {
        cards[row * WIDTH + hr_random_below(&random, WIDTH)] = (hr_card)(255 - row % 204);
    }
    assert_int_equal(
        hr_label_batch(HR_GAME_HOLDEM, cards, 2, 5, ROWS, made, draws, nut_ranks, NULL, NULL),
        (ROWS + 2) / 3);
    for (size_t row = 0; row < ROWS; row++) {
        labels alone;
        hr_label_batch(HR_GAME_HOLDEM, cards + row * WIDTH, 2, 5, 1, &alone.made, &alone.draw,
                       &alone.nut_rank, NULL, NULL);
        assert_int_equal(made[row] == 0, row % 3 == 0);
        assert_true(made[row] == alone.made && draws[row] == alone.draw &&
                    nut_ranks[row] == alone.nut_rank);
    }
    guarded_free(cards, ROWS * WIDTH);
}

static size_t one_too_high_on_rivers(hr_game game, const hr_card *cards, size_t hand_count,
                                     size_t board_count, size_t rows, uint8_t *made, uint8_t *draws,
                                     uint16_t *nut_ranks, hr_texture *textures, uint8_t *hands) {
    hr_label_batch(game, cards, hand_count, board_count, rows, made, draws, nut_ranks, textures,
                   hands);
    nut_ranks[rows - 1] += board_count == 5;
    return 0;
}

TEST(the_check_finds_a_wrong_label_on_any_number_of_threads) {
    label_result alone;
    label_result shared;
    check_labels(one_too_high_on_rivers, HR_GAME_OMAHA, 3, &(check_options){.threads = 1}, &alone);
    check_labels(one_too_high_on_rivers, HR_GAME_OMAHA, 3, &(check_options){.threads = 3}, &shared);
    assert_true(alone.mismatches == 3 && shared.mismatches == 3);
    assert_string_equal(alone.first.label, "nut_rank");
    assert_string_equal(alone.first.cards, shared.first.cards);
}

TEST(short_deck_agrees_with_the_reference) {
    const uint64_t boards = rounds(90);
    label_result result;
    assert_int_equal(check_labels(hr_label_batch, HR_GAME_SHORT_DECK_TRIPS, boards,
                                  &(check_options){.threads = 2, .seed = 5}, &result),
                     0);
    assert_int_equal(result.hands, 573 * 528 + boards * (496 + 465));
    assert_int_equal(result.mismatches, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holdem),
        cmocka_unit_test(short_deck_has_its_own_straights_and_order),
        cmocka_unit_test(omaha_has_nut_ranks_and_textures),
        cmocka_unit_test(before_the_flop_there_is_only_the_starting_hand),
        cmocka_unit_test(invalid_rows_get_no_labels),
        cmocka_unit_test(any_bytes_leave_the_other_rows_alone),
        cmocka_unit_test(the_check_finds_a_wrong_label_on_any_number_of_threads),
        cmocka_unit_test(short_deck_agrees_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
