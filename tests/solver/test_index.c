/* The index, judged by trying all 24 ways to rename the suits. */
#include "support.h"

#include "lib/core/combinations.h"
#include "lib/index/index.h"

#include <stdlib.h>
#include <string.h>

enum { RENAMINGS = 24, WIDEST = 7 };

static const size_t board_counts[] = {0, 3, 4, 5};

static hr_card renamed(hr_card card, unsigned renaming) {
    static const char orders[RENAMINGS][5] = {"0123", "0132", "0213", "0231", "0312", "0321",
                                              "1023", "1032", "1203", "1230", "1302", "1320",
                                              "2013", "2031", "2103", "2130", "2301", "2310",
                                              "3012", "3021", "3102", "3120", "3201", "3210"};
    return (hr_card)(card - card % 4 + orders[renaming][card % 4] - '0');
}

static uint64_t renamed_set(const hr_card *cards, size_t count, unsigned renaming) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= UINT64_C(1) << renamed(cards[i], renaming);
    }
    return set;
}

static bool differ_only_by_suits(const hr_card *one, const hr_card *other, size_t board_count) {
    bool found = false;
    for (unsigned r = 0; r < RENAMINGS; r++) {
        found |= renamed_set(one, 2, r) == renamed_set(other, 2, 0) &&
                 renamed_set(one + 2, board_count, r) == renamed_set(other + 2, board_count, 0);
    }
    return found;
}

static uint32_t index_of(const hr_card *cards, size_t board_count) {
    uint32_t index = 0;
    const size_t invalid = hr_index_batch(cards, board_count, 1, &index);
    assert_int_equal(invalid, index == UINT32_MAX);
    return index;
}

static uint32_t index_of_text(const char *text) {
    const card_list cards = cards_of(text);
    return index_of(cards.at, cards.count - 2);
}

TEST(the_numbers_are_those_of_hand_isomorphism) {
    assert_int_equal(index_of_text("8d7h"), 26);
    assert_int_equal(index_of_text("9s9h JsAh7h"), 861257);
    assert_int_equal(index_of_text("2c3d 9dTc8h9s"), 3740803);
    assert_int_equal(index_of_text("Qc4h 8s9c6s7d5s"), 12200523);
    static const uint32_t counts[] = {169, 0, 0, 1286792, 13960050, 123156254, 0};
    for (size_t i = 0; i < HR_COUNT_OF(counts); i++) {
        assert_int_equal(hr_index_count(i), counts[i]);
    }
}

static void assert_round_trip(size_t board_count, uint32_t step) {
    enum { ROWS = 1000 };
    const uint32_t count = hr_index_count(board_count);
    for (uint32_t next = (count - 1) % step; next < count;) {
        uint32_t indices[ROWS];
        uint32_t back[ROWS];
        hr_card cards[ROWS * WIDEST];
        size_t rows = 0;
        for (; rows < ROWS && next < count; next += step) {
            indices[rows++] = next;
        }
        assert_int_equal(hr_unindex_batch(indices, board_count, rows, cards), 0);
        assert_int_equal(hr_index_batch(cards, board_count, rows, back), 0);
        assert_memory_equal(back, indices, rows * sizeof *back);
    }
}

TEST(every_flop_state_comes_back_and_so_do_turns_and_rivers) {
    assert_round_trip(0, 1);
    assert_round_trip(3, 1);
    assert_round_trip(4, 13);
    assert_round_trip(5, 101);
}

TEST(an_index_depends_on_neither_suits_nor_order_and_gives_back_its_state) {
    for (size_t i = 0; i < HR_COUNT_OF(board_counts); i++) {
        const size_t board = board_counts[i];
        for (uint64_t round = 0; round < rounds(30000); round++) {
            hr_card cards[WIDEST];
            hr_card other[WIDEST];
            assert_int_equal(hr_deal(HR_GAME_HOLDEM, 23, round, 2 + board, 1, cards, NULL), HR_OK);
            const uint32_t index = index_of(cards, board);
            for (size_t place = 0; place < 2 + board; place++) {
                const size_t from =
                    place < 2 ? (place + round / 24) % 2 : 2 + (place + round / 48) % board;
                other[place] = renamed(cards[from], round % RENAMINGS);
            }
            assert_int_equal(index_of(other, board), index);
            assert_int_equal(hr_unindex_batch(&index, board, 1, other), 0);
            assert_true(differ_only_by_suits(cards, other, board));
        }
    }
}

