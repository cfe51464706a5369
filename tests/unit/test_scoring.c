/* The whole text path. Its slow twin is the reference kernel, which has no decoder, on one thread.
 */
#include "twins.h"

#include "lib/core/random.h"

typedef struct {
    const char *between, *line_end, *ten;
} spelling;

static buffer spell(hr_game game, size_t width, size_t lines, spelling how) {
    buffer text = {0};
    for (size_t i = 0; i < lines; i++) {
        hr_card cards[HR_MAX_PAIR_CARDS];
        /* A line with a joker is read with care. */
        assert_int_equal(hr_deal(hr_games[game].wild != HR_WILD_NONE ? HR_GAME_HIGH : game, 20, i,
                                 width, 1, cards, NULL),
                         HR_OK);
        for (size_t at = 0; at < width; at++) {
            const char face[] = {HR_FACE_LETTERS[hr_face(cards[at])], '\0'};
            buffer_add(&text, face[0] == 'T' ? how.ten : face);
            buffer_add_bytes(&text, &HR_SUIT_LETTERS[hr_suit(cards[at])], 1);
            buffer_add(&text, at + 1 < width ? how.between : how.line_end);
        }
    }
    return text;
}

static const spelling spellings[] = {{" ", "\n", "T"},
                                     {",", "\r\n", "t"},
                                     {"", "\r", "T"},
                                     {" ", "\n", "10"},
                                     {"\";\"", "\r\n", "10"}};

TEST(fixed_width_lines_go_in_bulk_in_every_game) {
    enum { LINES = 700 };
    for (hr_game game = 0; hr_game_name(game) != NULL; game++) {
        const hr_rules *rules = &hr_games[game];
        for (unsigned hands = 1; hands <= (rules->hi_lo ? 1 : 2); hands++) {
            const size_t width = rules->alone.most != 0 ? hands * rules->alone.most
                                                        : hands * rules->with_board.most + 5;
            const spelling how = spellings[(game + hands) % HR_COUNT_OF(spellings)];
            buffer text = spell(game, width, LINES, how);
            const score_options options = {.rows = {.game = game, .hands = hands}};
            assert_in_range(assert_kernels_agree(text.bytes, text.length, options), LINES - 10,
                            LINES);
            buffer_free(&text);
        }
    }
}

TEST(every_byte_at_every_column_gives_the_same_outcome_on_both_paths) {
#ifdef __SANITIZE_THREAD__
    skip(); /* it has one thread, and would take over a minute */
#endif
    enum { LINES = 70, VICTIM = 20 };
    for (size_t kind = 0; kind < 4; kind++) {
        buffer text = spell(HR_GAME_HIGH, 10, LINES, spellings[kind]);
        size_t start = 0;
        for (size_t i = 0; i < VICTIM; i++) {
            start += hr_first_line_of(text.bytes + start, text.length - start).whole;
        }
        const size_t end = start + hr_first_line_of(text.bytes + start, text.length - start).whole;
        const score_options options = {.rows = {.game = HR_GAME_HIGH, .hands = 2}};
        for (char *at = text.bytes + start; at < text.bytes + end; at++) {
            const char original = *at;
            for (unsigned value = 0; value < 256; value += kind == 0 || value < 64 ? 1 : 3) {
                *at = (char)value;
                assert_true(assert_kernels_agree(text.bytes, text.length, options) >= VICTIM - 5);
            }
            *at = original;
        }
        buffer_free(&text);
    }
}

static void add_loose_card(buffer *text, input_kind input, hr_card card) {
    static const char *const suits[] = {u8"\u2663", "D", u8"\u2665\uFE0F", "s"};
    const unsigned face = hr_face(card);
    const unsigned suit = hr_suit(card);
    if (input == INPUT_TEXT) {
        buffer_format(text, "%s%c%s", face == HR_TEN ? "1" : "",
                      face == HR_TEN ? '0' : HR_FACE_LETTERS[face], suits[suit]);
    } else if (input == INPUT_IDS) {
        buffer_format(text, "%u%s", card, suit == 1 ? ".0" : "");
    } else {
        buffer_format(text, "%u,%u", suit + 1, face + 1);
    }
    buffer_add(text, suit == 0 ? "  " : " ");
}

