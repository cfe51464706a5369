/* hr_parse_lines. Its slow twin is hr_parse_cards on each line. */
#include "twins.h"

#include "lib/core/random.h"

#include <stdlib.h>

enum { MOST_LINES = 700 };

typedef struct {
    size_t rows, lines, bytes;
} progress;

typedef struct {
    const char *before, *between, *after, *ten, *spade;
} spelling;

static const spelling spellings[] = {
    {"", " ", "\n", "T", "s"},
    {"", "", "\r", "t", "S"},
    {"", ",", "\r\n", "10", "s"},
    {"[\"", "\", \"", "\"] # 17\n", "T", "s"},
    {"", " ", "\n", "10", u8"\u2660"},
    {"", " ", "\r\r\n", "10", "s"},
    {"", " ", "\r\r\n", "T", u8"\u2660"},
};

static void add_lines(buffer *text, const spelling *how, size_t width, size_t lines) {
    for (size_t i = 0; i < lines; i++) {
        hr_card cards[HR_DECK];
        assert_int_equal(hr_deal(HR_GAME_HIGH, 31, text->length, width, 1, cards, NULL), HR_OK);
        for (size_t at = 0; at < width; at++) {
            const char face[] = {HR_FACE_LETTERS[hr_face(cards[at])], '\0'};
            const char suit[] = {HR_SUIT_LETTERS[hr_suit(cards[at])], '\0'};
            buffer_format(text, "%s%s%s", at == 0 ? how->before : how->between,
                          face[0] == 'T' ? how->ten : face, suit[0] == 's' ? how->spade : suit);
        }
        buffer_add(text, how->after);
    }
}

static hr_status parse_slowly(const char *text, size_t length, size_t width, hr_card *cards,
                              progress *read) {
    for (*read = (progress){0}; read->bytes < length; read->lines++) {
        const line first = hr_first_line_of(text + read->bytes, length - read->bytes);
        size_t count = 0;
        const hr_status status = hr_parse_cards(first.text, first.length,
                                                cards + read->rows * width, width, &count, NULL);
        if (status != HR_OK || (count != 0 && count != width)) {
            return status != HR_OK ? status : HR_ERROR_COUNT;
        }
        read->rows += count > 0;
        read->bytes += first.whole;
    }
    return HR_OK;
}

/* Reads `capacity` rows a call, and returns how many there were. */
static size_t assert_twins_agree(const char *text, size_t length, size_t width, size_t capacity) {
    static hr_card expected[MOST_LINES * HR_DECK];
    progress wanted;
    const hr_status wanted_status = parse_slowly(text, length, width, expected, &wanted);
    hr_card *cards = malloc(capacity * width);
    progress sum = {0};
    hr_status status = HR_OK;
    while (status == HR_OK && sum.bytes < length) {
        progress read;
        status = hr_parse_lines(text + sum.bytes, length - sum.bytes, width, cards, capacity,
                                &read.rows, &read.lines, &read.bytes, NULL);
        assert_true(status != HR_OK || read.rows == capacity || sum.bytes + read.bytes == length);
        assert_memory_equal(cards, expected + sum.rows * width, read.rows * width);
        sum = (progress){sum.rows + read.rows, sum.lines + read.lines, sum.bytes + read.bytes};
    }
    free(cards);
    assert_int_equal(status, wanted_status);
    assert_memory_equal(&sum, &wanted, sizeof sum);
    return sum.rows;
}

TEST(any_width_spelling_and_capacity_gives_the_rows_of_single_lines) {
    static const size_t capacities[] = {1, 2, 33, 256, 257, MOST_LINES};
    static const char *const gaps[] = {"", "\n", "# As Ks\r\n", " ,,\n", "\r\n", "\r\r\n"};
    hr_random random = hr_random_stream(32, 0);
    for (size_t width = 1; width <= HR_DECK; width++) {
        buffer text = {0};
        size_t rows = 0;
        for (size_t run = 0; run < 4; run++) {
            const size_t lines = hr_random_below(&random, run == 0 ? 400 : 60);
            add_lines(&text, &spellings[(width + run) % HR_COUNT_OF(spellings)], width, lines);
            buffer_add(&text, gaps[hr_random_below(&random, HR_COUNT_OF(gaps))]);
            rows += lines;
        }
        for (size_t i = 0; i < HR_COUNT_OF(capacities); i++) {
            assert_int_equal(assert_twins_agree(text.bytes, text.length, width, capacities[i]),
                             rows);
        }
        buffer_free(&text);
    }
}

