/* Text end to end, as `compare` and `rank` do it: lines in memory to lines of results. */
#include "engine_job.h"
#include "rows/write/results.h"

#include <handrank/cards.h>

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

enum { LONGEST_CARD = sizeof "10H  " - 1 };

static char *write_card(char *at, hr_card card, spelling how) {
    if (how == TENS_AS_10 && hr_face(card) == HR_TEN) {
        *at++ = '1';
        *at++ = '0';
    } else {
        *at++ = HR_FACE_LETTERS[hr_face(card)];
    }
    *at++ = "CDHS"[hr_suit(card)];
    if (how == RAGGED && hr_suit(card) == 0) {
        *at++ = ' '; /* no two lines of one width */
    }
    *at++ = ' ';
    return at;
}

static void prepare_lines(job *self) {
    const line_kind *kind = self->spec;
    self->input = allocate(self->items * kind->cards * LONGEST_CARD);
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
    allocate_output(self);
}

static void score_lines(job *self) {
    const line_kind *kind = self->spec;
    result_style style = {.game = kind->game, .hands = kind->hands};
    score_input(self, &(row_format){.game = kind->game, .hands = kind->hands},
                result_writer(&style));
}

static void parse_lines(job *self) {
    const line_kind *kind = self->spec;
    size_t rows = 0;
    size_t lines = 0;
    size_t bytes = 0;
    require(hr_parse_lines(self->input.bytes, self->input.size, kind->cards, self->results.bytes,
                           self->items, &rows, &lines, &bytes, NULL) == HR_OK,
            "the text was refused");
    self->results.size = rows * kind->cards;
}

void add_text_jobs(size_t divisor) {
    add_job((job){.group = "text",
                  .subject = "parse-lines",
                  .way = "call",
                  .spec = &kinds[0],
                  .items = FULL_ITEMS / divisor,
                  .prepare = prepare_lines,
                  .pass = parse_lines});
    for (size_t i = 0; i < HR_COUNT_OF(kinds); i++) {
        add_job_for_each_kernel((job){.group = "text",
                                      .subject = kinds[i].name,
                                      .spec = &kinds[i],
                                      .items = FULL_ITEMS / kinds[i].fraction / divisor,
                                      .prepare = prepare_lines,
                                      .pass = score_lines});
    }
}
