#include "cli/commands.h"
#include "cli/common_flags.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/row_flags.h"
#include "cli/terminal.h"
#include "core/combinations.h"
#include "core/random.h"
#include "io/npy.h"
#include "verify/questions.h"

#include <errno.h>
#include <handrank/cards.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const flag count_flag = {"--count", "N", "how many random lines to deal"};
static const flag hands_flag = {"--hands", "1|2", "hands on each line; default: 2"};
static const flag all_flag = {"--all", NULL, "list every five-card hand instead"};
static const flag edge_cases_flag = {"--edge-cases", NULL,
                                     "deal the pairs that break evaluators, before any --count"};
static const flag deal_format_flag = {"--format", "text|npy", "default: text"};

enum { STRETCH = 2048 }; /* rows for each write */

typedef struct {
    bool as_npy;
    size_t width; /* cards in a row */
    uint64_t rows, written;
} deal_writer;

static void start_rows(deal_writer *out, uint64_t rows) {
    out->rows = rows;
    if (out->as_npy) {
        char header[NPY_HEADER_BYTES];
        format_npy_header(1, rows, out->width, header);
        write_output(header, sizeof header);
    }
}

/* At most STRETCH rows. */
static void write_rows(deal_writer *out, const hr_card *cards, size_t rows) {
    static char text[STRETCH * HR_MAX_ROW_CARDS * 3];
    const size_t width = out->width;
    if (out->as_npy) {
        write_output(cards, rows * width);
    } else {
        char *at = text;
        for (size_t i = 0; i < rows; i++) {
            at += spell_row(cards + i * width, width, at) + 1;
            at[-1] = '\n';
        }
        write_output(text, (size_t)(at - text));
    }
    out->written += rows;
    show_progress("dealing", out->written, out->rows);
}

static size_t next_stretch(uint64_t done, uint64_t total) {
    return total - done < STRETCH ? (size_t)(total - done) : STRETCH;
}

static void deal_every_hand(deal_writer *out, const row_format *format) {
    const hr_rules *rules = &hr_games[format->game];
    out->width = format->hand_size != 0 ? format->hand_size : 5;
    const size_t board = hr_implied_board(rules, out->width);
    if (board >= out->width || !hr_rules_allow(rules, out->width - board, board)) {
        fail_usage("--all cannot list hands of %zu cards in %s", out->width, rules->name);
    }
    const uint64_t hands = hr_count_combinations(out->width, hr_lowest_card(rules));
    start_rows(out, hands);
    hr_card cards[STRETCH * HR_MAX_HAND];
    hr_card hand[HR_DECK];
    hr_first_combination(hand, out->width, hr_lowest_card(rules));
    while (out->written < hands) {
        const size_t rows = next_stretch(out->written, hands);
        for (size_t i = 0; i < rows; i++) {
            memcpy(cards + i * out->width, hand, out->width);
            hr_next_combination(hand, out->width);
        }
        write_rows(out, cards, rows);
    }
}

static uint64_t chosen_seed(const arguments *args, uint64_t count) {
    if (flag_given(args, &seed_flag) || count == 0) {
        return flag_number(args, &seed_flag, 0, UINT64_MAX, 0);
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t moment = hr_mix((uint64_t)now.tv_sec) ^ (uint64_t)now.tv_nsec;
    const uint64_t seed = hr_random_stream(moment, (uint64_t)getpid()).state >> 16;
    report("note: --seed %" PRIu64 " repeats this deal", seed);
    return seed;
}

static void deal_pairs_and_random_rows(deal_writer *out, const row_format *format,
                                       const arguments *args) {
    const row_shape shape = shape_from_flags(format);
    const uint64_t count = flag_number(args, &count_flag, 0, INT64_MAX, 0);
    const uint64_t seed = chosen_seed(args, count);
    out->width = cards_in_row(format, shape);
    edge_cases edges = {0};
    if (flag_given(args, &edge_cases_flag)) {
        edges = make_edge_cases((deal_shape){format->game, shape.hand, shape.board});
        if (edges.cards == NULL) {
            fail_io("cannot go on: %s", strerror(ENOMEM));
        }
    }
    start_rows(out, edges.rows + count);
    for (size_t done = 0; done < edges.rows; done += STRETCH) {
        write_rows(out, edges.cards + done * out->width, next_stretch(done, edges.rows));
    }
    free(edges.cards);
    hr_card cards[STRETCH * HR_MAX_ROW_CARDS];
    for (uint64_t done = 0; done < count; done += STRETCH) {
        hr_deal(format->game, seed, done, out->width, next_stretch(done, count), cards, NULL);
        write_rows(out, cards, next_stretch(done, count));
    }
}

static int run(const arguments *args) {
    const bool all = flag_given(args, &all_flag);
    const unsigned hands = (unsigned)flag_number(args, &hands_flag, 1, 2, all ? 1 : 2);
    const row_format format = chosen_row_format(args, HR_GAME_HIGH, hands);
    deal_writer out = {.as_npy = flag_choice(args, &deal_format_flag) == 1};
    refuse_together(args, &all_flag, &count_flag);
    refuse_together(args, &all_flag, &seed_flag);
    refuse_together(args, &all_flag, &edge_cases_flag);
    refuse_together(args, &all_flag, &board_size_flag);
    if (hands == 2 ? all : flag_given(args, &edge_cases_flag)) {
        fail_usage(all ? "--all lists one hand a line" : "--edge-cases deals two hands a line");
    }
    if (!all && !flag_given(args, &count_flag) && !flag_given(args, &edge_cases_flag)) {
        fail_usage("say what to deal: --count N, --all or --edge-cases");
    }
    open_output(flag_text(args, &output_flag), NULL, 0);
    if (out.as_npy && isatty(STDOUT_FILENO)) {
        fail_usage("--format npy is binary, and the output is a terminal: use -o FILE");
    }
    if (all) {
        deal_every_hand(&out, &format);
    } else {
        deal_pairs_and_random_rows(&out, &format, args);
    }
    return STATUS_DONE;
}

const command deal_command = {
    .name = "deal",
    .summary = "deal random hands, every hand, or edge cases",
    .about = "Deals each line uniformly from a fresh deck: the hands, then the board if the game\n"
             "has one. A seed gives the same lines on every platform and in every release;\n"
             "without one, a new seed is chosen and noted on stderr.",
    .examples = "  handrank deal --count 1000000 --seed 1 -o pairs.txt\n"
                "  handrank deal --all | handrank rank --summary",
    .flags = {&count_flag, &seed_flag, &hands_flag, &game_flag, &hand_size_flag, &board_size_flag,
              &all_flag, &edge_cases_flag, &deal_format_flag, &output_flag},
    .run = run,
};
