#include "check/cases/edge_cases.h"
#include "cli/commands.h"
#include "cli/deal/dealer.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"
#include "lib/core/random.h"

#include <errno.h>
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

static void list_every_hand(const row_format *format, deal_order *order) {
    const hr_rules *rules = &hr_games[format->game];
    order->width = format->hand_size != 0 ? format->hand_size : 5;
    order->every_hand = true;
    const size_t board = hr_implied_board(rules, order->width);
    if (board >= order->width || !hr_rules_allow(rules, order->width - board, board)) {
        fail_usage("--all cannot list hands of %zu cards in %s", order->width, rules->name);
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

/* Returns the edge cases' cards, which the caller frees. */
static hr_card *choose_rows(const arguments *args, const row_format *format, deal_order *order) {
    const row_shape shape = shape_from_flags(format);
    order->width = cards_in_row(shape);
    order->random_rows = flag_number(args, &count_flag, 0, INT64_MAX, 0);
    order->seed = chosen_seed(args, order->random_rows);
    if (!flag_given(args, &edge_cases_flag)) {
        return NULL;
    }
    const edge_cases edges =
        make_edge_cases(scoring_of(format->game, HR_SIDE_HIGH, shape.hand, shape.board));
    if (edges.cards == NULL) {
        fail_io("cannot go on: %s", strerror(ENOMEM));
    }
    order->given = edges.cards;
    order->given_rows = edges.rows;
    return edges.cards;
}

static int run(const arguments *args) {
    const bool all = flag_given(args, &all_flag);
    const unsigned hands = (unsigned)flag_number(args, &hands_flag, 1, 2, all ? 1 : 2);
    const row_format format = chosen_row_format(args, HR_GAME_HIGH, hands);
    deal_order order = {.game = format.game,
                        .as_npy = flag_choice(args, &deal_format_flag) == 1,
                        .threads = chosen_threads(args)};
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
    if (order.as_npy && isatty(STDOUT_FILENO)) {
        fail_usage("--format npy is binary, and the output is a terminal: use -o FILE");
    }
    hr_card *edge_cards = NULL;
    if (all) {
        list_every_hand(&format, &order);
    } else {
        edge_cards = choose_rows(args, &format, &order);
    }
    write_deals(&order);
    free(edge_cards);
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
              &all_flag, &edge_cases_flag, &deal_format_flag, &output_flag, &threads_flag},
    .run = run,
};