/* The digits stand for an id, and no two lines have the same spaces. */
static buffer loose_text(input_kind input, size_t lines) {
    buffer text = {0};
    for (size_t i = 0; i < lines; i++) {
        hr_card cards[10];
        assert_int_equal(hr_deal(HR_GAME_HIGH, 22, i, 10, 1, cards, NULL), HR_OK);
        for (size_t at = 0; at < 10; at++) {
            buffer_add(&text, at == 5 ? "| " : "");
            add_loose_card(&text, input, cards[at]);
        }
        buffer_format(&text, "# %zu\n", input == INPUT_UCI ? i % 10 : i * 37);
    }
    return text;
}

TEST(lines_of_any_width_go_in_batches_and_every_byte_matters_as_it_should) {
    enum { LINES = 12 };
    for (input_kind input = INPUT_TEXT; input <= INPUT_UCI; input++) {
        buffer text = loose_text(input, LINES);
        const score_options options = {.rows = {.game = HR_GAME_HIGH, .hands = 2, .input = input}};
        assert_true(assert_kernels_agree(text.bytes, text.length, options) >= LINES - 3);
        const size_t start = hr_length_of_lines(text.bytes, text.length, LINES - 3);
        for (char *at = text.bytes + start; at[-1] != '\n' || at == text.bytes + start; at++) {
            const char original = *at;
            for (unsigned value = 0; value < 256; value += value < 128 ? 1 : 5) {
                *at = (char)value;
                assert_kernels_agree(text.bytes, text.length, options);
            }
            *at = original;
        }
        buffer_free(&text);
    }
}

TEST(every_tail_of_a_file_stays_inside_it) {
    for (size_t kind = 0; kind < HR_COUNT_OF(spellings); kind++) {
        buffer text = spell(HR_GAME_HIGH, 10, 135, spellings[kind]);
        char *end = (char *)guarded_alloc(text.length) + text.length;
        const score_options options = {.rows = {.game = HR_GAME_HIGH, .hands = 2}};
        for (size_t length = 0; length <= text.length;
             length += length + 70 < text.length ? 29 : 1) {
            assert_kernels_agree(memcpy(end - length, text.bytes, length), length, options);
        }
        guarded_free(end - text.length, text.length);
        buffer_free(&text);
    }
}

/* Runs of good lines in several spellings, with every kind of trouble between them. */
static buffer troubled_text(uint64_t seed) {
    static const char *const troubles[] = {"\n",
                                           "\r\n",
                                           "\r",
                                           "# note\n",
                                           ",,,\n",
                                           "As As Kd Qc 2h 3c 4c 5c 6c 9d\n",
                                           "Zz\r\n",
                                           "As Kd Qc 2h 3c 4c 5c 6c 9d\n",
                                           "As Kd Qc 2h 3c As 5c 6c 9d Td\n",
                                           "White: AsKdQc2h3c Black: 4c5c6c9dTd\r"};
    hr_random random = hr_random_stream(seed, 0);
    buffer text = {0};
    buffer_add(&text, "A title\n\n");
    for (size_t part = 0; part < 12; part++) {
        buffer_add(&text, troubles[hr_random_below(&random, HR_COUNT_OF(troubles))]);
        buffer good = spell(HR_GAME_HIGH, 10, hr_random_below(&random, 90),
                            spellings[hr_random_below(&random, HR_COUNT_OF(spellings))]);
        buffer_add_bytes(&text, good.bytes, good.length);
        buffer_free(&good);
    }
    if (seed % 4 == 0) {
        const size_t length = MAX_LINE_BYTES - 1 + seed / 4 % 4;
        memset(buffer_reserve(&text, length), ' ', length);
        text.length += length;
        buffer_add(&text, "\r\n2H 3D 5S 9C KD 2C 3H 4S 8C AH");
    }
    return text;
}

static score_options varied_options(uint64_t seed) {
    return (score_options){.rows = {.game = HR_GAME_HIGH,
                                    .hands = 2,
                                    .one_deck = seed % 5 == 0,
                                    .every_line = seed % 7 == 0},
                           .format = seed % 2 ? FORMAT_JSONL : FORMAT_TEXT,
                           .scan = {.on_error = (on_error)(seed % 3)}};
}