TEST(every_byte_of_a_line_is_checked) {
    enum { WIDTH = 5, VICTIM = 20, LINES = 40 };
    for (size_t kind = 0; kind < HR_COUNT_OF(spellings); kind++) {
        buffer text = {0};
        add_lines(&text, &spellings[kind], WIDTH, LINES);
        const size_t end = hr_length_of_lines(text.bytes, text.length, VICTIM + 1);
        for (size_t at = hr_length_of_lines(text.bytes, text.length, VICTIM); at < end; at++) {
            const char original = text.bytes[at];
            for (unsigned value = 0; value < 256; value++) {
                text.bytes[at] = (char)value;
                assert_true(assert_twins_agree(text.bytes, text.length, WIDTH, LINES) >= VICTIM);
            }
            text.bytes[at] = original;
        }
        buffer_free(&text);
    }
}

TEST(a_mapped_buffer_may_end_anywhere) {
    for (size_t kind = 0; kind < HR_COUNT_OF(spellings); kind++) {
        buffer text = {0};
        add_lines(&text, &spellings[kind], 7, 70);
        char *start = guarded_alloc(text.length);
        for (size_t length = 0; length <= text.length; length++) {
            assert_twins_agree(memcpy(start + text.length - length, text.bytes, length), length, 7,
                               70);
        }
        guarded_free(start, text.length);
        buffer_free(&text);
    }
}

TEST(a_bad_line_is_placed_and_the_rows_before_it_are_kept) {
    const char text[] = "As Ks\n\n2c 2d\nQh Zz\n3c 3d\n";
    hr_card cards[8];
    progress read;
    hr_error error;
    assert_int_equal(hr_parse_lines(text, strlen(text), 2, cards, 4, &read.rows, &read.lines,
                                    &read.bytes, &error),
                     HR_ERROR_SYNTAX);
    assert_memory_equal(&read, (&(progress){.rows = 2, .lines = 3, .bytes = 13}), sizeof read);
    assert_memory_equal(cards, ((hr_card[]){51, 47, 0, 1}), 4);
    assert_int_equal(error.column, 4);
    assert_int_equal(hr_parse_lines(text, strlen(text), 3, cards, 2, &read.rows, &read.lines,
                                    &read.bytes, &error),
                     HR_ERROR_COUNT);
    assert_string_equal(error.message, "this line has only 2 of 3 cards");
    assert_int_equal(
        hr_parse_lines(text, strlen(text), 0, cards, 2, &read.rows, &read.lines, &read.bytes, NULL),
        HR_ERROR_ARGUMENT);
    assert_int_equal(hr_parse_lines(text, strlen(text), 53, cards, 0, &read.rows, &read.lines,
                                    &read.bytes, NULL),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(
        hr_parse_lines(NULL, 1, 2, cards, 4, &read.rows, &read.lines, &read.bytes, NULL),
        HR_ERROR_ARGUMENT);
    assert_int_equal(
        hr_parse_lines(NULL, 0, 2, NULL, 0, &read.rows, &read.lines, &read.bytes, NULL), HR_OK);
}

TEST(cr_cr_lf_is_one_line_end) {
    const char text[] = "As Ks\r2c 2d\r\r\n3c 3d\r\r\n4c 4d\r\r\r\n5c 5d\r\rQh Zz\r\r\n";
    hr_card cards[12];
    progress read;
    assert_int_equal(
        hr_parse_lines(text, strlen(text), 2, cards, 6, &read.rows, &read.lines, &read.bytes, NULL),
        HR_ERROR_SYNTAX);
    assert_memory_equal(&read, (&(progress){.rows = 5, .lines = 7, .bytes = 38}), sizeof read);
}

TEST(line_ends_are_counted_as_they_are_walked) {
    hr_random random = hr_random_stream(33, 0);
    char text[5000] = "";
    for (size_t length = 0; length < sizeof text; length += 1 + length / 50) {
        for (size_t i = 0; i < length; i++) {
            text[i] = "\n\r\rx"[hr_random_below(&random, 4)];
        }
        size_t lines = 0;
        for (size_t at = 0; at < length; lines++) {
            at += hr_first_line_of(text + at, length - at).whole;
        }
        assert_int_equal(count_lines(text, length), lines);
        assert_int_equal(count_lines(memset(text, length % 2 ? '\n' : '\r', length), length),
                         length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_width_spelling_and_capacity_gives_the_rows_of_single_lines),
        cmocka_unit_test(every_byte_of_a_line_is_checked),
        cmocka_unit_test(a_mapped_buffer_may_end_anywhere),
        cmocka_unit_test(a_bad_line_is_placed_and_the_rows_before_it_are_kept),
        cmocka_unit_test(cr_cr_lf_is_one_line_end),
        cmocka_unit_test(line_ends_are_counted_as_they_are_walked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
