/* Every kernel against the reference, and every fast decoder against the scalar one. */
#include "support.h"

#include "check/reference/reference.h"
#include "lib/core/combinations.h"
#include "lib/core/random.h"
#include "lib/kernel/scalar.h"

#include <string.h>

enum { HANDS = 1500, LONGEST_TAIL = 170 };

static hr_card cards[HANDS * HR_MAX_PAIR_CARDS];
static hr_card column_store[HR_MAX_PAIR_CARDS][HANDS];
static hr_rank expected[HANDS];
static hr_rank got[HANDS];

static hr_columns stored_columns(void) {
    hr_columns columns = {0};
    for (size_t i = 0; i < HR_MAX_PAIR_CARDS; i++) {
        columns.at[i] = column_store[i];
    }
    return columns;
}

/* Deals a third of the hands from two suits, for flushes, and spoils one hand in eight. */
static void deal_awkward_hands(hr_game game, size_t size, size_t hands, uint64_t seed) {
    hr_random random = hr_random_stream(seed, size);
    assert_int_equal(hr_deal(game, seed, 0, size, hands, cards, NULL), HR_OK);
    for (hr_card *hand = cards; hand < cards + hands * size; hand += size) {
        const uint32_t kind = hr_random_below(&random, 24);
        for (size_t i = 0; kind >= 16 && i < size; i++) {
            const hr_card moved = (hr_card)((hand[i] & ~2U) ^ (kind & 2));
            hand[i] = memchr(hand, moved, size) == NULL ? moved : hand[i];
        }
        hr_card *victim = &hand[hr_random_below(&random, (uint32_t)size)];
        if (kind == 0) {
            *victim = hand[hr_random_below(&random, (uint32_t)size)];
        } else if (kind <= 2) {
            *victim = (hr_card)hr_random_below(&random, kind == 1 ? 256 : 56);
        }
    }
}

static void check_rows_and_columns(const hr_scoring *scoring) {
    const size_t size = scoring->hand + scoring->board;
    deal_awkward_hands(scoring->game, size, HANDS, 1);
    const size_t invalid = reference_kernel.rank->rows(scoring, cards, HANDS, expected);
    assert_in_range(invalid, 1, HANDS / 4);
    const hr_columns columns = stored_columns();
    hr_scalar_decoder.split_rows(cards, sizeof cards, size, size, HANDS, &columns);
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        memset(got, 0xEE, sizeof got);
        assert_int_equal(hr_kernel_at(k)->rank->rows(scoring, cards, HANDS, got), invalid);
        assert_memory_equal(got, expected, sizeof got);
        memset(got, 0xEE, sizeof got);
        assert_int_equal(hr_kernel_at(k)->rank->columns(scoring, &columns, HANDS, got), invalid);
        assert_memory_equal(got, expected, sizeof got);
    }
    for (size_t i = 0; i < HANDS; i++) {
        assert_int_equal(hr_scalar_rank(scoring, cards + i * size), expected[i]);
    }
}

TEST(every_game_and_size_agrees_with_the_reference) {
    for_every_scoring(check_rows_and_columns);
}

static void check_holdings(const hr_scoring *scoring) {
    enum { BOARDS = 40, HOLDINGS = 523 };
    static const size_t counts[] = {3, 7, 16, 23, 47, 67, 203, HOLDINGS}; /* for every path */
    if (scoring->board == 0) {
        return;
    }
    hr_card boards[BOARDS * HR_MAX_BOARD];
    deal_awkward_hands(scoring->game, scoring->board, BOARDS, 2);
    memcpy(boards, cards, (size_t)BOARDS * scoring->board);
    memcpy(boards, cards_of("9h Th Jh Qh Kh").at, scoring->board);
    memcpy(boards + scoring->board, cards_of("Ac Ad Ah As 8c").at, scoring->board);
    memcpy(boards + (size_t)2 * scoring->board, cards_of("8c 8d 8h 8s Ac").at, scoring->board);
    for (size_t b = 0; b < BOARDS; b++) {
        const hr_card *board = boards + b * scoring->board;
        deal_awkward_hands(scoring->game, scoring->hand, HOLDINGS, b);
        const size_t most = b % 4 == 0 ? HOLDINGS : 203; /* the reference is slow */
        reference_kernel.rank->holdings(scoring, cards, most, board, expected);
        for (size_t n = 0; n < HR_COUNT_OF(counts) && counts[n] <= most; n++) {
            for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
                memset(got, 0xEE, sizeof got);
                assert_int_equal(
                    hr_kernel_at(k)->rank->holdings(scoring, cards, counts[n], board, got),
                    hr_count_invalid(expected, counts[n]));
                assert_memory_equal(got, expected, counts[n] * sizeof got[0]);
            }
        }
    }
}

TEST(holdings_on_one_board_agree_with_the_reference) {
    for_every_scoring(check_holdings);
}

