/* The kernels' readers of tables, against the scalar one and against the tokenizer. */
#include "twins.h"

TEST(every_kernel_finds_the_cells_that_the_plain_loop_finds) {
    static const char *const pieces[] = {"a",
                                         "As Kd",
                                         ",",
                                         ",",
                                         ";",
                                         "\n",
                                         "\r\n",
                                         "\r",
                                         ",\"x,\"\"y\",",
                                         ",\"\"\n",
                                         ",\"x\ny\r\n\",",
                                         ",\"\\\\\",",
                                         "{",
                                         "]",
                                         ":",
                                         "0123456789 0123456789 0123456789",
                                         ",,,,,,,,,,,,,,,,,,,,,,,,"};
    static hr_cell_index plain;
    static hr_cell_index fast;
    size_t most_lines = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        hr_random random = hr_random_stream(seed, 0);
        buffer text = {0};
        for (size_t length = 1 + hr_random_below(&random, seed % 50 ? 400 : 30000);
             text.length < length;) {
            const bool is_odd = hr_random_below(&random, seed % 50 ? 150 : 9000) == 0;
            buffer_add(&text, is_odd ? (seed % 2 ? "\"" : "\\\"") : PICK(&random, pieces));
        }
        const char delimiter = ",;"[seed % 3];
        char *guarded = memcpy(guarded_alloc(text.length), text.bytes, text.length);
        hr_scalar_cells.index(guarded, text.length, delimiter, &plain);
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            hr_kernel_at(k)->decode->cells->index(guarded, text.length, delimiter, &fast);
            assert_int_equal(fast.lines, plain.lines);
            assert_int_equal(fast.count, plain.count);
            assert_true(fast.may_have_inner_breaks || !plain.may_have_inner_breaks ||
                        delimiter == HR_JSON);
            assert_memory_equal(fast.marks, plain.marks, plain.count * sizeof plain.marks[0]);
        }
        most_lines = plain.lines > most_lines ? plain.lines : most_lines;
        guarded_free(guarded, text.length);
        buffer_free(&text);
    }
    assert_int_equal(most_lines, HR_INDEX_ROWS);
}

TEST(a_quote_is_escaped_by_an_odd_number_of_backslashes_wherever_they_stand) {
    static hr_cell_index index;
    for (size_t before = 0; before < 70; before++) {
        for (size_t backslashes = 0; backslashes < 140; backslashes += 1 + backslashes / 8) {
            char text[256];
            memset(text, 'x', sizeof text);
            text[0] = '"';
            memset(text + 1 + before, '\\', backslashes);
            const size_t quote = 1 + before + backslashes;
            memcpy(text + quote, (char[]){'"', ',', '\n'}, 3);
            for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
                hr_kernel_at(k)->decode->cells->index(text, quote + 3, HR_JSON, &index);
                assert_int_equal(index.count, backslashes % 2 == 0 ? 2 : 0);
            }
        }
    }
}

enum { ROOM = 7 };

/* Mostly cards in one spelling, with one gap between them; now and then any other piece. */
static void add_random_cell(buffer *text, bool are_numbers, hr_random *random) {
    static const char *const faces[] = {"2", "9", "10", "T", "t", "J", "q", "K", "a", "A"};
    static const char *const suits[] = {
        "c", "D", "h", "S", u8"\u2660", u8"\u2667", u8"\u2665\uFE0F", "\\u2663", "\\u2664"};
    static const char *const numbers[] = {"0", "7", "07", "10", "39", "51", "7.0", "51.0"};
    static const char *const gaps[] = {"",  "",    " ", " ", ",",  ", ", "', '", "\", \"",
                                       "-", "] [", ";", "|", ")(", "{",  "\""};
    static const char *const strays[] = {
        "1",    "0",        "52",     "x",       ".",  "-", ",",    "\xE2", "\xE2\x99",
        "\xEF", u8"\u2668", "\\u266", "\\u2668", "\t", "#", "\x7F", "\xA0", "\xDB"};
    const char *gap = PICK(random, gaps);
    const bool suit_first = hr_random_below(random, 5) == 0;
    buffer_add(text, hr_random_below(random, 2) ? PICK(random, gaps) : "");
    for (size_t i = 0, count = hr_random_below(random, ROOM + 2); i < count; i++) {
        const char *face = PICK(random, faces);
        const char *suit = PICK(random, suits);
        const char *parts[] = {i == 0                       ? ""
                               : hr_random_below(random, 8) ? gap
                                                            : PICK(random, gaps),
                               are_numbers  ? PICK(random, numbers)
                               : suit_first ? suit
                                            : face,
                               are_numbers  ? ""
                               : suit_first ? face
                                            : suit};
        for (size_t part = 0; part < HR_COUNT_OF(parts); part++) {
            buffer_add(text, hr_random_below(random, 80) ? parts[part] : PICK(random, strays));
        }
    }
    buffer_add(text, hr_random_below(random, 2) ? PICK(random, gaps) : "");
}

