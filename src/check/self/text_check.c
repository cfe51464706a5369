#include "check/self/text_check.h"

#include "check/reference/reference.h"
#include "rows/run/engine.h"
#include "rows/write/results.h"

#include <errno.h>
#include <handrank/cards.h>
#include <stdlib.h>

enum { LINES_A_RUN = 2048, CHUNK_BYTES = 16384 }; /* small chunks, so that threads share a run */

typedef struct {
    const char *suits[HR_SUITS];
    const char *ten, *between_cards, *between_hands, *line_end;
} spelling;

/* The first four have fast paths, and the last is for the general tokenizer. */
static const spelling spellings[] = {
    {{"C", "D", "H", "S"}, "T", " ", " ", "\n"},
    {{"c", "d", "h", "s"}, "T", ",", ",", "\r\n"},
    {{"c", "d", "h", "s"}, "T", "", " | ", "\n"},
    {{"C", "D", "H", "S"}, "10", " ", " ", "\n"},
    {{u8"\u2663", u8"\u2666", u8"\u2665", u8"\u2660"}, "10", " ", "; ", "\n"},
};

typedef struct {
    hr_scoring scoring;
    unsigned hands;
    size_t width, lines;
    hr_card cards[LINES_A_RUN * HR_MAX_PAIR_CARDS];
    buffer text, expected, output;
    size_t answer_ends[LINES_A_RUN]; /* in `expected` */
    result_style style;
} text_run;

static hr_rank reference_rank_of(const text_run *run, hr_side side, const hr_card *hand) {
    return reference_rank(run->scoring.game, side, hand, run->scoring.hand, run->scoring.board);
}

/* Worded here again, so that the writer is checked too. */
static void add_verdict(text_run *run, const hr_card *pair) {
    hr_rank ranks[2];
    for (size_t seat = 0; seat < 2; seat++) {
        hr_card hand[HR_MAX_CARDS];
        copy_hand(run->scoring, pair, seat, hand);
        ranks[seat] = reference_rank_of(run, HR_SIDE_HIGH, hand);
    }
    buffer_add(&run->expected, ranks[0] < ranks[1]   ? "Black wins.\n"
                               : ranks[0] > ranks[1] ? "White wins.\n"
                                                     : "Tie.\n");
}

static void add_raw_ranks(text_run *run, const hr_card *hand) {
    const hr_rank high = reference_rank_of(run, HR_SIDE_HIGH, hand);
    const hr_rank low = reference_rank_of(run, HR_SIDE_LOW, hand);
    const uint8_t bytes[] = {high & 0xFF, high >> 8, low & 0xFF, low >> 8};
    buffer_add_bytes(&run->expected, bytes, sizeof bytes);
}

static void work_out_answers(text_run *run) {
    run->expected.length = 0;
    for (size_t i = 0; i < run->lines; i++) {
        (run->hands == 2 ? add_verdict : add_raw_ranks)(run, run->cards + i * run->width);
        run->answer_ends[i] = run->expected.length;
    }
}

static size_t spell_line(const text_run *run, const spelling *how, size_t index,
                         char bytes[HR_MAX_PATTERN_WIDTH]) {
    hr_text text = hr_text_in(bytes, HR_MAX_PATTERN_WIDTH);
    for (size_t i = 0; i < run->width; i++) {
        const hr_card card = run->cards[index * run->width + i];
        const bool starts_a_part = i == run->scoring.hand || i == run->hands * run->scoring.hand;
        const char face[] = {HR_FACE_LETTERS[hr_face(card)], '\0'};
        hr_text_add(&text, i == 0 ? "" : starts_a_part ? how->between_hands : how->between_cards);
        hr_text_add(&text, card >= HR_JOKER ? "Jk" : hr_face(card) == HR_TEN ? how->ten : face);
        hr_text_add(&text, card >= HR_JOKER ? "" : how->suits[hr_suit(card)]);
    }
    return text.length;
}

