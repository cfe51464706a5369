/* Text end to end, as `compare` and `rank` do it: lines in memory to lines of results. */
#include "job.h"
#include "rows/run/engine.h"
#include "rows/write/results.h"

#include <string.h>

typedef enum { FIXED_WIDTH, TENS_AS_10, RAGGED } spelling;

typedef struct {
    const char *name;
    hr_game game;
    unsigned hands;
    size_t cards; /* in a line */
    spelling spelling;
    size_t fraction; /* of the full size */
} line_kind;

static const line_kind kinds[] = {
    {"compare-high", HR_GAME_HIGH, 2, 10, FIXED_WIDTH, 1},
    {"compare-holdem", HR_GAME_HOLDEM, 2, 9, FIXED_WIDTH, 1},
    {"rank-high-7", HR_GAME_HIGH, 1, 7, FIXED_WIDTH, 1},
    {"compare-tens", HR_GAME_HIGH, 2, 10, TENS_AS_10, 4},
    {"compare-ragged", HR_GAME_HIGH, 2, 10, RAGGED, 16},
};

enum { LONGEST_CARD = sizeof "10H  " - 1, LONGEST_RESULT = sizeof "7462\tthree of a kind" };

static char *write_card(char *at, hr_card card, spelling how) {
    if (how == TENS_AS_10 && hr_face(card) == HR_TEN) {
        *at++ = '1';
        *at++ = '0';
    } else {
        *at++ = HR_FACE_LETTERS[hr_face(card)];
    }
    *at++ = "CDHS"[hr_suit(card)];
    if (how == RAGGED && hr_suit(card) == 0) {
        *at++ = ' '; /* no two lines alike, so that all go to the general tokenizer */
    }
    *at++ = ' ';
    return at;
}

static void prepare_lines(job *self) {
    const line_kind *kind = self->spec;
    self->input = allocate(self->items * kind->cards * LONGEST_CARD);
    self->results = allocate(self->items * LONGEST_RESULT);
    char *at = self->input.bytes;
    for (size_t dealt = 0; dealt < self->items; dealt++) {
        hr_card cards[HR_MAX_PAIR_CARDS];
        deal_rows(kind->game, dealt, kind->cards, 1, cards);
        for (size_t i = 0; i < kind->cards; i++) {
            at = write_card(at, cards[i], kind->spelling);
        }
        at[-1] = '\n';
    }
    self->input.size = (size_t)(at - (char *)self->input.bytes);
}

/* The copy is timed, and stands for the one that a write to a pipe or a file makes. */
static bool keep_output(void *context, const char *bytes, size_t length) {
    job *self = context;
    require(self->results.size + length <= self->items * LONGEST_RESULT, "too much output");
    memcpy((char *)self->results.bytes + self->results.size, bytes, length);
    self->results.size += length;
    return true;
}

static void score_lines(job *self) {
    const line_kind *kind = self->spec;
    const engine_options options = {
        .rows = {.game = kind->game, .hands = kind->hands},
        .kernel = self->kernel != hr_fastest_kernel() ? self->kernel : NULL,
    };
    const scan_listener listener = {.context = self, .write = keep_output};
    source input = source_of_memory(self->input.bytes, self->input.size);
    row_totals totals = {0};
    failure why = {0};
    self->results.size = 0;
    result_style style = {.game = kind->game, .hands = kind->hands};
    const row_writer writer = result_writer(&style);
    require(run_engine(&input, &options, &writer, &listener, &totals, &why),
            "the text was refused");
    source_close(&input);
}

void add_text_jobs(size_t divisor) {
    for (size_t i = 0; i < HR_COUNT_OF(kinds); i++) {
        add_job_for_each_kernel((job){.group = "text",
                                      .subject = kinds[i].name,
                                      .spec = &kinds[i],
                                      .items = FULL_ITEMS / kinds[i].fraction / divisor,
                                      .prepare = prepare_lines,
                                      .pass = score_lines});
    }
}
