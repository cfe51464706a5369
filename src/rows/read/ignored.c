#include "rows/read/ignored.h"

#include <stdio.h>

enum { LONGEST_CELL_OF_CARDS = 512, DEEPEST_VALUE = 4 };

/* A seat's cards may have chips after them. */
static size_t cards_in_word(const row_format *format, const char *word, size_t *length) {
    const char *equals = memchr(word, '=', *length);
    *length = equals != NULL ? (size_t)(equals - word) : *length;
    uint64_t number = 0;
    return format->input == INPUT_TEXT ? hr_word_game_cards(format->game, word, *length, NULL, 0)
                                       : hr_word_number(word, *length, &number) == HR_NUMBER &&
                                             number < hr_deck_end(&hr_games[format->game]);
}

cell_content content_of_cell(const read_plan *plan, const char *text, cell value, size_t *cards) {
    char copy[LONGEST_CELL_OF_CARDS];
    size_t length = value.end - value.start;
    if (length > sizeof copy) {
        return CELL_TEXT;
    }
    text += value.start;
    if (plan->delimiter == HR_JSON && memchr(text, '\\', length) != NULL) {
        length = unescape_json(memcpy(copy, text, length), length);
        text = copy;
    }
    if (is_placeholder(&plan->format, text, length)) {
        return CELL_MISSING;
    }
    hr_scanner scanner = hr_scan(text, length);
    scanner.hash_is_text = true;
    size_t count = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const size_t found = cards_in_word(&plan->format, text + word.start, &word.length);
        if (found == 0 && word.label == HR_LABEL_NONE &&
            !means_no_cards(text + word.start, word.length)) {
            return CELL_TEXT;
        }
        count += found;
    }
    if (cards != NULL) {
        *cards = count;
    }
    return count > 0 ? CELL_CARDS : scanner.words > 0 ? CELL_MISSING : CELL_BLANK;
}

/* As in "Kh", "HK", "10h" and "King of Hearts"; and after a bracket, a space or a symbol. */
enum { FACE = 1, SUIT = 2, TEN = 4, NAME = 8, ANY = FACE | SUIT | TEN | NAME | 16 };
#define LETTER(lower, spellings) [lower] = (spellings), [(lower)-32] = (spellings)
// clang-format off
const uint8_t first_byte_spellings[256] = {
    ['1'] = TEN, ['2'] = FACE, ['3'] = FACE, ['4'] = FACE, ['5'] = FACE, ['6'] = FACE, ['7'] = FACE,
    ['8'] = FACE, ['9'] = FACE, LETTER('t', FACE | NAME), LETTER('j', FACE | NAME),
    LETTER('q', FACE | NAME), LETTER('k', FACE | NAME), LETTER('a', FACE | NAME),
    LETTER('c', SUIT), LETTER('d', SUIT), LETTER('h', SUIT), LETTER('s', SUIT | NAME),
    LETTER('f', NAME), LETTER('e', NAME), LETTER('n', NAME),
    [' '] = ANY, ['\''] = ANY, ['"'] = ANY, ['['] = ANY, ['('] = ANY, ['{'] = ANY, ['\\'] = ANY,
    [0xE2] = ANY, [0xF0] = ANY};
const uint8_t second_byte_spellings[256] = {
    ['0'] = TEN, ['1'] = SUIT, ['2'] = SUIT, ['3'] = SUIT, ['4'] = SUIT, ['5'] = SUIT, ['6'] = SUIT,
    ['7'] = SUIT, ['8'] = SUIT, ['9'] = SUIT, LETTER('t', SUIT), LETTER('j', SUIT),
    LETTER('q', SUIT), LETTER('k', SUIT | NAME), LETTER('a', SUIT | NAME), LETTER('c', FACE | NAME),
    LETTER('d', FACE), LETTER('h', FACE | NAME), LETTER('s', FACE), LETTER('w', NAME),
    LETTER('o', NAME), LETTER('i', NAME), LETTER('e', NAME), LETTER('u', NAME),
    [' '] = FACE, ['_'] = FACE, ['\\'] = FACE, [0xE2] = FACE, LETTER('f', 16), LETTER('n', 16),
    ['\''] = 16, ['"'] = 16, ['['] = 16, ['('] = 16, ['{'] = 16, [0x99] = 16, [0x9F] = 16};