/* A board's view is put together from tables made for other uses, so it gets many boards. */
static void check_all_holdings(const hr_scoring *scoring) {
    enum { FEW = 13 }; /* which divides their number */
    if (scoring->hand != 2 || scoring->board == 0) {
        return;
    }
    size_t count = 0;
    hr_card pair[2] = {0, 1};
    do {
        memcpy(cards + 2 * count++, pair, 2);
    } while (hr_next_combination(pair, 2, HR_DECK));
    for (uint64_t b = 0; b < 500; b++) {
        hr_card board[HR_MAX_BOARD];
        assert_int_equal(hr_deal(scoring->game, 5, b, scoring->board, 1, board, NULL), HR_OK);
        hr_scalar_ranker.holdings(scoring, cards, count, board, expected);
        const hr_ranker *ranker = hr_fastest_kernel()->rank;
        ranker->holdings(scoring, cards, count, board, got);
        assert_memory_equal(got, expected, count * sizeof got[0]);
        memset(got, 0xEE, sizeof got);
        for (size_t first = 0; first < count; first += FEW) {
            ranker->holdings(scoring, cards + 2 * first, FEW, board, got + first);
        }
        assert_memory_equal(got, expected, count * sizeof got[0]);
    }
}

TEST(all_holdings_of_two_cards_agree_on_many_boards) {
    for_every_scoring(check_all_holdings);
}

/* Spoils each card of the first holding and of the board in turn, in calls for each path. */
TEST(every_byte_value_of_a_holding_and_its_board_is_checked) {
    enum { MOST = 33 };
    static const size_t counts[] = {1, 9, MOST};
    for (size_t size = HR_MIN_BOARD; size <= HR_MAX_BOARD; size++) {
        hr_scoring scoring;
        assert_true(hr_make_scoring(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, size, &scoring));
        for (size_t change = 0; change < (size + 2) * 256; change++) {
            assert_int_equal(hr_deal(HR_GAME_HOLDEM, 7, 0, 2, MOST + 3, cards, NULL), HR_OK);
            memcpy(cards, cards_of("2h 9h Kh Jh 3h Ah 4h").at, size + 2);
            cards[change / 256] = (hr_card)change;
            reference_kernel.rank->holdings(&scoring, cards + size, MOST, cards, expected);
            for (size_t n = 0; n < HR_COUNT_OF(counts); n++) {
                for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
                    memset(got, 0xEE, MOST * sizeof got[0]);
                    assert_int_equal(hr_kernel_at(k)->rank->holdings(&scoring, cards + size,
                                                                     counts[n], cards, got),
                                     hr_count_invalid(expected, counts[n]));
                    assert_memory_equal(got, expected, counts[n] * sizeof got[0]);
                }
            }
        }
    }
}

static void check_tails(const hr_scoring *scoring) {
    const size_t size = scoring->hand + scoring->board;
    deal_awkward_hands(scoring->game, size, LONGEST_TAIL, 3);
    hr_card board[HR_MAX_BOARD];
    assert_int_equal(hr_deal(scoring->game, 3, 0, HR_MAX_BOARD, 1, board, NULL), HR_OK);
    hr_card *input_end = (hr_card *)guarded_alloc(sizeof cards) + sizeof cards;
    hr_rank *output_end = (hr_rank *)guarded_alloc(sizeof got) + HANDS;
    for (size_t hands = 0; hands <= LONGEST_TAIL; hands++) {
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            const hr_ranker *ranker = hr_kernel_at(k)->rank;
            hr_rank *output = output_end - hands;
            const hr_card *input = memcpy(input_end - hands * size, cards, hands * size);
            assert_int_equal(ranker->rows(scoring, input, hands, output),
                             hr_scalar_ranker.rows(scoring, input, hands, expected));
            assert_memory_equal(output, expected, hands * sizeof got[0]);
            if (scoring->board > 0) {
                input = input_end - hands * scoring->hand;
                assert_int_equal(ranker->holdings(scoring, input, hands, board, output),
                                 hr_scalar_ranker.holdings(scoring, input, hands, board, expected));
                assert_memory_equal(output, expected, hands * sizeof got[0]);
            }
        }
    }
    guarded_free(input_end - sizeof cards, sizeof cards);
    guarded_free(output_end - HANDS, sizeof got);
}

TEST(every_tail_length_stays_inside_its_buffers) {
    for_every_scoring(check_tails);
}

static void check_every_byte(const hr_scoring *scoring) {
    const size_t size = scoring->hand + scoring->board;
    hr_card hand[HR_MAX_CARDS];
    assert_int_equal(hr_deal(scoring->game, 4, 0, size, 1, hand, NULL), HR_OK);
    for (size_t position = 0; position < size; position++) {
        for (size_t value = 0; value < 300; value++) {
            memcpy(cards + value * size, hand, size);
            cards[value * size + position] = (hr_card)value;
        }
        const size_t invalid = reference_kernel.rank->rows(scoring, cards, 300, expected);
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            assert_int_equal(hr_kernel_at(k)->rank->rows(scoring, cards, 300, got), invalid);
            assert_memory_equal(got, expected, 300 * sizeof got[0]);
            for (size_t first = 0; first < 300; first += 20) {
                hr_kernel_at(k)->rank->rows(scoring, cards + first * size, 20, got + first);
            }
            assert_memory_equal(got, expected, 300 * sizeof got[0]);
        }
    }
}

