/* Plans JSON Lines, whose objects may differ in their keys. */
#include "rows/detect/probe.h"
#include "rows/detect/table_trial.h"
#include "rows/read/json_values.h"

static void add_new_name(read_plan *plan, const char *name) {
    if (!has_name(plan, name)) {
        add_name(plan, name);
    }
}

/* Adds an object's keys to the names: all of the first object's, and of the others those that have
 * a role. Returns whether a hand's role holds cards. */
static bool add_keys(read_plan *plan, const line *object, bool is_first) {
    bool has_cards = false;
    cell_cursor cursor = cells_of(object, HR_JSON);
    for (cell key, value; next_cell(&cursor, &key, &value);) {
        char name[MAX_NAME_BYTES];
        read_name(object->text, key, HR_JSON, name);
        const column_role role = role_of(name, strlen(name));
        if (role != ROLE_NONE || is_first) {
            (role != ROLE_NONE ? add_new_name : add_name)(plan, name);
        }
        has_cards |= role >= ROLE_BLACK && role <= ROLE_HAND &&
                     content_of_cell(plan, object->text, value, NULL) == CELL_CARDS;
    }
    return has_cards;
}

/* The plan's chosen columns are those that the user named. Marks those that the object has with a
 * place of 1, and returns whether all have been found. */
static bool find_given_keys(read_plan *plan, const line *object) {
    row_cells cells;
    find_cells(plan, object, &cells, &(hr_fault){0});
    bool has_all = true;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        table_column *column = &plan->chosen.columns[i];
        if (column->at == 0 && cells.at[i].start < object->length) {
            column->at = 1;
            add_new_name(plan, column->name);
        }
        has_all &= column->at != 0;
    }
    return has_all;
}

static const table_column *find_named(const table_column *columns, size_t count, const char *name) {
    while (count > 0 && strcasecmp(columns[count - 1].name, name) != 0) {
        count--;
    }
    return count > 0 ? &columns[count - 1] : NULL;
}

/* A role's key counts in whichever object has it, so every name of a role is a column: unless it
 * holds other text in all of the first objects, or would repeat the flop. */
static void add_spare_keys(read_plan *plan, row_cursor *rows) {
    enum { MOST_PICKED = 2 + HR_MAX_BOARD };
    column_list *chosen = &plan->chosen;
    table_column picked[MOST_PICKED];
    const size_t count = chosen->count;
    memcpy(picked, chosen->columns, count * sizeof picked[0]);
    const bool has_two_hands = picked[0].role == ROLE_BLACK;
    const char *other_flop = find_named(picked, count, "flop1") != NULL ? "flop" : "flop?";
    chosen->count = has_two_hands ? 2 : 0;
    plan->has_alternatives = true;
    for (const role_name *known = role_names; known->name != NULL; known++) {
        if (known->role < (has_two_hands ? ROLE_BOARD : ROLE_HAND)) {
            continue;
        }
        const table_column *pick = find_named(picked, count, known->name);
        table_column column = pick != NULL ? *pick : make_column(0, known->name, 0);
        column.is_spare = pick == NULL;
        column.part = known->role == ROLE_HAND ? 0 : THE_BOARD;
        column.alternative =
            known->role == ROLE_HAND ? (uint8_t)chosen->count : known->role != ROLE_BOARD;
        const bool repeats_flop = known->role == ROLE_FLOP && has_name(plan, "flop") &&
                                  has_name(plan, "flop1") &&
                                  strlen(known->name) == strlen(other_flop);
        if (pick != NULL || !(repeats_flop || is_all_text(tally_rows(rows, &column, true)))) {
            chosen->columns[chosen->count++] = column;
        }
    }
}

/* An object such as {"version": 1} above the rows, which has nothing in common with them. */
static bool is_a_title(const line *first, const line *row_of_cards) {
    cell_cursor cursor = cells_of(first, HR_JSON);
    bool has_keys = false;
    for (cell key, value; next_cell(&cursor, &key, &value); has_keys = true) {
        char name[MAX_NAME_BYTES];
        read_name(first->text, key, HR_JSON, name);
        if (role_of(name, strlen(name)) != ROLE_NONE ||
            follow_path(row_of_cards->text, name, &(cell){0, row_of_cards->length})) {
            return false;
        }
    }
    return has_keys;
}

trial_result try_as_json(table_search *search, const line *text, top_line kind) {
    const row_format *format = search->format;
    read_plan *plan = search->plan;
    plan->format = *format;
    plan->is_table = true;
    plan->delimiter = HR_JSON;
    plan->has_alternatives = false;
    plan->header = *text;
    plan->second_header = (line){0};
    plan->bytes_above = (size_t)text->offset;
    plan->names.length = plan->chosen.count = 0;
    for (size_t i = 0; format->columns != NULL && i < format->columns->count; i++) {
        if (format->columns->columns[i].name[0] == '\0') {
            return NOT_A_TABLE;
        }
        plan->chosen.columns[plan->chosen.count++] = format->columns->columns[i];
    }
    row_cursor start = {search->sample, plan, plan->bytes_above, 0};
    row_cursor rows = start;
    line object = *text;
    bool has_only_objects = true;
    for (bool has_cards = false, has_all = false; !has_all && next_row(&rows, &object);) {
        has_only_objects &= memchr(object.text, '{', object.length) != NULL;
        has_cards |= add_keys(plan, &object, rows.count == 1);
        has_all = find_given_keys(plan, &object) &&
                  (!needs_roles(format) || (has_cards && names_the_hands(plan)));
        if (!has_all && !must_be_a_table(format) &&
            read_line_as(plan, AS_FREE_FORM, &object).is_valid) {
            return NOT_A_TABLE;
        }
    }
    const choice_report report = choose_columns(plan, tally_rows, &start);
    if (report.fault.status == HR_OK && report.choice == CHOICE_NONE && must_be_a_table(format) &&
        has_only_objects) { /* then the first is a row, and no title */
        fail_input(search->why, FAILURE_USAGE, HR_HINT_CHOOSE_HANDS,
                   "none of the first %d objects has a key named hand, cards or hole, or keys "
                   "named black and white",
                   SAMPLE_ROWS);
        return TRIAL_FAILED;
    }
    if (report.fault.status == HR_OK &&
        (report.choice == CHOICE_NONE || (!must_be_a_table(format) && kind == TOP_TITLE &&
                                          object.whole > 0 && is_a_title(text, &object)))) {
        return NOT_A_TABLE;
    }
    if (report.choice == CHOICE_ROLES && plan->format.input != INPUT_UCI) {
        add_spare_keys(plan, &start);
    }
    plan->falls_back = must_be_a_table(format) ? NO_FALLBACK : FALLBACK_ALWAYS;
    return conclude_trial(search, &report, text);
}
