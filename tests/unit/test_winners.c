/* hr_winners_batch, and its last step alone. */
#include "support.h"

#include "check/self/self_check.h"
#include "lib/core/random.h"
#include "lib/eval/winners.h"

#include <string.h>

TEST(a_win_a_split_and_a_card_in_two_hands) {
    const card_list deals = cards_of("AsAh KsKh 7c2d  3c 8d 9h Jc Kd "
                                     "AsQh KsKh AdQc  Ac 8d 9h 4c 2s "
                                     "AsAh KsKh As2d  3c 8d 9h Jc Kd");
    uint64_t winners[3];
    hr_rank ranks[9];
    assert_int_equal(hr_winners_batch(HR_GAME_HOLDEM, deals.at, 3, 2, 5, 3, winners, ranks), 1);
    assert_memory_equal(winners, ((uint64_t[]){2, 5, 0}), sizeof winners);
    assert_int_equal(ranks[1], rank_of(HR_GAME_HIGH, "Ks Kh Kd Jc 9h"));
    assert_int_equal(ranks[6] | ranks[7] | ranks[8], 0);
}

TEST(what_the_game_cannot_deal_is_invalid) {
    static const struct {
        hr_game game;
        size_t players, hand, board;
    } refused[] = {{HR_GAME_OMAHA8, 2, 4, 5},  {HR_GAME_STUD8, 2, 7, 0},  {HR_GAME_HOLDEM, 0, 2, 5},
                   {HR_GAME_HOLDEM, 24, 2, 5}, {HR_GAME_HOLDEM, 2, 3, 4}, {HR_GAME_HOLDEM, 2, 2, 0},
                   {HR_GAME_HIGH, 11, 5, 0},   {HR_GAME_HIGH, 64, 5, 0},  {(hr_game)99, 2, 5, 0}};
    hr_card cards[64 * 5] = {0};
    assert_int_equal(hr_deal(HR_GAME_HIGH, 1, 0, HR_DECK, 1, cards, NULL), HR_OK);
    uint64_t winners = 9;
    for (size_t i = 0; i < HR_COUNT_OF(refused); i++, winners = 9) {
        hr_rank ranks[65];
        memset(ranks, 1, sizeof ranks);
        assert_int_equal(hr_winners_batch(refused[i].game, cards, refused[i].players,
                                          refused[i].hand, refused[i].board, 1, &winners, ranks),
                         1);
        assert_int_equal(winners, 0);
        for (size_t seat = 0; seat < HR_COUNT_OF(ranks); seat++) {
            assert_int_equal(ranks[seat] == 0, seat < refused[i].players);
        }
    }
    assert_int_equal(hr_winners_batch(HR_GAME_HIGH, cards, 2, 5, 0, 1, NULL, NULL), 1);
    assert_int_equal(hr_winners_batch(HR_GAME_HIGH, NULL, 2, 5, 0, 1, &winners, NULL), 1);
    assert_int_equal(winners, 0);
}

static void check_against_the_reference(const hr_scoring *scoring) {
    static check_result result;
    check_options options = {.threads = 1};
    for (; hr_kernel_at(options.kernel_count) != NULL; options.kernel_count++) {
        options.kernels[options.kernel_count] = hr_kernel_at(options.kernel_count);
    }
    if (hr_has_one_winner(scoring->game)) {
        const size_t most_seats = HR_DECK / scoring->hand; /* 250 hands for each number of them */
        assert_int_equal(check_whole_deals(scoring, 250 * most_seats, &options, &result), 0);
        assert_true(result.hands > 0);
        assert_int_equal(result.mismatches, 0);
    }
}

TEST(every_game_size_and_number_of_seats_agrees_with_the_reference) {
    for_every_scoring(check_against_the_reference);
}

TEST(a_repeat_is_found_between_any_two_places) {
    enum { ROWS = HR_DECK * HR_DECK };
    static hr_card cards[ROWS * HR_DECK];
    static uint64_t winners[ROWS];
    for (size_t width = 7; width <= HR_DECK; width += width < 15 ? 1 : 9) {
        const size_t board = 5 - (width + 1) % 2;
        assert_int_equal(hr_deal(HR_GAME_HOLDEM, 3, 0, width, width * width, cards, NULL), HR_OK);
        for (size_t row = 0; row < width * width; row++) {
            cards[row * width + row % width] = cards[row * width + row / width];
        }
        assert_int_equal(hr_winners_batch(HR_GAME_HOLDEM, cards, (width - board) / 2, 2, board,
                                          width * width, winners, NULL),
                         width * width - width);
        for (size_t row = 0; row < width * width; row++) {
            assert_int_equal(winners[row] != 0, row % width == row / width);
        }
    }
}