TEST(every_byte_value_at_every_position_is_checked) {
    for_every_scoring(check_every_byte);
}

static void check_splitting(const hr_decoder *decoder) {
    uint8_t *end = (uint8_t *)guarded_alloc(sizeof cards) + sizeof cards;
    hr_random random = hr_random_stream(5, 0);
    for (uint8_t *at = end - sizeof cards; at < end; at++) {
        *at = (uint8_t)hr_random_below(&random, HR_DECK);
    }
    const hr_columns columns = stored_columns();
    for (size_t stride = 1; stride <= 20; stride++) {
        const size_t count = stride < HR_MAX_PAIR_CARDS ? stride : HR_MAX_PAIR_CARDS;
        for (size_t rows = 0; rows <= LONGEST_TAIL; rows++) {
            const uint8_t *input = end - rows * stride;
            decoder->split_rows(input, rows * stride, stride, count, rows, &columns);
            for (size_t i = 0; i < rows * count; i++) {
                assert_int_equal(columns.at[i % count][i / count],
                                 input[i / count * stride + i % count]);
            }
            const size_t hand = count / 2 < HR_MAX_HAND ? count / 2 : HR_MAX_HAND;
            assert_int_equal(decoder->count_shared(&columns, hand, rows),
                             hr_scalar_decoder.count_shared(&columns, hand, rows));
        }
    }
    guarded_free(end - sizeof cards, sizeof cards);
}

static void check_shortening(const hr_decoder *decoder) {
    enum { SIZE = 200 };
    char *text_end = (char *)guarded_alloc(SIZE) + SIZE;
    char *out_end = (char *)guarded_alloc(SIZE) + SIZE;
    char slow[SIZE];
    assert_int_equal(hr_scalar_decoder.shorten_tens("10h 110 01", 10, slow), 8);
    assert_memory_equal(slow, "Th 1T 01", 8);
    hr_random random = hr_random_stream(6, 0);
    for (size_t round = 0; round < (size_t)SIZE * 20; round++) {
        const size_t length = round % SIZE;
        char *text = text_end - length;
        for (size_t i = 0; i < length; i++) {
            text[i] = "1100h"[hr_random_below(&random, 5)];
        }
        const size_t shorter = hr_scalar_decoder.shorten_tens(text, length, slow);
        assert_int_equal(decoder->shorten_tens(text, length, out_end - length), shorter);
        assert_memory_equal(out_end - length, slow, shorter);
    }
    guarded_free(text_end - SIZE, SIZE);
    guarded_free(out_end - SIZE, SIZE);
}

static void check_decoding(const hr_decoder *decoder) {
    enum { SIZE = LONGEST_TAIL * HR_MAX_PATTERN_WIDTH };
    char *end = (char *)guarded_alloc(SIZE) + SIZE;
    const hr_columns fast = stored_columns();
    for (size_t width = 3; width <= HR_MAX_PATTERN_WIDTH; width++) {
        hr_line_pattern pattern = hr_pattern_of(memset(end - width, ' ', width), width);
        hr_add_pattern_card(&pattern, width - 2, width - 1);
        for (size_t lines = 0; lines <= LONGEST_TAIL; lines++) {
            char *text = memset(end - lines * width, ' ', lines * width);
            for (size_t i = 0; i < lines; i++) {
                text[(i + 1) * width - 2] = HR_FACE_LETTERS[hr_face(i % HR_DECK)];
                text[(i + 1) * width - 1] = HR_SUIT_LETTERS[hr_suit(i % HR_DECK)];
            }
            assert_int_equal(decoder->decode_lines(&pattern, text, lines * width, HANDS, &fast),
                             lines);
            for (size_t i = 0; i < lines; i++) {
                assert_int_equal(fast.at[0][i], i % HR_DECK);
            }
        }
    }
    guarded_free(end - SIZE, SIZE);
}

static void for_every_decoder(void (*check)(const hr_decoder *decoder)) {
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        check(hr_kernel_at(k)->decode);
    }
}

TEST(rows_split_into_columns_at_every_stride_and_tail) {
    for_every_decoder(check_splitting);
}

TEST(tens_are_shortened_alike_at_every_length) {
    for_every_decoder(check_shortening);
}

TEST(lines_decode_alike_at_every_width_and_tail) {
    for_every_decoder(check_decoding);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_and_size_agrees_with_the_reference),
        cmocka_unit_test(holdings_on_one_board_agree_with_the_reference),
        cmocka_unit_test(all_holdings_of_two_cards_agree_on_many_boards),
        cmocka_unit_test(every_byte_value_of_a_holding_and_its_board_is_checked),
        cmocka_unit_test(every_tail_length_stays_inside_its_buffers),
        cmocka_unit_test(every_byte_value_at_every_position_is_checked),
        cmocka_unit_test(rows_split_into_columns_at_every_stride_and_tail),
        cmocka_unit_test(tens_are_shortened_alike_at_every_length),
        cmocka_unit_test(lines_decode_alike_at_every_width_and_tail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