typedef struct {
    _Alignas(64) hr_card cards[ROOM][HR_INDEX_ROWS];
    uint8_t unread[HR_INDEX_ROWS];
} decoded;

static void assert_tokenizer_reads(const hr_card_cells *cells, size_t i, const decoded *found) {
    char text[512];
    const size_t whole = (size_t)(cells->ends[i] - cells->starts[i]);
    memcpy(text, cells->text + cells->starts[i], whole);
    word_list list = {.text = text,
                      .length = cells->has_escapes ? unescape_json(text, whole) : whole};
    const row_format format = {.input = cells->are_numbers ? INPUT_IDS : INPUT_TEXT};
    word_lister lister = {&format, .list = &list};
    row dealt = {0};
    hr_fault fault;
    assert_int_equal(list_words_of_cell(&lister, 0, (cell){0, list.length}, &fault), HR_OK);
    assert_int_equal(read_words(&format, &list, &dealt, &fault), HR_OK);
    assert_in_range(dealt.count, 0, ROOM);
    for (size_t k = 0; k < ROOM; k++) {
        const written_card *card = &dealt.written[k];
        assert_int_equal(found->cards[k][i], k < dealt.count ? card->spelled.card : HR_NO_CARD);
        if (k > 0 && k < dealt.count && k < cells->groups_from) {
            assert_true(card->group == card[-1].group && card->run == card[-1].run);
        }
    }
}

TEST(every_kernel_reads_a_cell_as_the_tokenizer_does_or_leaves_it) {
    static decoded plain;
    static decoded fast;
    size_t read = 0;
    size_t left = 0;
    for (uint64_t seed = 0; seed < rounds(600); seed++) {
        hr_random random = hr_random_stream(seed, 2);
        uint16_t starts[HR_INDEX_ROWS] = {0};
        uint16_t ends[HR_INDEX_ROWS] = {0};
        hr_card_cells cells = {.starts = starts,
                               .ends = ends,
                               .count = 1 + hr_random_below(&random, seed % 2 ? 70 : HR_INDEX_ROWS),
                               .are_numbers = seed % 5 == 0,
                               .has_escapes = seed % 4 != 0,
                               .groups_from = (size_t[]){1, HR_MIN_BOARD, SIZE_MAX}[seed % 3]};
        buffer text = {0};
        for (size_t i = 0; i < cells.count; i++) {
            starts[i] = (uint16_t)text.length;
            add_random_cell(&text, cells.are_numbers, &random);
            ends[i] = (uint16_t)text.length;
        }
        buffer_add(&text, "0");
        char *guarded = memcpy(guarded_alloc(text.length), text.bytes, text.length);
        cells.text = guarded;
        cells.readable = text.length;
        hr_scalar_cells.decode(&cells, ROOM, plain.cards[0], plain.unread);
        for (size_t i = 0; i < cells.count; i++) {
            *(plain.unread[i] ? &left : &read) += 1;
            if (!plain.unread[i]) {
                assert_tokenizer_reads(&cells, i, &plain);
            }
        }
        for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
            hr_kernel_at(k)->decode->cells->decode(&cells, ROOM, fast.cards[0], fast.unread);
            assert_memory_equal(fast.unread, plain.unread, cells.count);
            for (size_t at = 0; at < ROOM * cells.count; at++) {
                const size_t i = at / ROOM;
                assert_true(plain.unread[i] ||
                            fast.cards[at % ROOM][i] == plain.cards[at % ROOM][i]);
            }
        }
        guarded_free(guarded, text.length);
        buffer_free(&text);
    }
    assert_true(read > left / 4 && left > read / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_finds_the_cells_that_the_plain_loop_finds),
        cmocka_unit_test(a_quote_is_escaped_by_an_odd_number_of_backslashes_wherever_they_stand),
        cmocka_unit_test(every_kernel_reads_a_cell_as_the_tokenizer_does_or_leaves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
