/* Tables. The slow twin is the reference kernel, with which every row takes the slow path. */
#include "twins.h"

typedef struct {
    const char *open, *between, *close, *ten;
    bool symbols;
} cell_style;

static const cell_style styles[] = {{"", "", "", "T", false},
                                    {"", " ", "", "t", false},
                                    {"\"", " ", "\"", "T", false},
                                    {" ", "-", "", "10", false},
                                    {"\"['", "', '", "']\"", "10", true},
                                    {"", "", "", "T", true},
                                    {"\"{", ",", "}\"", "T", false},
                                    {"", u8"\u00A0", "", "T", false}};
static const cell_style json_styles[] = {{"\"", " ", "\"", "T", false},
                                         {"[\"", "\", \"", "\"]", "10", true}};

static void add_cards(buffer *text, const cell_style *style, const hr_card *cards, size_t count,
                      bool is_json) {
    static const char *const suits[][HR_SUITS] = {{"c", "d", "H", "s"},
                                                  {u8"\u2663", u8"\u2666", u8"\u2665", u8"\u2660"},
                                                  {"\\u2663", u8"\u2666", "\\u2665", "\\u2660"}};
    buffer_add(text, style->open);
    for (size_t i = 0; i < count; i++) {
        const char face[] = {HR_FACE_LETTERS[hr_face(cards[i])], '\0'};
        buffer_format(text, "%s%s%s", i > 0 ? style->between : "",
                      face[0] == 'T' ? style->ten : face,
                      suits[style->symbols ? 1 + is_json : 0][hr_suit(cards[i])]);
    }
    buffer_add(text, style->close);
}

typedef struct {
    uint64_t seed;
    size_t rows;
    unsigned trouble; /* one row in so many has some; 0 for none */
    bool is_json, is_ragged;
} table_kind;

static void add_card_cells(buffer *text, const table_kind *kind, size_t number, bool is_odd,
                           hr_random *random) {
    hr_card cards[9];
    assert_int_equal(hr_deal(HR_GAME_HOLDEM, kind->seed, number, 9, 1, cards, NULL), HR_OK);
    for (size_t part = 0; part < 3; part++) {
        size_t count = part < 2 ? 2 : 5;
        if (kind->is_ragged && number > 0 && hr_random_below(random, 3) == 0) {
            count = part < 2 ? 0 : hr_random_below(random, 5);
        }
        buffer_add(text,
                   !kind->is_json
                       ? ","
                       : (const char *[]){", \"hero\": ", ",\"Villain\":", ", \"board\" : "}[part]);
        const size_t style = kind->seed / 2 + part + (is_odd ? hr_random_below(random, 6) : 0);
        if (count == 0 && number % 2 == 0) {
            buffer_add(text, kind->is_json ? "null" : "NA");
        } else {
            add_cards(text,
                      kind->is_json ? &json_styles[style % 2]
                                    : &styles[style % HR_COUNT_OF(styles)],
                      cards + 2 * part, count, kind->is_json);
        }
    }
}

