/* Sources in memory, their chunks and shards, and UTF-16. */
#include "support.h"

#include "rows/source/shards.h"
#include "rows/source/utf16.h"

#include <string.h>

/* Adds the lines of one shard, each with its number and its end. */
static void add_shard(source *input, size_t chunk_bytes, shard_choice wanted, buffer *lines) {
    failure why;
    assert_true(make_divisible(input, &wanted.span, &why));
    chunker from = {.input = input,
                    .chunk_bytes = chunk_bytes,
                    .longest_line = MAX_LINE_BYTES,
                    .first_line = input->position,
                    .end = input->size};
    uint64_t number = 0;
    assert_true(cut_to_shard(&from, &wanted, &why));
    assert_true(count_lines_before(&from, input->position, &number, &why));
    chunk next = {0};
    while (cut_chunk(&from, true, &next, &why) == CUT_MADE) {
        assert_true(load_chunk(&from, &next, &why));
        for (line first; next.length > 0; advance_chunk(&next, first.whole)) {
            first = hr_first_line_of(next.text, next.length);
            buffer_add_number(lines, ++number);
            buffer_add_bytes(lines, first.text, first.whole);
        }
    }
    buffer_free(&next.storage);
}

static void assert_lines(const char *text, size_t chunk_bytes, size_t shards, const char *wanted) {
    buffer lines = {0};
    for (size_t shard = 1; shard <= shards; shard++) {
        source input = source_of_memory(text, strlen(text));
        assert_true(source_split_json_array(&input, &(failure){0}));
        add_shard(&input, chunk_bytes, (shard_choice){.shard = shard, .shards = shards}, &lines);
        source_close(&input);
    }
    buffer_add_bytes(&lines, "", 1);
    assert_string_equal(lines.bytes, wanted);
    buffer_free(&lines);
}

TEST(no_chunk_or_shard_parts_a_line_end) {
    for (size_t chunk_bytes = 1; chunk_bytes < 8; chunk_bytes++) {
        for (size_t shards = 1; shards < 24; shards++) {
            assert_lines("a\r\r\n\r\r\nb\r\r\r\nc\r\rd\r\n\ne\r\r\n", chunk_bytes, shards,
                         "1a\r\r\n2\r\r\n3b\r4\r\r\n5c\r6\r7d\r\n8\n9e\r\r\n");
        }
    }
}

TEST(a_json_array_in_memory_becomes_lines) {
    for (size_t shards = 1; shards < 4; shards++) {
        assert_lines("\xEF\xBB\xBF[ {\r\n\t\"a\": [1,\n  \"],\\\"\"] } , 7,[{}]]\n[][{}]", 5,
                     shards, "1{\"a\": [1,\"],\\\"\"] }\n27\n3[{}]\n4{}\n");
    }
    assert_lines("[{As}]\n[As]", 5, 1, "1[{As}]\n2[As]");
}

/* In either byte order, and however the bytes arrive. */
static void assert_decoded(const uint16_t *units, size_t bytes, const char *wanted) {
    for (unsigned is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        for (size_t piece = 1; piece <= bytes; piece++) {
            buffer from = {0};
            buffer to = {0};
            for (size_t at = 0; at < bytes; at++) {
                const uint8_t byte = (uint8_t)(units[at / 2] >> (at % 2 != is_big_endian ? 8 : 0));
                buffer_add_bytes(&from, &byte, 1);
                assert_true(at % piece != 0 || decode_utf16(&from, is_big_endian, false, &to));
            }
            assert_true(decode_utf16(&from, is_big_endian, true, &to));
            buffer_add_bytes(&to, "", 1);
            assert_string_equal(to.bytes, wanted);
            assert_int_equal(from.length, 0);
            buffer_free(&from);
            buffer_free(&to);
        }
    }
}

TEST(utf16_becomes_utf8) {
    assert_decoded(u"A\u00E9\u07FF\u0800♠\uFFFD🂡\U0010FFFF", 20,
                   "A\u00E9\u07FF\u0800♠\uFFFD🂡\U0010FFFF");
}

TEST(broken_utf16_becomes_replacement_characters) {
    assert_decoded((const uint16_t[]){0xDC00, 'A', 0xD83C, 'B'}, 8, "\uFFFDA\uFFFDB");
    assert_decoded((const uint16_t[]){0xD83C, 0xD83C, 0xDCA1}, 6, "\uFFFD🂡");
    assert_decoded((const uint16_t[]){'A', 0xD83C}, 4, "A\uFFFD");
    assert_decoded((const uint16_t[]){'A', 'B'}, 3, "A\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_chunk_or_shard_parts_a_line_end),
        cmocka_unit_test(a_json_array_in_memory_becomes_lines),
        cmocka_unit_test(utf16_becomes_utf8),
        cmocka_unit_test(broken_utf16_becomes_replacement_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