TEST(every_number_of_rows_stays_inside_its_buffers) {
    enum { ROWS = 300, SEATS = 6, WIDTH = 17 };
    hr_card *cards = guarded_alloc((size_t)ROWS * WIDTH);
    uint64_t *winners = guarded_alloc(ROWS * sizeof *winners);
    hr_rank *ranks = guarded_alloc((size_t)ROWS * SEATS * sizeof *ranks);
    uint64_t expected[ROWS];
    assert_int_equal(hr_deal(HR_GAME_HOLDEM, 4, 0, WIDTH, ROWS, cards, NULL), HR_OK);
    for (size_t rows = 0; rows <= ROWS; rows++) {
        const size_t first = ROWS - rows;
        assert_int_equal(hr_winners_batch(HR_GAME_HOLDEM, cards + first * WIDTH, SEATS, 2, 5, rows,
                                          winners + first, ranks + first * SEATS),
                         0);
        if (rows > 0) {
            hr_winners_batch(HR_GAME_HOLDEM, cards + first * WIDTH, SEATS, 2, 5, 1,
                             expected + first, NULL);
            assert_memory_equal(winners + first, expected + first, rows * sizeof *winners);
        }
    }
    guarded_free(cards, (size_t)ROWS * WIDTH);
    guarded_free(winners, ROWS * sizeof *winners);
    guarded_free(ranks, (size_t)ROWS * SEATS * sizeof *ranks);
}

TEST(seats_without_a_rank_are_out_of_the_deal) {
    enum { ROWS = 77, SEATS = 64 };
    static const hr_rank choices[] = {0, HR_NO_LOW, 0, HR_NO_LOW, 9841, 56, 1};
    static hr_rank ranks[SEATS][ROWS];
    const hr_rank *by_seat[SEATS];
    hr_random random = hr_random_stream(5, 0);
    for (size_t seat = 0; seat < SEATS; seat++) {
        by_seat[seat] = ranks[seat];
        for (uint32_t row = 0; row < ROWS; row++) {
            ranks[seat][row] = choices[hr_random_below(&random, 1 + row % HR_COUNT_OF(choices))];
        }
    }
    for (size_t seats = 0; seats <= SEATS; seats++) {
        uint64_t winners[ROWS];
        hr_find_winners(by_seat, seats, ROWS, winners);
        for (size_t row = 0; row < ROWS; row++) {
            uint64_t expected = 0;
            for (size_t choice = HR_COUNT_OF(choices) - 1; choice >= 4 && expected == 0; choice--) {
                for (size_t seat = 0; seat < seats; seat++) {
                    expected |= (uint64_t)(ranks[seat][row] == choices[choice]) << seat;
                }
            }
            assert_int_equal(winners[row], expected);
        }
    }
}

/* A deal from a deck of any size, in which each column may be a gap or a random byte. */
static void deal_roughly(const hr_deck_check *deals, size_t row, hr_random *random) {
    const size_t size = deals->highest + 1U - deals->lowest;
    size_t dealt = 0;
    for (size_t i = 0; i < deals->columns; i++) {
        const bool is_gap = dealt == size || hr_random_below(random, deals->columns + 1) > size / 2;
        deals->at[i][row] = is_gap ? HR_NO_CARD : (hr_card)(deals->lowest + (row + dealt++) % size);
    }
    if (row % 3 == 0) {
        deals->at[hr_random_below(random, deals->columns)][row] =
            (hr_card)hr_random_below(random, row % 2 ? 64 : 256);
    }
}

TEST(every_kernel_holds_deals_with_gaps_to_any_deck) {
    enum { ROWS = 150 };
    const hr_ranker row_by_row = {.find_bad_deals = NULL};
    static hr_card cards[HR_MAX_DEAL_COLUMNS][ROWS];
    hr_card *at[HR_MAX_DEAL_COLUMNS];
    hr_random random = hr_random_stream(1, 0);
    for (size_t columns = 1; columns <= HR_MAX_DEAL_COLUMNS; columns++) {
        at[columns - 1] = cards[columns - 1];
        const hr_deck_check deals = {at, columns, columns % 2 * 16, 51 + columns % 3, true};
        for (size_t row = 0; row < ROWS; row++) {
            deal_roughly(&deals, row, &random);
        }
        uint8_t expected[ROWS];
        const size_t bad = hr_find_bad_deals(&row_by_row, &deals, ROWS, expected);
        assert_true(bad > 0 && bad <= ROWS / 3);
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            uint8_t is_bad[ROWS];
            assert_int_equal(hr_find_bad_deals(hr_kernel_at(k)->rank, &deals, ROWS, is_bad), bad);
            assert_memory_equal(is_bad, expected, ROWS);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_holds_deals_with_gaps_to_any_deck),
        cmocka_unit_test(a_win_a_split_and_a_card_in_two_hands),
        cmocka_unit_test(what_the_game_cannot_deal_is_invalid),
        cmocka_unit_test(every_game_size_and_number_of_seats_agrees_with_the_reference),
        cmocka_unit_test(a_repeat_is_found_between_any_two_places),
        cmocka_unit_test(every_number_of_rows_stays_inside_its_buffers),
        cmocka_unit_test(seats_without_a_rank_are_out_of_the_deal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