static void add_row(buffer *text, const table_kind *kind, size_t number, hr_random *random) {
    static const char *const notes[] = {
        "ann", "", "\"Lee, G\"", "fish 4 ever", "\"a \"\"b\"\"\"", "\"two\nlines\""};
    static const char *const odd_notes[] = {"5\" chip", "\"a\\\"", "\"a\r\n,\r\"", "a,b",
                                            " \"x,y\""};
    static const char *const json_notes[] = {
        "1.5", "{\"hero\": [1, {}]}", "\"a,\\\"}\\\\\"", "null", "[1", "1]", "\"a\" : 2", "\\"};
    static const char *const odd_lines[] = {"",
                                            ",,,,",
                                            "# As Ks",
                                            "#7,x,AsKs,QdQc,2c7d9hJs3c",
                                            "#x",
                                            "# 1,\"x",
                                            "y\",AsKs,QdQc,2c7d9hJs3c",
                                            "7,x,AsKs,QdQc",
                                            "7,\"x\\\",AsKs,QdQc,2c7d9hJs3c,,",
                                            "\"\",\"\"",
                                            "{\"id\": 1}",
                                            " {\"hero\": \"AsKs\"} ",
                                            "{\"hero\": \"AsKs\",}",
                                            "{\"hero\": \"AsKs\"}{}",
                                            "{}",
                                            "7,x",
                                            "id,note,hero,villain,board",
                                            "8,x,AsKs,AsQc,2c7d9hJs3c",
                                            "{\"hero\": \"AsKs\", \"HERO\": \"\"}",
                                            "9,x,AsKs,QdQc,2c7d9hJs3c,"};
    const bool is_odd =
        kind->trouble != 0 && number > 1 && hr_random_below(random, kind->trouble) == 0;
    if (is_odd && hr_random_below(random, 2) == 0) {
        buffer_add(text, PICK(random, odd_lines));
        return;
    }
    if (kind->is_json) {
        buffer_format(text, "{\"id\": %zu, \"note\": %s", number * number,
                      json_notes[hr_random_below(random, is_odd ? 8 : 4)]);
    } else {
        buffer_format(text, "%zu,%s", number * number,
                      is_odd ? PICK(random, odd_notes) : PICK(random, notes));
    }
    add_card_cells(text, kind, number, is_odd, random);
    buffer_add(text, kind->is_json ? "}" : "");
}

static buffer random_table(table_kind kind) {
    hr_random random = hr_random_stream(kind.seed, 1);
    const char *line_end = (const char *[]){"\n", "\r\n", "\n", "\r"}[kind.seed % 4];
    buffer text = {0};
    buffer_format(&text, "%s%s", kind.is_json ? "" : "id,note,hero,villain,board", line_end);
    for (size_t number = 0; number < kind.rows; number++) {
        add_row(&text, &kind, number, &random);
        buffer_add(&text, number + 1 < kind.rows || kind.seed % 5 != 0 ? line_end : "");
    }
    return text;
}

static score_options options_for(bool annotating) {
    static column_list lists[2];
    column_list *columns = &lists[annotating];
    hr_fault fault;
    columns->count = 0;
    assert_int_equal(parse_columns("hero", annotating ? 0 : ANY_CARDS, columns, &fault), HR_OK);
    assert_int_equal(parse_columns("villain", annotating ? 1 : ANY_CARDS, columns, &fault), HR_OK);
    assert_int_equal(parse_columns("board", annotating ? THE_BOARD : ANY_CARDS, columns, &fault),
                     HR_OK);
    const row_format rows = {.game = HR_GAME_HOLDEM, .hands = 2, .columns = columns};
    return (score_options){.rows = annotating ? for_annotating(rows) : rows,
                           .format = FORMAT_CSV,
                           .scan = {.on_error = ON_ERROR_MARK}};
}

TEST(clean_tables_go_in_batches_in_every_spelling) {
    enum { ROWS = 1200 };
    for (uint64_t seed = 0; seed < rounds(24); seed++) {
        const bool annotating = seed >= 12;
        buffer text = random_table((table_kind){seed, ROWS, 0, seed % 3 == 1, annotating});
        assert_true(assert_kernels_agree(text.bytes, text.length, options_for(annotating)) >
                    ROWS * 0.99);
        buffer_free(&text);
    }
}

TEST(short_rows_and_boards_in_brackets_go_in_batches) {
    enum { ROWS = 600 };
    static const char *const ends[] = {"", ",7", ",7,x", ",,", ",7,x,,"};
    buffer text = {0};
    buffer_add(&text, "hero,villain,board,pot,note\n");
    for (size_t i = 0; i < ROWS; i++) {
        buffer_format(&text, "[As Ks],[Qd %zuc],[2h 7d 9h] [Js] [Th]%s\n", 2 + i % 9, ends[i % 5]);
    }
    assert_true(assert_kernels_agree(text.bytes, text.length, options_for(false)) > ROWS * 0.99);
    assert_true(assert_kernels_agree(text.bytes, text.length, options_for(true)) > ROWS * 0.99);
    buffer_free(&text);
}

