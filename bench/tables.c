/* Tables end to end, as `compare` and `annotate` do it, in the styles that programs write. */
#include "engine_job.h"
#include "rows/write/annotated.h"
#include "rows/write/results.h"

#include <handrank/cards.h>
#include <string.h>

typedef enum { LETTERS, TENS_AS_10, SYMBOLS, NUMBERS } spelling;

/* Where these are NULL, a hand's cards run together and a board's have spaces. */
typedef struct {
    const char *before, *between, *after;
    const char *between_streets; /* NULL if as between all cards */
} list_style;

typedef struct {
    const char *name;
    const char *adds; /* NULL for `compare` */
    size_t fraction;  /* of the full size */
    spelling spelling;
    list_style list;
    const char *odd_player; /* in every `odd_step`-th row */
    size_t odd_step;
    bool has_streets, is_json, is_ragged;
} table_kind;

#define STYLE(name) "annotate-" name, "rank,winners", 16

static const table_kind tables[] = {
    {"compare", .fraction = 4},
    {"compare-symbols", .fraction = 16, .spelling = SYMBOLS},
    {"compare-json", .fraction = 16, .is_json = true},
    {"annotate", "rank,winners", .fraction = 4},
    {"annotate-streets", "rank,winners", 4, .has_streets = true},
    {"annotate-category", "rank,category", 16, .has_streets = true},
    {"annotate-made-draw", "made,draw", 16, .has_streets = true},
    {"annotate-nut-rank", "nut_rank", 64, .has_streets = true},
    {STYLE("tens"), .spelling = TENS_AS_10, .list = {"", " ", ""}},
    {STYLE("symbols"), .spelling = SYMBOLS, .list = {"", " ", ""}},
    {STYLE("ids"), .spelling = NUMBERS, .list = {"", " ", ""}},
    {STYLE("lists"), .list = {"\"['", "', '", "']\""}},
    {STYLE("postgres"), .list = {"\"{", ",", "}\""}},
    {STYLE("brackets"), .list = {"[", " ", "]", "] ["}},
    {STYLE("ragged"), .is_ragged = true},
    {STYLE("breaks"), .odd_player = "\"two\nlines\"", .odd_step = 4},
    {STYLE("jsonl"), .is_json = true},
    {STYLE("json-arrays"), .list = {"[\"", "\", \"", "\"]"}, .is_json = true},
    {STYLE("json-escapes"), .odd_player = "Jos\\u00e9 \\\"x\\\"", .odd_step = 1, .is_json = true},
    {"annotate-slow-path", "rank,winners", 256, .odd_player = "5\" chip", .odd_step = 1},
};

static void add_card(buffer *text, spelling how, hr_card card) {
    static const char *const symbols[] = {u8"\u2663", u8"\u2666", u8"\u2665", u8"\u2660"};
    const char face[] = {HR_FACE_LETTERS[hr_face(card)], '\0'};
    const char suit[] = {HR_SUIT_LETTERS[hr_suit(card)], '\0'};
    if (how == NUMBERS) {
        buffer_add_number(text, card);
        return;
    }
    buffer_add(text, how == TENS_AS_10 && hr_face(card) == HR_TEN ? "10" : face);
    buffer_add(text, how == SYMBOLS ? symbols[hr_suit(card)] : suit);
}

static void add_cell(buffer *text, const table_kind *kind, const char *name, const hr_card *cards,
                     size_t count) {
    const char *quote = kind->is_json ? "\"" : "";
    const list_style plain = {quote, count > 2 ? " " : "", quote, NULL};
    const list_style *list = kind->list.between != NULL ? &kind->list : &plain;
    if (kind->is_json) {
        buffer_format(text, ", \"%s\": ", name);
    } else {
        buffer_add(text, ",");
    }
    for (size_t i = 0; i < count; i++) {
        const bool starts_street = i >= HR_MIN_BOARD && list->between_streets != NULL;
        buffer_add(text, i == 0          ? list->before
                         : starts_street ? list->between_streets
                                         : list->between);
        add_card(text, kind->spelling, cards[i]);
    }
    buffer_add(text, list->after);
}

/* A hold'em deal between an id, a name and an amount, whose widths vary. */
static void add_row(buffer *text, const table_kind *kind, size_t number) {
    static const char *const players[] = {"ann",   "bo_77", "e",        "fish4ever",
                                          "Carla", "hiro",  "dmitri.k", "\"Lee, G\""};
    hr_card cards[9];
    deal_rows(HR_GAME_HOLDEM, number, 9, 1, cards);
    const size_t id = number * 977 >> cards[0] % 20;
    const char *player = kind->odd_player != NULL && cards[5] % kind->odd_step == 0
                             ? kind->odd_player
                             : players[cards[1] % (kind->is_json ? 7 : 8)];
    if (kind->is_json) {
        buffer_format(text, "{\"id\": %zu, \"player\": \"%s\"", id, player);
    } else {
        buffer_format(text, "%zu,2026-03-14T21:%02u,%s", id, cards[2], player);
    }
    add_cell(text, kind, "hero", cards, 2);
    add_cell(text, kind, "villain", cards + 2, 2);
    add_cell(text, kind, "board", cards + 4, kind->has_streets ? 3U + cards[8] % 3 : 5);
    if (!kind->is_ragged || cards[6] % 2 == 0) {
        buffer_format(text, kind->is_json ? ", \"pot\": %u.5}" : ",%u.5", cards[3] * 19U);
    }
    buffer_add(text, "\n");
}

static void prepare_table(job *self) {
    const table_kind *kind = self->spec;
    buffer text = {0};
    buffer_add(&text, kind->is_json ? "" : "id,day,player,hero,villain,board,pot\n");
    for (size_t number = 0; number < self->items; number++) {
        add_row(&text, kind, number);
    }
    require(!text.failed, "out of memory");
    self->input = (block){text.bytes, text.length};
    allocate_output(self);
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
    row_format format = {.game = HR_GAME_HOLDEM,
                         .hands = 2,
                         .input = kind->spelling == NUMBERS ? INPUT_IDS : INPUT_TEXT,
                         .columns = &columns};
    format = annotates ? for_annotating(format) : format;
    result_style style = {.game = HR_GAME_HOLDEM, .hands = 2};
    memset(&added, 0, sizeof added);
    parse_kinds(annotates ? kind->adds : "rank", &added.request.kinds, &fault);
    score_input(self, &format, annotates ? annotating_writer(&added) : result_writer(&style));
    close_annotator(&added);
}

void add_table_jobs(size_t divisor) {
    for (size_t i = 0; i < HR_COUNT_OF(tables); i++) {
        add_job_for_each_kernel((job){.group = "table",
                                      .subject = tables[i].name,
                                      .spec = &tables[i],
                                      .items = FULL_ITEMS / tables[i].fraction / divisor,
                                      .prepare = prepare_table,
                                      .pass = score_table});
    }
}
