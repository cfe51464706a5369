#include "rows/read/ignored.h"

#include "rows/read/json_values.h"

#include <stdio.h>

enum { DEEPEST_VALUE = 4 };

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