TEST(a_quote_in_a_comment_hides_no_row) {
    buffer text = {0};
    buffer_add(&text, "hero,villain,board,note\n");
    for (size_t i = 0; i < 20; i++) {
        buffer_add(&text,
                   "AsKs,QdQc,2c7d9hJs3c,a\n# as,\"she said\nAhKh,QdQc,2c7d9hJs3c,b\n# so\"\n");
    }
    buffer_add(&text, "2d2h,QdQc,2c7d9hJs3c,c\n");
    assert_kernels_agree(text.bytes, text.length, options_for(true));
    buffer_free(&text);
}

/* Groups within a cell can divide a row otherwise than its count would, or make it bad. */
TEST(groups_in_a_cell_mean_the_same_on_both_paths) {
    static const char *const gaps[] = {"\t",  "\t(", " board: ", "",          " ", " ", " ",
                                       "] [", "|",   "\"\"",     "\"\",\"\"", "-", ","};
    static const struct {
        const char *header;
        hr_game game;
        unsigned hands;
        size_t cards[2];
    } tables[] = {{"id,cards,note", HR_GAME_OMAHA, 1, {9, 0}},
                  {"id,a,b", HR_GAME_HOLDEM, 2, {4, 5}},
                  {"id,a,board", HR_GAME_HOLDEM, 2, {4, 5}},
                  {"id,hand,board", HR_GAME_OMAHA, 1, {4, 5}}};
    for (uint64_t seed = 0; seed < rounds(16); seed++) {
        hr_random random = hr_random_stream(seed, 3);
        const size_t kind = seed % HR_COUNT_OF(tables);
        buffer text = {0};
        buffer_format(&text, "%s\n", tables[kind].header);
        for (size_t number = 0; number < 300; number++) {
            const char *usual = number == 0 ? " " : PICK(&random, gaps);
            buffer_format(&text, "%zu", number);
            for (size_t part = 0; part < 2; part++) {
                buffer_add(&text, ",\"");
                for (size_t i = 0; i < tables[kind].cards[part]; i++) {
                    const bool differs = number > 0 && hr_random_below(&random, 6) == 0;
                    buffer_format(&text, "%s%zu%c",
                                  i == 0    ? ""
                                  : differs ? PICK(&random, gaps)
                                            : usual,
                                  2 + i, "cd"[part]);
                }
                buffer_add(&text, "\"");
            }
            buffer_add(&text, "\n");
        }
        const score_options options = {.rows = {.game = tables[kind].game,
                                                .hands = tables[kind].hands,
                                                .delimiter = ',',
                                                .mixed = seed / 4 % 2},
                                       .format = FORMAT_CSV,
                                       .scan = {.on_error = ON_ERROR_MARK}};
        assert_true(assert_kernels_agree(text.bytes, text.length, options) > 20);
        buffer_free(&text);
    }
}

static score_options varied_options(uint64_t seed) {
    score_options options = options_for(seed % 2 == 0);
    options.rows.mixed = seed % 3 == 0;
    options.rows.every_line = seed % 14 == 0;
    options.scan.on_error = seed % 11 == 0  ? ON_ERROR_STOP
                            : seed % 7 == 0 ? ON_ERROR_SKIP
                                            : ON_ERROR_MARK;
    if (seed % 4 == 0) {
        options.added = "best,winners,rank";
    }
    return options;
}

static buffer troubled_table(uint64_t seed) {
    return random_table(
        (table_kind){seed, 150, 3 + seed % 20, seed % 5 == 1, seed % 2 == 0 || seed % 3 == 0});
}

TEST(kernels_threads_chunks_and_pipes_change_nothing) {
    static const size_t chunk_sizes[] = {1, 37, 997, 4096, 0};
    for (uint64_t seed = 0; seed < rounds(60); seed++) {
        buffer text = troubled_table(seed);
        score_options options = varied_options(seed);
        scored slow = score_slowly(text.bytes, text.length, options);
        assert_true(slow.totals.scored > 0);
        options.scan.threads = 1 + seed % 3;
        options.scan.chunk_bytes = chunk_sizes[seed / 2 % HR_COUNT_OF(chunk_sizes)];
        assert_kernels_agree(text.bytes, text.length, options);
        assert_pipe_and_file_give(&slow, &text, seed % 8 == 1 ? 1 : 61, &options);
        buffer_free(&slow.transcript);
        buffer_free(&text);
    }
}

