/* Exact and sampled equity, counted in deals. */
#include "job.h"

#include <handrank/handrank.h>

enum { MOST_PLAYERS = 6, COUNTS_PER_PLAYER = 2 };

typedef struct {
    const char *name;
    hr_game game;
    hr_method method;
    const char *players[MOST_PLAYERS];
} problem;

static const problem problems[] = {
    {"exact-hands", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"AhAd", "KsKc"}},
    {"exact-ranges", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"QQ+,AK", "22+,A2s+,KTs+,ATo+"}},
    {"exact-three", HR_GAME_HOLDEM, HR_METHOD_EXACT, {"TT+,AQ+", "QQ+,AK", "TT"}},
    {"exact-omaha8", HR_GAME_OMAHA8, HR_METHOD_EXACT, {"AsAd2s3d", "KsKdQsJd"}},
    {"sampled-2", HR_GAME_HOLDEM, HR_METHOD_SAMPLED, {"random", "random"}},
    {"sampled-6",
     HR_GAME_HOLDEM,
     HR_METHOD_SAMPLED,
     {"random", "random", "random", "random", "random", "random"}},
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
    asked->options = (hr_equity_options){
        .size = sizeof asked->options, .method = spec->method, .threads = 1, .seed = 1};
    if (spec->method == HR_METHOD_SAMPLED) {
        asked->options.trials = self->items;
        return;
    }
    solve(self);
    self->items = (size_t)asked->deals;
}

void add_equity_jobs(size_t divisor) {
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