// clang-format on

bool is_ignored(const buffer *list, size_t at, const char *name) {
    const table_column *known = NULL;
    for (size_t i = 0; (known = ignored_at(list, i)) != NULL; i++) {
        if (known->at == at && strcasecmp(known->name, name) == 0) {
            break;
        }
    }
    return known != NULL || ignored_at(list, MOST_IGNORED - 1) != NULL;
}

bool list_as_ignored(buffer *list, size_t at, const char *name, size_t cards) {
    const bool is_new = !is_ignored(list, at, name);
    table_column column = make_column(at, name, ANY_CARDS);
    column.cards = (uint8_t)cards;
    buffer_add_bytes(list, &column, is_new ? sizeof column : 0);
    return is_new;
}

bool may_be_ignored(const read_plan *plan, const char *name) {
    return plan->format.input == INPUT_TEXT ||
           (plan->format.input == INPUT_IDS && role_of(name, strlen(name)) > ROLE_ANTES);
}

typedef struct {
    const read_plan *plan;
    const char *text;
    const cell *chosen;
    buffer *list;
} search;

static bool holds_cards(const search *in, cell value, size_t *cards) {
    return (in->plan->format.input != INPUT_TEXT ||
            may_hold_cards(in->text, value.start, value.end)) &&
           content_of_cell(in->plan, in->text, value, cards) == CELL_CARDS;
}

// NOLINTNEXTLINE(misc-no-recursion): to DEEPEST_VALUE
static bool search_value(const search *in, const char *path, cell value, unsigned depth) {
    bool has_chosen = false;
    value = trim_cell(in->text, value);
    for (const cell *c = in->chosen; c < in->chosen + in->plan->chosen.count; c++) {
        if (c->start <= value.start && value.end <= c->end) {
            return false;
        }
        has_chosen |= value.start < c->start && c->start < value.end;
    }
    const char first = value.start < value.end ? in->text[value.start] : ' ';
    if (is_ignored(in->list, 0, path) || !may_be_ignored(in->plan, path)) {
        return false;
    }
    size_t cards = 0;
    if (!has_chosen && first != '{' && holds_cards(in, value, &cards)) {
        return list_as_ignored(in->list, 0, path, cards);
    }
    bool grew = false;
    cell key;
    cell inner;
    for (size_t i = 0; (first | 0x20) == '{' && depth < DEEPEST_VALUE &&
                       next_nested(in->text, &value, &key, &inner);
         i++) {
        char name[MAX_NAME_BYTES];
        char longer[2 * MAX_NAME_BYTES];
        inner = trim_cell(in->text, inner);
        if (may_hold_cards(in->text, inner.start, inner.end)) {
            name_nested(in->text, key, i, name);
            (void)snprintf(longer, sizeof longer, "%.*s.%s", MAX_NAME_BYTES - 1, path, name);
            grew |= search_value(in, longer, inner, depth + 1);
        }
    }
    return grew;
}

bool find_ignored_value(const read_plan *plan, const char *text, const char *key, cell value,
                        const cell *chosen, buffer *list) {
    return search_value(&(search){plan, text, chosen, list}, key, value, 0);
}

void find_ignored_cells(const read_plan *plan, const line *text, buffer *list) {
    row_cells cells;
    if (!reports_ignored(plan) || find_cells(plan, text, &cells, &(hr_fault){0}) != HR_OK) {
        return;
    }
    const search in = {plan, text->text, cells.at, list};
    cell_cursor cursor = cells_of(text, plan->delimiter);
    const char *name = next_name(plan, NULL);
    size_t at = 0;
    for (cell key, value; next_cell(&cursor, &key, &value); at++) {
        if (plan->delimiter == HR_JSON) {
            char path[MAX_NAME_BYTES];
            read_name(text->text, key, HR_JSON, path);
            search_value(&in, path, value, 0);
            continue;
        }
        size_t cards = 0;
        const char *own_name = name != NULL ? name : "";
        if (may_be_ignored(plan, own_name) && !is_chosen(plan, at) &&
            holds_cards(&in, value, &cards)) {
            list_as_ignored(list, at, own_name, cards);
        }
        name = name != NULL ? next_name(plan, name) : NULL;
    }
}
