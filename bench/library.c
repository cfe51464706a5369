/* handrank-bench-library FILE:SYMBOL HAND_SIZE [--quick] [GOOGLE BENCHMARK'S FLAGS]
 *
 * Times another evaluator on the hands of random/high-N. scripts/bench --library checks its answers
 * first: they have no expected digest, since any numbering will do. */
#include "check/against/library.h"
#include "job.h"
#include "shim.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    const char *name;
    size_t hand_size, hands;
    hand_function function;
    block cards, numbers;
} library_job;

static void prepare(library_job *self) {
    char error[512];
    hr_text text = hr_text_in(error, sizeof error);
    self->function = load_function(self->name, &text);
    require(self->function != NULL, error);
    self->numbers = allocate(self->hands * sizeof(int64_t));
    self->cards = allocate(self->hands * self->hand_size);
}

static void call_on_each_hand(const library_job *self) {
    const hand_function function = self->function;
    const size_t size = self->hand_size;
    const hr_card *row = self->cards.bytes;
    int64_t *number = self->numbers.bytes;
    for (const int64_t *end = number + self->hands; number < end; row += size) {
        *number++ = function(row, size);
    }
}

static void run(bench_state *state, void *context) {
    library_job *self = context;
    /* Whatever the library prints must stay out of the JSON. */
    const int output = dup(STDOUT_FILENO);
    require(fflush(stdout) == 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0, "cannot divert stdout");
    if (self->function == NULL) {
        prepare(self);
    }
    deal_rows(HR_GAME_HIGH, 0, self->hand_size, self->hands, self->cards.bytes);
    const uint64_t hands = XXH3_64bits(self->cards.bytes, self->cards.size);
    while (bench_keep_running(state)) {
        call_on_each_hand(self);
    }
    require(fflush(stdout) == 0 && dup2(output, STDOUT_FILENO) >= 0, "cannot restore stdout");
    close(output);
    require(XXH3_64bits(self->cards.bytes, self->cards.size) == hands,
            "the function writes to its cards, so later passes would time other hands");
    char label[17];
    snprintf(label, sizeof label, "%016" PRIx64, hands);
    bench_report(state, self->hands, label);
}

int main(int argc, char **argv) {
    require(argc >= 3 && names_a_function(argv[1]) && strlen(argv[2]) == 1 &&
                strchr("567", argv[2][0]) != NULL,
            "give FILE:SYMBOL, and a hand size of 5, 6 or 7");
    const bool quick = argc > 3 && strcmp(argv[3], "--quick") == 0;
    static library_job the_job;
    the_job = (library_job){.name = argv[1],
                            .hand_size = (size_t)(argv[2][0] - '0'),
                            .hands = FULL_ITEMS / (quick ? SHRINK : 1)};
    char name[32];
    snprintf(name, sizeof name, "random/high-%zu/library", the_job.hand_size);
    bench_register(name, run, &the_job);
    const int ours = 2 + quick;
    argv[ours] = argv[0];
    return bench_run_all(argc - ours, argv + ours) ? 0 : 2;
}
