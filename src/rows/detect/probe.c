#include "rows/detect/probe.h"

#include "lib/core/random.h"
#include "rows/read/cell_content.h"
#include "rows/read/showdown.h"

#include <stdlib.h>

bool is_game_open(const read_plan *plan) {
    const row_format *format = &plan->format;
    return format->task == TASK_ANNOTATE && format->game_may_change && format->board.count == 0 &&
           (!has_board_columns(plan) || (plan->has_alternatives && format->columns == NULL));
}

bool read_in_default_game(read_plan *plan, const reader *from, const line *text, row *dealt) {
    hr_game *game = &plan->format.game;
    located_fault bad;
    bool is_read = false;
    for (size_t tries = 0; tries < 2; tries++) {
        is_read = from->read_row(from, NULL, text, dealt, &bad) == HR_OK;
        /* A line that starts with '#' is a comment in the wrong game. */
        if ((is_read && !dealt->is_blank) || !is_game_open(plan)) {
            break;
        }
        *game = *game == HR_GAME_HOLDEM ? HR_GAME_HIGH : HR_GAME_HOLDEM;
    }
    return is_read;
}

static reading reading_of(hr_game game, row_shape shape, const hr_card *cards, size_t count) {
    reading read = {.is_valid = true, .game = game, .shape = shape};
    for (size_t i = 0; i < count; i++) {
        read.digest = hr_mix(read.digest + cards[i] + 1);
    }
    return read;
}

static bool parses_as(const read_plan *plan, line_parser *parse, line_syntax syntax,
                      const line *text, void *out) {
    hr_fault fault = {0};
    return (syntax == AS_PLANNED ? read_planned_line(plan, parse, text, out, &fault)
                                 : parse(plan, syntax == AS_CELLS, text, out, &fault)) == HR_OK;
}

static reading read_as_showdown(const read_plan *plan, line_syntax syntax, const line *text) {
    written_showdown *written = malloc(sizeof *written); /* too large for the stack */
    const bool is_valid = written != NULL &&
                          parses_as(plan, parse_showdown_line, syntax, text, written) &&
                          written->card_count > 0;
    const reading read = is_valid ? reading_of(written->seating.game, shape_of_showdown(written),
                                               written->cards, written->card_count)
                                  : (reading){0};
    free(written);
    return read;
}

reading read_line_as(read_plan *plan, line_syntax syntax, const line *text) {
    if (plan->format.task == TASK_SHOWDOWN) {
        return read_as_showdown(plan, syntax, text);
    }
    row dealt;
    const reader from = text_reader(plan, NULL);
    if ((is_game_open(plan) ? !read_in_default_game(plan, &from, text, &dealt)
                            : !parses_as(plan, parse_deal_line, syntax, text, &dealt)) ||
        dealt.is_blank) {
        return (reading){0};
    }
    reading read =
        reading_of(plan->format.game, dealt.shape, dealt.cards, cards_in_row(dealt.shape));
    for (size_t i = 0; i < dealt.count; i++) {
        read.has_labels |= dealt.written[i].label != HR_LABEL_NONE;
    }
    return read;
}

typedef enum { OTHER_WORDS, A_NOTE, A_DESCRIPTION } wording;

/* A note stands in place of a row's cards, as "preflop" and "not shown" do. A description is
 * plainly about a column, as "five cards" is. */
static wording wording_of(const char *text) {
    static const char *const kinds[] = {"card", "cards", "hand",   "hands",   "hole",  "board",
                                        "text", "str",   "string", "varchar", "object"};
    static const char *const notes[] = {"no",   "not",    "pre",  "preflop", "pre-flop", "out",
                                        "fold", "folded", "muck", "mucked",  "hidden",   "unknown"};
    hr_scanner scanner = hr_scan(text, strlen(text));
    bool names_a_kind = false;
    bool has_long_word = false;
    bool names_a_face = false; /* as "pocket aces" does */
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const char *start = text + word.start;
        if (hr_word_cards(start, word.length, NULL, 0) > 0 ||
            is_among(start, word.length, notes, HR_COUNT_OF(notes))) {
            return A_NOTE;
        }
        names_a_kind |= is_among(start, word.length, kinds, HR_COUNT_OF(kinds));
        has_long_word |= word.length > 3;
        const bool is_plural = word.length > 3 && start[word.length - 1] == 's';
        names_a_face |= word.length > 2 && hr_names_a_face(start, word.length - is_plural);
    }
    if (names_a_face && !names_a_kind) {
        return A_NOTE;
    }
    const bool is_a_phrase = has_long_word && (scanner.words > 1 || scanner.groups > 0) &&
                             strpbrk(text, "0123456789") == NULL;
    return names_a_kind || is_a_phrase ? A_DESCRIPTION : OTHER_WORDS;
}

cell_census take_cell_census(const read_plan *plan, const line *text) {
    row_cells cells;
    find_cells(plan, text, &cells, &(hr_fault){0});
    cell_census census = {.cells = cells.count, .filled = cells.filled, .is_a_rule = true};
    char name[MAX_NAME_BYTES];
    for (const cell *c = cells.at; c < cells.at + plan->chosen.count; c++) {
        size_t cards = 0;
        const cell_content content = content_of_cell(plan, text->text, *c, &cards);
        read_name(text->text, *c, plan->delimiter, name);
        census.blank += content == CELL_BLANK;
        census.missing += content == CELL_MISSING;
        census.with_text += content == CELL_TEXT;
        census.cards += cards;
        census.like_hands += content >= CELL_TEXT && is_like_a_hand(name);
        const wording words =
            content == CELL_TEXT && !is_like_a_hand(name) ? wording_of(name) : OTHER_WORDS;
        census.notes += words == A_NOTE;
        census.descriptions += words == A_DESCRIPTION;
    }
    cell_cursor cursor = cells_of(text, plan->delimiter);
    for (cell key, value; next_cell(&cursor, &key, &value);) {
        read_name(text->text, value, plan->delimiter, name);
        census.empty += name[0] == '\0';
        census.is_a_rule &= strlen(name) > 2 && name[strspn(name, "-=_+|: ")] == '\0';
        census.has_number |=
            strpbrk(name, "0123456789") != NULL && name[strspn(name, "0123456789+-.,:/ ")] == '\0';
    }
    return census;
}