static const size_t chunk_sizes[] = {1, 29, 30, 31, 997, 4096};

TEST(threads_and_chunk_sizes_change_nothing) {
    for (uint64_t seed = 0; seed < rounds(24); seed++) {
        buffer text = troubled_text(seed);
        score_options options = varied_options(seed);
        for (size_t i = seed % 4 == 0 ? 1 : 0; i < HR_COUNT_OF(chunk_sizes); i += 1 + seed % 2) {
            options.scan.chunk_bytes = chunk_sizes[i];
            options.scan.threads = i == 4 ? 64 : 1 + (unsigned)i % 3;
            assert_kernels_agree(text.bytes, text.length, options);
        }
        buffer_free(&text);
    }
}

TEST(pipes_and_plain_reads_give_what_memory_gives) {
    for (uint64_t seed = 0; seed < rounds(24); seed++) {
        buffer text = troubled_text(seed);
        score_options options = varied_options(seed);
        scored slow = score_slowly(text.bytes, text.length, options);
        options.scan.threads = 1 + seed % 3;
        options.scan.chunk_bytes = chunk_sizes[seed % 4 == 0 ? 4 : 1 + seed % 5];

        assert_pipe_and_file_give(&slow, &text, seed % 3 == 0 ? 1 : 61, &options);
        buffer_free(&slow.transcript);
        buffer_free(&text);
    }
}

TEST(shards_join_to_the_whole_with_true_line_numbers) {
    for (uint64_t seed = 0; seed < rounds(16); seed++) {
        buffer text = troubled_text(seed);
        score_options options = varied_options(seed);
        options.scan.on_error = ON_ERROR_MARK;
        scored whole = join_shards(&text, options, 1);
        options.scan.chunk_bytes = seed % 3 == 0 ? 0 : 500;
        for (uint64_t shards = 2; shards < 300; shards = shards * 3 + 1) {
            scored joined = join_shards(&text, options, shards);
            assert_true(same_transcript(&joined, &whole));
            buffer_free(&joined.transcript);
        }
        buffer_free(&whole.transcript);
        buffer_free(&text);
    }
}

TEST(plain_text_matches_its_field_by_field_twin) {
    static batch_scores scores;
    hr_random random = hr_random_stream(21, 0);
    for (size_t kind = 0; kind < (size_t)2 * HR_GAME_COUNT; kind++) {
        result_style style = {.game = (hr_game)(kind / 2), .hands = 1 + kind % 2};
        const row_writer writer = result_writer(&style);
        buffer fast = {0};
        buffer slow = {0};
        for (size_t rank = 1; rank <= hr_rank_count(style.game);) {
            scored_rows part = {.game = style.game, .scores = &scores, .from = rank % 5};
            for (part.to = part.from; part.to < BATCH_ROWS && rank <= hr_rank_count(style.game);
                 part.to++, rank++) {
                scores.high[0][part.to] = (hr_rank)rank;
                scores.low[0][part.to] = rank % 57 == 0 ? HR_NO_LOW : rank % 57;
                scores.verdicts[part.to] = (uint8_t)hr_random_below(&random, 3);
            }
            writer.write(writer.context, &part, &fast);
            write_result_records(&style, &part, &slow);
        }
        assert_int_equal(fast.length, slow.length);
        assert_memory_equal(fast.bytes, slow.bytes, slow.length);
        buffer_free(&fast);
        buffer_free(&slow);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_width_lines_go_in_bulk_in_every_game),
        cmocka_unit_test(every_byte_at_every_column_gives_the_same_outcome_on_both_paths),
        cmocka_unit_test(lines_of_any_width_go_in_batches_and_every_byte_matters_as_it_should),
        cmocka_unit_test(every_tail_of_a_file_stays_inside_it),
        cmocka_unit_test(threads_and_chunk_sizes_change_nothing),
        cmocka_unit_test(pipes_and_plain_reads_give_what_memory_gives),
        cmocka_unit_test(shards_join_to_the_whole_with_true_line_numbers),
        cmocka_unit_test(plain_text_matches_its_field_by_field_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
