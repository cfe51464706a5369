#include "check/cases/edge_cases.h"
#include "check/cases/questions.h"
#include "check/cases/showdowns.h"
#include "cli/commands.h"
#include "cli/os/process.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/report.h"
#include "cli/support/row_flags.h"
#include "cli/support/terminal.h"
#include "lib/core/combinations.h"
#include "lib/core/random.h"
#include "rows/read/npy.h"
#include "rows/run/pipeline.h"

#include <handrank/cards.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    hr_scoring scoring;
    size_t width; /* cards in a row */
    bool as_npy;
    unsigned threads;
    bool every_hand;      /* in place of all the rows below */
    const hr_card *given; /* these rows come first */
    size_t given_rows;
    uint64_t seed, random_rows;
    size_t players; /* if not 0, rows are showdowns with chips */
} deal_order;

enum { CHUNK_CARDS = 1 << 17, CHUNK_BYTES = 3 * CHUNK_CARDS }; /* for each write */

typedef struct {
    const deal_order *order;
    uint64_t total, taken;
    hr_card next_hand[HR_DECK];
} dealer;

typedef struct {
    uint64_t first;
    size_t rows, text_length;
    hr_card cards[CHUNK_CARDS];
    char text[CHUNK_BYTES];
} chunk;

static take_result take_chunk(void *context, void *slot, bool may_wait) {
    (void)may_wait;
    dealer *from = context;
    chunk *next = slot;
    const deal_order *order = from->order;
    const uint64_t end = from->taken < order->given_rows ? order->given_rows : from->total;
    next->first = from->taken;
    const size_t room =
        order->players != 0 ? CHUNK_BYTES / LONGEST_SHOWDOWN : CHUNK_CARDS / order->width;
    next->rows = end - from->taken < room ? (size_t)(end - from->taken) : room;
    from->taken += next->rows;
    /* Each hand follows from the one before, so these cannot be left to the workers. */
    for (size_t i = 0; order->every_hand && i < next->rows; i++) {
        memcpy(next->cards + i * order->width, from->next_hand, order->width);
        hr_next_combination(from->next_hand, order->width,
                            hr_deck_end(&hr_games[order->scoring.game]));
    }
    return next->rows > 0 ? TAKE_DONE : TAKE_ENDED;
}

static void fill_with_showdowns(void *context, void *slot) {
    const deal_order *order = ((const dealer *)context)->order;
    chunk *work = slot;
    work->text_length = 0;
    for (size_t i = 0; i < work->rows; i++) {
        const dealt_showdown dealt =
            deal_showdown(order->scoring, order->players, order->seed, work->first + i);
        work->text_length += spell_showdown(order->scoring, &dealt, work->text + work->text_length);
        work->text[work->text_length++] = '\n';
    }
}

static void fill_with_cards(void *context, void *slot) {
    const deal_order *order = ((const dealer *)context)->order;
    chunk *work = slot;
    const size_t width = order->width;
    if (work->first < order->given_rows) {
        memcpy(work->cards, order->given + work->first * width, work->rows * width);
    } else if (!order->every_hand) {
        hr_deal(order->scoring.game, order->seed, work->first - order->given_rows, width,
                work->rows, work->cards, NULL);
    }
    for (size_t i = 0; !order->as_npy && i < work->rows; i++) {
        char *text = work->text + 3 * i * width;
        text[spell_row(work->cards + i * width, width, text)] = '\n';
    }
    work->text_length = 3 * work->rows * width;
}

static bool write_chunk(void *context, void *slot) {
    const dealer *from = context;
    const chunk *done = slot;
    if (from->order->as_npy) {
        write_output(done->cards, done->rows * from->order->width);
    } else {
        write_output(done->text, done->text_length);
    }
    show_progress("dealing", done->first + done->rows, from->total);
    return true;
}

/* Exits if the output fails. */
static void write_deals(const deal_order *order) {
    const hr_rules *rules = &hr_games[order->scoring.game];
    dealer state = {.order = order,
                    .total = order->every_hand
                                 ? hr_count_combinations(order->width, hr_deck_size(rules))
                                 : order->given_rows + order->random_rows};
    hr_first_combination(state.next_hand, order->width, hr_lowest_card(rules));
    if (order->as_npy) {
        char header[NPY_HEADER_BYTES];
        format_npy_header(1, state.total, order->width, header);
        write_output(header, sizeof header);
    }
    const pipeline_steps steps = {
        &state,      sizeof(chunk),
        take_chunk,  order->players != 0 ? fill_with_showdowns : fill_with_cards,
        write_chunk, NULL};
    const int cause = run_pipeline(&steps, order->threads);
    if (cause != 0) {
        fail_io("cannot start the threads: %s", strerror(cause));
    }
}

