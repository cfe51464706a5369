/* The chosen values in a batch of JSON Lines. */
#include "lib/core/tally.h"
#include "rows/read/cell_columns.h"
#include "rows/read/ignored.h"
#include "rows/read/json_values.h"
#include "rows/source/same_bytes.h"

/* What a key stands for, if not for the chosen column with that index. */
enum { OTHER_KEY = MAX_PLACES, KEY_OF_PATHS, NOT_A_KEY };

static size_t look_up_key(const column_list *chosen, const char *text, cell key) {
    if (text[key.end] != ':' || !is_quoted(text, trim_cell(text, key))) {
        return NOT_A_KEY;
    }
    char name[MAX_NAME_BYTES];
    read_name(text, key, HR_JSON, name);
    size_t column = OTHER_KEY;
    for (size_t k = 0; k < chosen->count; k++) {
        const char *path = path_below_key(name, &chosen->columns[k]);
        if (path != NULL) {
            column = *path == '\0' && column == OTHER_KEY ? k : KEY_OF_PATHS;
        }
    }
    return column;
}

static inline size_t column_of_key(const column_list *chosen, const char *text, cell key,
                                   known_key *known) {
    const size_t length = key.end + 1 - key.start;
    if (HR_UNLIKELY(length != known->length ||
                    !same_bytes(text + key.start, known->spelling, length))) {
        known->length = length <= KEY_BYTES ? length : 0;
        known->column = look_up_key(chosen, text, key);
        memcpy(known->spelling, text + key.start, known->length);
    }
    return known->column;
}

/* False if the column has a value already, which the slow path must look into. */
static inline bool keep_value(cell value, size_t i, cell_column *found) {
    const bool is_first = found->ends[i] == 0;
    found->starts[i] = (uint16_t)value.start;
    found->ends[i] = (uint16_t)value.end;
    found->is_present = true;
    return is_first;
}

/* For a member that is no column as a whole. False if its row needs the slow path. */
static bool search_member(const indexed_text *in, const char *text, cell key, cell value, size_t i,
                          cell_column *found) {
    const read_plan *plan = in->plan;
    char name[MAX_NAME_BYTES];
    cell chosen[MAX_PLACES];
    bool is_ok = true;
    read_name(text, key, HR_JSON, name);
    for (size_t k = 0; k < plan->chosen.count; k++) {
        const char *path = found != NULL ? path_below_key(name, &plan->chosen.columns[k]) : NULL;
        chosen[k] = value;
        if (path != NULL && follow_path(text, path, &chosen[k])) {
            is_ok &= keep_value(chosen[k], i, &found[k]);
        } else {
            chosen[k] = (cell){0, 0};
        }
    }
    return is_ok && (in->ignored == NULL ||
                     !find_ignored_value(plan, text, name, value, chosen, in->ignored));
}

static inline bool cannot_hold_cards(const read_plan *plan, const char *text, cell value) {
    const size_t start = value.start + (text[value.start] == ' ');
    return plan->format.input == INPUT_TEXT && (uint8_t)text[start] > ' ' &&
           !may_hold_cards(text, start, value.end);
}

/* The first mark from this one on that is within no brackets, or that ends the line. */
static inline const uint16_t *skip_nested(const char *text, const uint16_t *mark) {
    for (size_t depth = 0;; mark++) {
        const char c = text[*mark];
        if ((c | 0x20) == '{') {
            depth++;
        } else if (depth == 0 || hr_ends_line(c)) {
            return mark;
        } else {
            depth -= (c | 0x20) == '}';
        }
    }
}

/* Goes through the members of row i, from its opening brace. Returns the mark after the last value
 * that it read, and clears `is_ok` if the row needs the slow path. */
HR_INLINE const uint16_t *read_members(const indexed_text *in, const char *text,
                                       const uint16_t *mark, size_t i, cell_column *found,
                                       bool *is_ok) {
    size_t member = 0;
    do {
        const cell key = {mark[0] + 1U, mark[1]};
        const size_t k =
            column_of_key(&in->plan->chosen, text, key, &in->keys[member++ % REMEMBERED_KEYS]);
        if (HR_UNLIKELY(k == NOT_A_KEY)) {
            *is_ok = false;
            break;
        }
        mark = text[mark[2]] == ',' ? mark + 2 : skip_nested(text, mark + 2);
        const cell value = {key.end + 1, *mark};
        if (k < OTHER_KEY) {
            *is_ok &= keep_value(value, i, &found[k]);
        } else if (HR_UNLIKELY(k == KEY_OF_PATHS)) {
            *is_ok &= search_member(in, text, key, value, i, found);
        } else if (in->ignored != NULL && !cannot_hold_cards(in->plan, text, value)) {
            *is_ok &= search_member(in, text, key, value, i, NULL);
        }
    } while (text[*mark] == ',');
    return mark;
}

void find_json_columns(const indexed_text *in, batch *rows, cell_column *found) {
    memset(found, 0, in->plan->chosen.count * sizeof *found);
    const char *text = rows->text;
    const uint16_t *mark = in->index.marks;
    for (size_t i = 0; i < rows->count; i++) {
        bool is_ok =
            text[*mark] == '{' && has_no_text(trim_cell(text, (cell){rows->starts[i], *mark}));
        mark = is_ok ? read_members(in, text, mark, i, found, &is_ok) : mark;
        const uint16_t closing = *mark;
        while (!hr_ends_line(text[*mark])) {
            mark++;
        }
        rows->is_unread[i] = !is_ok || text[closing] != '}' ||
                             !has_no_text(trim_cell(text, (cell){closing + 1U, *mark}));
        mark += end_row(in, i, *mark, rows);
        rows->ends[i] = closing;
    }
}