TEST(every_card_is_checked) {
    const card_list good = cards_of("AsKs 2c3d4h5sAc");
    for (size_t i = 0; i < HR_COUNT_OF(board_counts); i++) {
        const size_t width = 2 + board_counts[i];
        for (size_t place = 0; place < width; place++) {
            for (unsigned card = 0; card <= UINT8_MAX; card++) {
                card_list cards = good;
                cards.at[place] = (hr_card)card;
                const bool is_bad = card >= HR_DECK || (card != good.at[place] &&
                                                        memchr(good.at, (int)card, width) != NULL);
                assert_int_equal(index_of(cards.at, board_counts[i]) == UINT32_MAX, is_bad);
            }
        }
    }
    assert_int_equal(index_of((const hr_card[]){52, 52, 0, 4, 8}, 3), UINT32_MAX);
    assert_int_equal(index_of(good.at, 2), UINT32_MAX);
    assert_int_equal(index_of(good.at, SIZE_MAX), UINT32_MAX);
    assert_int_equal(index_of(NULL, 3), UINT32_MAX);
}

TEST(a_bad_row_spares_its_neighbours) {
    hr_card cards[] = {0, 5, 7, 7, 0, 4};
    uint32_t indices[3];
    assert_int_equal(hr_index_batch(cards, 0, 3, indices), 1);
    assert_true(indices[0] < 169 && indices[1] == UINT32_MAX && indices[2] < 169);
    indices[1] = 169;
    assert_int_equal(hr_unindex_batch(indices, 0, 3, cards), 1);
    assert_true(cards[2] == UINT8_MAX && cards[3] == UINT8_MAX);
    assert_int_equal(index_of(cards + 4, 0), indices[2]);
    assert_int_equal(hr_unindex_batch(indices, 1, 2, cards), 2);
    assert_int_equal(hr_unindex_batch(indices, 6, 3, cards), 3);
}

static uint64_t as_tally(const hr_card *cards, size_t count, const uint8_t suits[HR_SUITS]) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= hr_tally_bit(hr_make_card(hr_face(cards[i]), suits[hr_suit(cards[i])]));
    }
    return set;
}

static void assert_canonical_boards(size_t size, size_t classes) {
    static const uint8_t unchanged[] = {0, 1, 2, 3};
    assert_int_equal(hr_canonical_boards(size, NULL, NULL, 0), classes);
    hr_card *boards = guarded_alloc(classes * size);
    uint32_t *left = guarded_alloc(classes * sizeof *left);
    uint64_t *renamed_boards = calloc(classes, sizeof *renamed_boards);
    assert_int_equal(hr_canonical_boards(size, boards, left, SIZE_MAX), classes);
    for (size_t i = 0; i < classes; i++) {
        const hr_board_class class =
            hr_classify_board(as_tally(boards + i * size, size, unchanged));
        assert_int_equal(class.index, i);
        renamed_boards[i] = as_tally(boards + i * size, size, class.suits);
    }
    hr_card board[HR_MAX_BOARD];
    hr_first_combination(board, size, 0);
    do {
        const hr_board_class class = hr_classify_board(as_tally(board, size, unchanged));
        assert_true(class.index < classes &&
                    as_tally(board, size, class.suits) == renamed_boards[class.index]);
        left[class.index]--;
    } while (hr_next_combination(board, size, HR_DECK));
    for (size_t i = 0; i < classes; i++) {
        assert_int_equal(left[i], 0);
    }
    assert_int_equal(
        hr_canonical_boards(size, boards + (classes - 2) * size, left + classes - 2, 2), classes);
    free(renamed_boards);
    guarded_free(left, classes * sizeof *left);
    guarded_free(boards, classes * size);
}

TEST(each_board_is_a_renaming_of_one_canonical_board) {
    assert_canonical_boards(3, 1755);
    assert_canonical_boards(4, 16432);
    assert_canonical_boards(5, 134459);
    assert_int_equal(hr_canonical_boards(2, NULL, NULL, 9), 0);
    assert_int_equal(hr_canonical_boards(6, NULL, NULL, 9), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_are_those_of_hand_isomorphism),
        cmocka_unit_test(every_flop_state_comes_back_and_so_do_turns_and_rivers),
        cmocka_unit_test(an_index_depends_on_neither_suits_nor_order_and_gives_back_its_state),
        cmocka_unit_test(every_card_is_checked),
        cmocka_unit_test(a_bad_row_spares_its_neighbours),
        cmocka_unit_test(each_board_is_a_renaming_of_one_canonical_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
