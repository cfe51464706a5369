/* Exact and sampled equity, counted in deals, and equity for each row or holding. */
#include "job.h"

#include <handrank/handrank.h>

enum { MOST_PLAYERS = 6, COUNTS_PER_PLAYER = 2, FLOP_HOLDINGS = 1176 };

typedef struct {
    const char *name;
    hr_game game;
    hr_method method;
    const char *players[MOST_PLAYERS];
    size_t board_count;
} problem;

static const problem problems[] = {
    {"exact-hands", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"AhAd", "KsKc"}, 0},
    {"exact-ranges", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"QQ+,AK", "22+,A2s+,KTs+,ATo+"}, 0},
    {"exact-three", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"TT+,AQ+", "QQ+,AK", "TT"}, 0},
    {"exact-omaha8", HR_GAME_OMAHA8, HR_METHOD_EXACT, {"AsAd2s3d", "KsKdQsJd"}, 0},
    {"exact-omaha", HR_GAME_OMAHA, HR_METHOD_EXACT, {"AsAhKsKh", "JdTd9c8c"}, 0},
    {"omaha-river-ranges", HR_GAME_OMAHA, HR_METHOD_EXACT, {"AAxx", "KKxx"}, 5},
    {"sampled-2", HR_GAME_HOLDEM, HR_METHOD_SAMPLED, {"random", "random"}, 0},
    {"sampled-6",
     HR_GAME_HOLDEM,
     HR_METHOD_SAMPLED,
     {"random", "random", "random", "random", "random", "random"},
     0},
    {"sampled-ranges", HR_GAME_HOLDEM, HR_METHOD_SAMPLED, {"QQ+,AK", "22+,A2s+,KTs+,ATo+"}, 0},
    {"sampled-three", HR_GAME_HOLDEM, HR_METHOD_SAMPLED, {"TT+,AQ+", "QQ+,AK", "TT"}, 0},
};

typedef struct {
    hr_equity_options options;
    size_t players;
    uint64_t deals;
} question;

/* Only the whole-number counts are digested: the last bit of a double may differ by compiler. */
static void solve(job *self) {
    const problem *spec = self->spec;
    question *asked = self->input.bytes;
    hr_equity_result result;
    hr_error error = {0};
    require(hr_equity(spec->game, spec->players, asked->players, &asked->options, &result,
                      &error) == HR_OK,
            error.message);
    asked->deals = result.deals;
    uint64_t *counts = self->results.bytes;
    for (size_t i = 0; i < asked->players; i++) {
        *counts++ = result.players[i].wins;
        *counts++ = result.players[i].ties;
    }
}

/* An exact problem's number of deals is known only once it has been solved. */
static void prepare_question(job *self) {
    const problem *spec = self->spec;
    self->input = allocate(sizeof(question));
    question *asked = self->input.bytes;
    while (asked->players < MOST_PLAYERS && spec->players[asked->players] != NULL) {
        asked->players++;
    }
    self->results = allocate(asked->players * COUNTS_PER_PLAYER * sizeof(uint64_t));
    static const hr_card board[] = {0, 21, 30, 39, 4}; /* 2c 7d 9h Js 3c */
    asked->options = (hr_equity_options){.size = sizeof asked->options,
                                         .board = board,
                                         .board_count = spec->board_count,
                                         .method = spec->method,
                                         .threads = 1,
                                         .seed = 1};
    if (spec->method == HR_METHOD_SAMPLED) {
        asked->options.trials = self->items;
        return;
    }
    solve(self);
    self->items = (size_t)asked->deals;
}

typedef struct {
    const char *name;
    size_t board;
} street;

static const street streets[] = {{"rows-flop", 3}, {"rows-turn", 4}};

static void prepare_rows(job *self) {
    const size_t width = 4 + ((const street *)self->spec)->board;
    self->input = allocate(self->items * width);
    self->results = allocate(self->items * 2 * sizeof(double));
    deal_rows(HR_GAME_HOLDEM, 0, width, self->items, self->input.bytes);
}

/* Each equity is one division of whole numbers, and so the same on every compiler. */
static void solve_rows(job *self) {
    const hr_equity_options options = {.size = sizeof options, .threads = 1};
    require(hr_equity_batch(HR_GAME_HOLDEM, self->input.bytes, 2, 2,
                            ((const street *)self->spec)->board, self->items, &options,
                            self->results.bytes, NULL) == HR_OK,
            "hr_equity_batch failed");
}

static void prepare_weights(job *self) {
    self->input = allocate(sizeof(double[2][HR_MAX_COMBOS]));
    self->results = allocate(sizeof(double[2][HR_MAX_COMBOS]));
    double *weights = self->input.bytes;
    for (size_t i = 0; i < (size_t)2 * HR_MAX_COMBOS; i++) {
        weights[i] = 1;
    }
}

/* With weights of 1, these too are each one division of whole numbers. */
static void solve_holdings(job *self) {
    static const hr_card flop[] = {18, 29, 33}; /* 6h 9d Td */
    const hr_equity_options options = {
        .size = sizeof options, .board = flop, .board_count = 3, .threads = 1};
    require(hr_holding_equities(HR_GAME_HOLDEM, self->input.bytes, 2, &options, self->results.bytes,
                                NULL, NULL, NULL) == HR_OK,
            "hr_holding_equities failed");
}

void add_equity_jobs(size_t divisor) {
    add_job((job){.group = "equity",
                  .subject = "holdings-flop",
                  .way = "single",
                  .items = FLOP_HOLDINGS,
                  .prepare = prepare_weights,
                  .pass = solve_holdings});
    for (size_t i = 0; i < HR_COUNT_OF(streets); i++) {
        add_job((job){.group = "equity",
                      .subject = streets[i].name,
                      .way = "single",
                      .spec = &streets[i],
                      .items = FULL_ITEMS / 64 / divisor,
                      .prepare = prepare_rows,
                      .pass = solve_rows});
    }
    for (size_t i = 0; i < HR_COUNT_OF(problems); i++) {
        add_job((job){.group = "equity",
                      .subject = problems[i].name,
                      .way = "single",
                      .spec = &problems[i],
                      .items = FULL_ITEMS / 2 / divisor,
                      .prepare = prepare_question,
                      .pass = solve});
    }
}