static const flag count_flag = {"--count", "N", "how many random lines to deal"};
static const flag hands_flag = {"--hands", "N",
                                "hands on each line, as many as the deck allows; default: 2"};
static const flag chips_flag = {"--chips", NULL,
                                "add bets and folds, to make input for showdown --file"};
static const flag all_flag = {"--all", NULL,
                              "list every possible hand instead of dealing at random"};
static const flag edge_cases_flag = {"--edge-cases", NULL,
                                     "first deal pairs of hands that evaluators often get wrong"};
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
static hr_card *choose_rows(const arguments *args, deal_order *order) {
    order->random_rows = flag_number(args, &count_flag, 0, INT64_MAX, 0);
    order->seed = chosen_seed(args, order->random_rows);
    if (!flag_given(args, &edge_cases_flag)) {
        return NULL;
    }
    const edge_cases edges = make_edge_cases(order->scoring);
    if (edges.cards == NULL) {
        fail_out_of_memory();
    }
    order->given = edges.cards;
    order->given_rows = edges.rows;
    return edges.cards;
}

static void choose_hands(const arguments *args, deal_order *order) {
    const hr_scoring scoring = order->scoring;
    const bool all = flag_given(args, &all_flag);
    const bool with_chips = flag_given(args, &chips_flag);
    const size_t hands =
        flag_number(args, &hands_flag, with_chips ? 2 : 1,
                    with_chips ? most_players(scoring) : hands_in_deck(scoring), all ? 1 : 2);
    if (all && hands != 1) {
        fail_usage("--all lists one hand per line, so --hands must be 1");
    }
    if (flag_given(args, &edge_cases_flag) && hands != 2) {
        fail_usage("--edge-cases deals two hands per line, so --hands must be 2");
    }
    if (with_chips && order->as_npy) {
        fail_usage("--chips cannot be used with --format npy, which stores only cards");
    }
    order->width = hands * scoring.hand + scoring.board;
    order->players = with_chips ? hands : 0;
}

static int run(const arguments *args) {
    const bool all = flag_given(args, &all_flag);
    const row_format format = chosen_row_format(args, HR_GAME_HIGH, 1);
    const row_shape shape = shape_from_flags(&format);
    deal_order order = {.scoring = scoring_of(format.game, HR_SIDE_HIGH, shape.hand, shape.board),
                        .as_npy = flag_choice(args, &deal_format_flag) == 1,
                        .threads = chosen_threads(args)};
    refuse_together(args, &all_flag, &count_flag);
    refuse_together(args, &all_flag, &seed_flag);
    refuse_together(args, &all_flag, &edge_cases_flag);
    refuse_together(args, &all_flag, &board_size_flag);
    refuse_together(args, &all_flag, &chips_flag);
    refuse_together(args, &edge_cases_flag, &chips_flag);
    choose_hands(args, &order);
    if (!all && !flag_given(args, &count_flag) && !flag_given(args, &edge_cases_flag)) {
        fail_usage("say what to deal: --count N, --all or --edge-cases");
    }
    note_unused_format(args, &deal_format_flag, "text");
    open_output(flag_text(args, &output_flag), NULL, 0);
    if (order.as_npy && os_is_terminal(STDOUT_FILENO)) {
        fail_usage("--format npy is binary, and the output is a terminal: use -o FILE");
    }
    hr_card *edge_cards = NULL;
    if (all) {
        list_every_hand(&format, &order);
    } else {
        edge_cards = choose_rows(args, &order);
    }
    write_deals(&order);
    free(edge_cards);
    return STATUS_DONE;
}

const command deal_command = {
    .name = "deal",
    .summary = "deal random hands, every hand, or edge cases",
    .about = "Deals each line at random from a fresh deck: the hands, then the board if the game\n"
             "has one. A seed gives the same lines on every platform and in every release.\n"
             "Without --seed, a new seed is chosen and printed on stderr.",
    .examples =
        "  handrank deal --count 1000000 --seed 1 -o pairs.txt\n"
        "  handrank deal --count 100 --game holdem --hands 6 --chips | handrank showdown --file -\n"
        "  handrank deal --all | handrank rank --summary",
    .flags = {&count_flag, &seed_flag, &hands_flag, &chips_flag, &game_flag, &hand_size_flag,
              &board_size_flag, &all_flag, &edge_cases_flag, &deal_format_flag, &output_flag,
              &threads_flag},
    .run = run,
};