TEST(every_byte_in_a_row_gives_the_same_outcome_on_both_paths) {
#ifdef __SANITIZE_THREAD__
    skip(); /* it has one thread */
#endif
    static const char bytes[] = "\"',;\t\n\r #-[]{}:\\\0\xE2"
                                "0129aAcdnsSTx";
    for (uint64_t seed = 0; seed < rounds(8); seed++) {
        buffer text = random_table((table_kind){seed, 6, 0, seed >= 6, false});
        const size_t start = hr_length_of_lines(text.bytes, text.length, 3);
        const size_t end = hr_length_of_lines(text.bytes, text.length, 4);
        for (char *at = text.bytes + start; at < text.bytes + end; at++) {
            const char original = *at;
            for (size_t i = 0; i < sizeof bytes - 1; i++) {
                *at = bytes[i];
                assert_kernels_agree(text.bytes, text.length, options_for(seed % 4 == 3));
            }
            *at = original;
        }
        buffer_free(&text);
    }
}

TEST(no_load_goes_past_the_end_of_a_table) {
    for (uint64_t seed = 0; seed < rounds(4); seed++) {
        buffer text = random_table((table_kind){seed, 70, 0, seed == 2, false});
        char *end = (char *)guarded_alloc(text.length) + text.length;
        for (size_t length = text.length - 60; length <= text.length; length++) {
            assert_kernels_agree(memcpy(end - length, text.bytes, length), length,
                                 options_for(seed % 2));
        }
        guarded_free(end - text.length, text.length);
        buffer_free(&text);
    }
}

static void assert_shards_join(const buffer *text, score_options options, uint64_t shards) {
    options.scan.on_error = ON_ERROR_SKIP;
    scored whole = join_shards(text, options, 1);
    scored joined = join_shards(text, options, shards);
    assert_true(whole.totals.invalid < MAX_FAULTS_TOLD && same_transcript(&joined, &whole));
    buffer_free(&joined.transcript);
    buffer_free(&whole.transcript);
}

TEST(shards_join_to_the_whole_around_quoted_line_breaks) {
    for (uint64_t seed = 0; seed < rounds(20); seed++) {
        buffer text = random_table((table_kind){seed, 100, 3, seed % 5 == 1, false});
        assert_shards_join(&text, options_for(seed % 2), 2 + seed * 9);
        buffer_free(&text);
    }
}

/* Each row has a long note, whose lines could pass for rows. */
static buffer table_of_notes(const char *note_end) {
    buffer text = {0};
    buffer_add(&text, "id,note,hero,villain,board\n");
    while (text.length < (size_t)5 * MAX_TABLE_LINE_BYTES) {
        buffer_add(&text, "1,\"words");
        for (size_t i = 0; i < 4000; i++) {
            buffer_add(&text, "\n2,x,2c2d,3c3d,AsKsQs7h8h");
        }
        buffer_format(&text, "%s\",AcAd,KcKd,2s5s9hJh3s\n", note_end);
    }
    return text;
}

TEST(a_shard_far_from_the_top_proves_its_start) {
    /* After a line end, a closing quote could as well open a cell: only the top tells. */
    for (size_t i = 0; i < 2; i++) {
        buffer text = table_of_notes(i == 0 ? "" : "\n");
        assert_shards_join(&text, options_for(false), 5);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_tables_go_in_batches_in_every_spelling),
        cmocka_unit_test(short_rows_and_boards_in_brackets_go_in_batches),
        cmocka_unit_test(a_quote_in_a_comment_hides_no_row),
        cmocka_unit_test(groups_in_a_cell_mean_the_same_on_both_paths),
        cmocka_unit_test(kernels_threads_chunks_and_pipes_change_nothing),
        cmocka_unit_test(every_byte_in_a_row_gives_the_same_outcome_on_both_paths),
        cmocka_unit_test(no_load_goes_past_the_end_of_a_table),
        cmocka_unit_test(shards_join_to_the_whole_around_quoted_line_breaks),
        cmocka_unit_test(a_shard_far_from_the_top_proves_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