static void write_lines(text_run *run, const spelling *how) {
    run->text.length = 0;
    for (size_t i = 0; i < run->lines; i++) {
        char bytes[HR_MAX_PATTERN_WIDTH];
        buffer_add_bytes(&run->text, bytes, spell_line(run, how, i, bytes));
        buffer_add(&run->text, how->line_end);
    }
}

static bool collect_output(void *context, const char *bytes, size_t length) {
    buffer_add_bytes(context, bytes, length);
    return true;
}

/* A line that is refused shows as output that ends early. */
static int score_lines(text_run *run, const hr_kernel *kernel, unsigned threads) {
    const engine_options options = {.rows = {.game = run->scoring.game,
                                             .hands = run->hands,
                                             .hand_size = (unsigned)run->scoring.hand},
                                    .scan = {.threads = threads, .chunk_bytes = CHUNK_BYTES},
                                    .kernel = kernel};
    const scan_listener listener = {.context = &run->output, .write = collect_output};
    source input = source_of_memory(run->text.bytes, run->text.length);
    row_totals totals = {0};
    failure why = {0};
    run->output.length = 0;
    run->style.game = options.rows.game;
    run->style.hands = run->hands;
    run->style.format = run->hands == 2 ? FORMAT_TEXT : FORMAT_RAW;
    const row_writer writer = result_writer(&run->style);
    run_engine(&input, &options, &writer, &listener, &totals, &why);
    source_close(&input);
    if (run->text.failed || run->expected.failed || run->output.failed) {
        return ENOMEM;
    }
    return why.kind == FAILURE_SYSTEM ? why.cause : 0;
}

/* The number of lines if all is right. Output past the end is blamed on the last line. */
static size_t first_wrong_line(const text_run *run) {
    for (size_t i = 0, start = 0; i < run->lines; start = run->answer_ends[i++]) {
        const size_t end = run->answer_ends[i];
        if (end > run->output.length ||
            memcmp(run->output.bytes + start, run->expected.bytes + start, end - start) != 0) {
            return i;
        }
    }
    return run->lines - (run->output.length != run->expected.length);
}

static int check_spelling(text_run *run, const spelling *how, const check_options *options,
                          text_result *result) {
    write_lines(run, how);
    for (size_t k = 0; k < options->kernel_count; k++) {
        const int cause = score_lines(run, options->kernels[k], options->threads);
        if (cause != 0) {
            return cause;
        }
        const size_t wrong = first_wrong_line(run);
        if (wrong < run->lines && result->mismatches++ == 0) {
            result->kernel = options->kernels[k]->name;
            spell_line(run, how, wrong, result->line);
        }
    }
    return 0;
}

int check_text_path(hr_scoring scoring, uint64_t lines, const check_options *options,
                    text_result *result) {
    text_run *run = calloc(1, sizeof *run); /* too large for the stack */
    if (run == NULL) {
        return ENOMEM;
    }
    run->scoring = scoring;
    run->hands = hr_count_sides(rules_in(scoring)) == 1 ? 2 : 1;
    run->width = run->hands * scoring.hand + scoring.board;
    *result = (text_result){0};
    int cause = 0;
    for (; cause == 0 && result->lines < lines; result->lines += run->lines) {
        if (options->show_progress != NULL) {
            options->show_progress(result->lines, lines);
        }
        run->lines = lines - result->lines < LINES_A_RUN ? lines - result->lines : LINES_A_RUN;
        hr_deal(scoring.game, options->seed, result->lines, run->width, run->lines, run->cards,
                NULL);
        work_out_answers(run);
        for (size_t i = 0; cause == 0 && i < HR_COUNT_OF(spellings); i++) {
            cause = check_spelling(run, &spellings[i], options, result);
        }
    }
    buffer_free(&run->text);
    buffer_free(&run->expected);
    buffer_free(&run->output);
    free(run);
    return cause;
}
