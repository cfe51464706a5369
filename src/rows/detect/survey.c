#include "rows/detect/survey.h"

#include "lib/core/cards.h"
#include "rows/detect/probe.h"

#include <inttypes.h>
#include <stdio.h>

static bool survey_rows(text_sample *sample, void *context, failure *why) {
    (void)why;
    survey *found = context;
    read_plan *plan = &found->plan;
    plan->delimiter = plan->is_table ? plan->delimiter : 0;
    row_cursor rows = {sample, plan, 0, 0};
    for (line text; next_row(&rows, &text);) {
        const reading read =
            found->shape.hand == 0 ? read_line_as(plan, AS_PLANNED, &text) : (reading){0};
        if (read.shape.hand > 0) {
            found->shape = read.shape;
            plan->format.game = read.game;
        }
        find_ignored_cells(plan, &text, &found->ignored);
        row_cells cells;
        const bool has_keys =
            plan->has_alternatives && find_cells(plan, &text, &cells, &(hr_fault){0}) == HR_OK;
        for (size_t i = 0; has_keys && i < plan->chosen.count; i++) {
            plan->chosen.columns[i].is_spare &= cells.at[i].start == text.length;
        }
    }
    return true;
}

static void start_fact(survey *found, const char *name) {
    buffer_add_bytes(&found->facts, name, strlen(name) + 1);
}

static void add_fact(survey *found, const char *name, const char *value) {
    start_fact(found, name);
    start_fact(found, value);
}

static void add_to_list(buffer *to, size_t at, const char *name) {
    buffer_add(to, to->length > 0 && to->bytes[to->length - 1] != '\0' ? ", " : "");
    name[0] != '\0' ? buffer_add(to, name) : buffer_format(to, "column %zu", at + 1);
}

static void end_list(survey *found) {
    const buffer *facts = &found->facts;
    start_fact(found, facts->length > 0 && facts->bytes[facts->length - 1] == '\0' ? "none" : "");
}

static void list_part(survey *found, const char *name, size_t part) {
    const column_list *chosen = &found->plan.chosen;
    start_fact(found, name);
    for (const table_column *c = chosen->columns; c < chosen->columns + chosen->count; c++) {
        if (c->part == part && !c->is_spare) {
            add_to_list(&found->facts, c->at, c->name);
        }
    }
    for (size_t i = 0; part == THE_BOARD && i < found->plan.format.board.count; i++) {
        buffer_add(&found->facts, hr_name_card(found->plan.format.board.cards[i]).text);
    }
    end_list(found);
}

/* Whether a column, or a value within it, is chosen. */
static bool is_used(const read_plan *plan, size_t at, const char *name) {
    bool found = plan->delimiter != HR_JSON && is_chosen(plan, at);
    for (size_t i = 0; plan->delimiter == HR_JSON && i < plan->chosen.count; i++) {
        found |= path_below_key(name, &plan->chosen.columns[i]) != NULL;
    }
    if (plan->format.opponents_column != NULL && name != NULL) {
        const table_column counts = make_column(0, plan->format.opponents_column, 0);
        found |= path_below_key(name, &counts) != NULL;
    }
    return found;
}

static void list_ignored(survey *found) {
    const read_plan *plan = &found->plan;
    start_fact(found, "ignored");
    const char *name = NULL;
    for (size_t at = 0; (name = next_name(plan, name)) != NULL || at < plan->width; at++) {
        if (!is_used(plan, at, name)) {
            add_to_list(&found->facts, at, name != NULL ? name : "");
        }
    }
    end_list(found);
    if (reports_ignored(plan)) {
        start_fact(found, "ignored with cards");
        const table_column *column = NULL;
        for (size_t i = 0; (column = ignored_at(&found->ignored, i)) != NULL; i++) {
            add_to_list(&found->facts, column->at, column->name);
        }
        end_list(found);
    }
}

void list_column_facts(survey *found) {
    const read_plan *plan = &found->plan;
    char text[HR_TEXT_SIZE];
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const size_t part = plan->chosen.columns[i].part;
        if (part != THE_BOARD && (i == 0 || part != plan->chosen.columns[i - 1].part)) {
            (void)snprintf(text, sizeof text, "hand %zu", part + 1);
            list_part(found, part < ANY_CARDS ? text : part == ANY_CARDS ? "cards" : "hands", part);
        }
    }
    if (plan->is_table) {
        list_part(found, "board", THE_BOARD);
        list_ignored(found);
    }
    add_fact(found, "game", hr_games[plan->format.game].name);
    const row_shape shape = found->shape;
    (void)snprintf(text, sizeof text, "%u hand%s of %u, board of %u", shape.hands,
                   shape.hands == 1 ? "" : "s", shape.hand, shape.board);
    add_fact(found, "sizes", shape.hand > 0 ? text : "unknown: the first rows are not valid");
}

static void list_text_facts(survey *found, const source *input) {
    const read_plan *plan = &found->plan;
    const bool is_csv = plan->is_table && plan->delimiter != HR_JSON;
    add_fact(found, "encoding", input->encoding);
    add_fact(found, "format",
             is_csv                 ? "CSV"
             : input->is_json_array ? "JSON array"
             : plan->is_table       ? "JSON Lines"
                                    : "free-form lines");
    if (is_csv) {
        add_fact(found, "delimiter",
                 plan->delimiter == '\t' ? "tab" : (char[]){plan->delimiter, 0});
        start_fact(found, "header");
        if (plan->header.whole > 0) {
            buffer_format(&found->facts, "line %" PRIu64, plan->header.number);
        }
        end_list(found);
    }
    start_fact(found, "rows start at");
    buffer_format(&found->facts, "line %" PRIu64, plan->lines_above + 1);
    end_list(found);
}

bool survey_input(source *input, const row_format *format, survey *found, failure *why) {
    if (input->unpacker.program != NULL) {
        add_fact(found, "compression", input->unpacker.program);
    }
    reader array;
    if (input->is_array && format->task == TASK_SCORE) {
        found->plan.format = *format;
        if (!open_array_reader(&found->plan, NULL, input, &array, why)) {
            return false;
        }
        found->shape = array.shape;
        add_fact(found, "format", ".npy array");
    } else if (plan_input(input, format, &found->plan, why) &&
               study_sample(input, survey_rows, found, why)) {
        list_text_facts(found, input);
    } else {
        return false;
    }
    list_column_facts(found);
    return !found->facts.failed || fail_no_memory(why);
}
