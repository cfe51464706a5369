/* Text end to end, as `compare`, `rank` and `annotate` do it: lines in memory to lines of results.
 */
#include "job.h"
#include "rows/run/engine.h"
#include "rows/write/annotated.h"
#include "rows/write/results.h"

#include <handrank/cards.h>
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
enum { LONGEST_CELLS = 2 * sizeof ",pocket pair below top,backdoor flush draw" };

/* A table's rows come back with their results. */
static size_t room_for_results(const job *self) {
    const bool is_table = strcmp(self->group, "table") == 0;
    return self->input.size + self->items * (is_table ? (size_t)LONGEST_CELLS : LONGEST_RESULT);
}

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
    self->results = allocate(room_for_results(self));
}

/* The copy is timed, and stands for the one that a write to a pipe or a file makes. */
static bool keep_output(void *context, const char *bytes, size_t length) {
    job *self = context;
    require(self->results.size + length <= room_for_results(self), "too much output");
    memcpy((char *)self->results.bytes + self->results.size, bytes, length);
    self->results.size += length;
    return true;
}

static void score_input(job *self, const row_format *format, row_writer writer) {
    const engine_options options = {
        .rows = *format, .kernel = self->kernel != hr_fastest_kernel() ? self->kernel : NULL};
    const scan_listener listener = {.context = self, .write = keep_output};
    source input = source_of_memory(self->input.bytes, self->input.size);
    row_totals totals = {0};
    failure why = {0};
    self->results.size = 0;
    require(run_engine(&input, &options, &writer, &listener, &totals, &why),
            "the text was refused");
    source_close(&input);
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

typedef struct {
    const char *name;
    const char *adds; /* NULL for `compare` */
    bool has_streets, has_symbols, is_json;
    size_t fraction; /* of the full size */
} table_kind;

static const table_kind tables[] = {
    {"compare", .fraction = 4},
    {"compare-symbols", .has_symbols = true, .fraction = 16},
    {"compare-json", .is_json = true, .fraction = 16},
    {"annotate", .adds = "rank,winners", .fraction = 4},
    {"annotate-streets", .adds = "rank,winners", .has_streets = true, .fraction = 4},
    {"annotate-category", .adds = "rank,category", .has_streets = true, .fraction = 16},
    {"annotate-made-draw", .adds = "made,draw", .has_streets = true, .fraction = 16},
    {"annotate-nut-rank", .adds = "nut_rank", .has_streets = true, .fraction = 64},
};

static void add_cell(buffer *text, const table_kind *kind, const char *name, const hr_card *cards,
                     size_t count) {
    static const char *const symbols[] = {u8"\u2663", u8"\u2666", u8"\u2665", u8"\u2660"};
    if (kind->is_json) {
        buffer_format(text, "\"%s\": \"", name);
    }
    for (size_t i = 0; i < count; i++) {
        buffer_add(text, i > 0 && count > 2 ? " " : "");
        buffer_add_bytes(text, &HR_FACE_LETTERS[hr_face(cards[i])], 1);
        buffer_add(text, kind->has_symbols ? symbols[hr_suit(cards[i])]
                                           : (char[]){HR_SUIT_LETTERS[hr_suit(cards[i])], '\0'});
    }
    buffer_add(text, kind->is_json ? "\", " : ",");
}

/* Hold'em deals between ids, names and amounts, whose widths vary. */
static void prepare_table(job *self) {
    static const char *const players[] = {"ann",   "bo_77", "e",        "fish4ever",
                                          "Carla", "hiro",  "dmitri.k", "\"Lee, G\""};
    const table_kind *kind = self->spec;
    buffer text = {0};
    buffer_add(&text, kind->is_json ? "" : "id,day,player,hero,villain,board,pot\n");
    for (size_t dealt = 0; dealt < self->items; dealt++) {
        hr_card cards[9];
        deal_rows(HR_GAME_HOLDEM, dealt, 9, 1, cards);
        const size_t id = dealt * 977 >> cards[0] % 20;
        if (kind->is_json) {
            buffer_format(&text, "{\"id\": %zu, \"player\": \"%s\", ", id, players[cards[1] % 7]);
        } else {
            buffer_format(&text, "%zu,2026-03-14T21:%02u,%s,", id, cards[2], players[cards[1] % 8]);
        }
        add_cell(&text, kind, "hero", cards, 2);
        add_cell(&text, kind, "villain", cards + 2, 2);
        add_cell(&text, kind, "board", cards + 4, kind->has_streets ? 3U + cards[8] % 3 : 5);
        buffer_format(&text, kind->is_json ? "\"pot\": %u.5}\n" : "%u.5\n", cards[3] * 19U);
    }
    require(!text.failed, "out of memory");
    self->input = (block){text.bytes, text.length};
    self->results = allocate(room_for_results(self));
}

static void score_table(job *self) {
    static annotator added;
    const table_kind *kind = self->spec;
    const bool annotates = kind->adds != NULL;
    column_list columns = {0};
    hr_fault fault;
    parse_columns("hero", annotates ? 0 : ANY_CARDS, &columns, &fault);
    parse_columns("villain", annotates ? 1 : ANY_CARDS, &columns, &fault);
    parse_columns("board", annotates ? THE_BOARD : ANY_CARDS, &columns, &fault);
    row_format format = {.game = HR_GAME_HOLDEM, .hands = 2, .columns = &columns};
    format = annotates ? for_annotating(format) : format;
    result_style style = {.game = HR_GAME_HOLDEM, .hands = 2};
    memset(&added, 0, sizeof added);
    parse_kinds(annotates ? kind->adds : "rank", &added.request.kinds, &fault);
    score_input(self, &format, annotates ? annotating_writer(&added) : result_writer(&style));
    close_annotator(&added);
}

void add_text_jobs(size_t divisor) {
    add_job((job){.group = "text",
                  .subject = "parse-lines",
                  .way = "call",
                  .spec = &kinds[0],
                  .items = FULL_ITEMS / divisor,
                  .prepare = prepare_lines,
                  .pass = parse_lines});
    for (size_t i = 0; i < HR_COUNT_OF(tables); i++) {
        add_job_for_each_kernel((job){.group = "table",
                                      .subject = tables[i].name,
                                      .spec = &tables[i],
                                      .items = FULL_ITEMS / tables[i].fraction / divisor,
                                      .prepare = prepare_table,
                                      .pass = score_table});
    }
    for (size_t i = 0; i < HR_COUNT_OF(kinds); i++) {
        add_job_for_each_kernel((job){.group = "text",
                                      .subject = kinds[i].name,
                                      .spec = &kinds[i],
                                      .items = FULL_ITEMS / kinds[i].fraction / divisor,
                                      .prepare = prepare_lines,
                                      .pass = score_lines});
    }
}
