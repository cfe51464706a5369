#include "rows/detect/detect.h"

#include "rows/detect/probe.h"
#include "rows/detect/table_trial.h"

typedef struct {
    table_search search;
    failure likely_cause; /* if there turns out to be no data */
    bool cause_is_odd;
    bool is_json_document; /* an object over many lines */
} detector;

/* Whether even a header is a bad line, so that every line has its answer. */
static bool skips_no_line(const row_format *format) {
    return format->every_line && format->task != TASK_ANNOTATE && !format->fixed_header;
}

/* Excel's first line, as "sep=;", perhaps in quotes. */
static char stated_delimiter(const line *text) {
    const size_t quote = text->length > 0 && text->text[0] == '"';
    return text->length == 2 * quote + sizeof "sep=" &&
                   strncasecmp(text->text + quote, "sep=", 4) == 0 &&
                   can_delimit(text->text[quote + 4])
               ? text->text[quote + 4]
               : 0;
}

static bool is_json_object(const line *text) {
    cell_cursor cursor = cells_of(text, HR_JSON);
    for (cell key, value; next_cell(&cursor, &key, &value);) {
    }
    return cursor.flaw == NOWHERE;
}

static trial_result try_table(table_search *search, const line *text, top_line kind) {
    const row_format *format = search->format;
    const bool is_skipped = format->fixed_header && kind != TOP_DATA;
    if (text->length > MAX_TABLE_LINE_BYTES && search->broken_header.kind == FAILURE_NONE) {
        hr_fault fault;
        refuse_long_line(true, &fault);
        fail_in_text(&search->broken_header, &fault, text->text, text->length, text->number);
    }
    if (text->length > MAX_TABLE_LINE_BYTES || text->length == 0) {
        return NOT_A_TABLE;
    }
    if (!is_skipped && format->delimiter == 0 && is_json_object(text)) {
        return try_as_json(search, text, kind);
    }
    /* Names that were not in the lines to skip may be in the next one. */
    const bool wants_names =
        needs_names(format) || (format->task == TASK_ANNOTATE && needs_roles(format));
    const bool may_be_header =
        !format->fixed_header || is_skipped || (wants_names && format->header_lines > 0);
    const trial_result result = may_be_header ? try_as_header(search, text, kind) : NOT_A_TABLE;
    return result == NOT_A_TABLE && !is_skipped && kind != TOP_BLANK
               ? try_as_first_row(search, text, kind)
               : result;
}

/* No table was found. False if one was needed. */
static bool may_be_free_form(const detector *self) {
    const row_format *format = self->search.format;
    failure *why = self->search.why;
    if (format->task != TASK_ANNOTATE && !needs_names(format)) {
        return true;
    }
    if (self->is_json_document) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "this JSON is not an array of objects; save it as one, or as JSON Lines");
    }
    if (self->search.broken_header.kind != FAILURE_NONE) {
        *why = self->search.broken_header;
        return false;
    }
    if (self->search.likeness > 0) {
        return fail_input(why, FAILURE_USAGE, HR_HINT_NONE, "%s",
                          self->search.unknown_name.message);
    }
    if (format->task == TASK_ANNOTATE && needs_roles(format)) {
        return fail_input(why, FAILURE_USAGE, HR_HINT_CHOOSE_HANDS,
                          "found no header with a column named hand, cards or hole, or with "
                          "columns named black and white");
    }
    return fail_input(why, FAILURE_USAGE, HR_HINT_NONE,
                      needs_names(format) ? "columns are chosen by name, but no header was found; "
                                            "add one, or choose the columns by number"
                                          : "found no table with those columns; in JSON, choose "
                                            "columns by key and not by number");
}

/* False if the line ends the run. */
static bool count_title(detector *self, const line *text, top_line kind, hr_fault *fault) {
    failure *why = self->search.why;
    unsigned *titles = &self->search.plan->titles;
    if (kind == TOP_AMBIGUOUS) {
        return fail_in_text(why, fault, text->text, text->length, text->number);
    }
    if (kind == TOP_ODD_TITLE ? !self->cause_is_odd : *titles == 0) {
        fail_in_text(&self->likely_cause, fault, text->text, text->length, text->number);
        self->cause_is_odd = kind == TOP_ODD_TITLE;
    }
    if (++*titles <= MAX_TITLE_LINES) {
        return true;
    }
    if (self->cause_is_odd) {
        *why = self->likely_cause;
        return false;
    }
    hr_refuse(fault, HR_ERROR_SYNTAX, 0, "no hands after %d lines of other text", MAX_TITLE_LINES);
    hr_advise(fault, HR_HINT_SKIP_TITLES);
    return ((self->search.likeness <= 1 && !self->is_json_document) || may_be_free_form(self)) &&
           fail_in_text(why, fault, text->text, text->length, text->number);
}

static bool end_without_data(const detector *self) {
    const bool is_empty = self->likely_cause.kind == FAILURE_NONE && self->search.likeness == 0;
    if (!is_empty && !may_be_free_form(self)) {
        return false;
    }
    *self->search.why = self->likely_cause;
    return self->likely_cause.kind == FAILURE_NONE;
}

/* The first valid row fixes the size of the hands, and with it the default game. */
static void choose_default_game(text_sample *sample, read_plan *plan) {
    row_cursor rows = {sample, plan, plan->bytes_above, 0};
    for (line text; is_game_open(plan) && next_row(&rows, &text);) {
        const reading read = read_line_as(plan, AS_CELLS, &text);
        if (read.shape.hand > 0) {
            break;
        }
        rows.count -= read.is_valid; /* any number may be without cards */
    }
}

typedef enum { GOES_ON, REACHED_DATA, FAILED } step;

static step study_line(detector *self, const line *text) {
    table_search *search = &self->search;
    const row_format *format = search->format;
    read_plan *plan = search->plan;
    if (text->number == 1 && stated_delimiter(text) != 0 && !skips_no_line(format)) {
        search->delimiter = search->delimiter != 0 ? search->delimiter : stated_delimiter(text);
        plan->sep_line = *text;
        return GOES_ON;
    }
    const cell all = trim_cell(text->text, (cell){0, text->length});
    self->is_json_document |=
        text->number == 1 && all.end - all.start == 1 && (text->text[all.start] | 0x20) == '{';
    hr_fault fault;
    const top_line kind =
        format->fixed_header ? (text->number <= format->header_lines ? TOP_TITLE : TOP_DATA)
        : text->length > MAX_TABLE_LINE_BYTES ? TOP_DATA
                                              : classify_top_line(format, text, &fault);
    const trial_result result = try_table(search, text, kind);
    if (result != NOT_A_TABLE) {
        plan->bytes_above = skips_no_line(format) ? 0 : plan->bytes_above;
        return result == A_TABLE ? REACHED_DATA : FAILED;
    }
    plan->format = *format;
    plan->is_table = plan->is_by_roles = false;
    plan->header = plan->second_header = (line){0};
    plan->chosen.count = 0;
    plan->bytes_above = (size_t)text->offset;
    if (kind == TOP_DATA || skips_no_line(format)) {
        return may_be_free_form(self) ? REACHED_DATA : FAILED;
    }
    plan->comments_with_cards += kind == TOP_BLANK && may_be_a_lost_row(plan, text);
    return kind == TOP_BLANK || format->fixed_header || count_title(self, text, kind, &fault)
               ? GOES_ON
               : FAILED;
}

/* A pure function. The plan's lines point into the sample. */
static bool detect_plan(const row_format *format, text_sample *sample, read_plan *plan,
                        failure *why) {
    close_plan(plan);
    memset(plan, 0, sizeof *plan);
    plan->format = *format;
    detector self = {.search = {format, sample, plan, why, .delimiter = format->delimiter}};
    step next = GOES_ON;
    for (uint64_t number = sample->lines_above + 1; next == GOES_ON; number++) {
        line text = sample_line(sample, plan->bytes_above, 0);
        text.number = number;
        if (text.whole == 0) {
            return end_without_data(&self);
        }
        next = study_line(&self, &text);
        plan->bytes_above = next == GOES_ON ? end_of(&text) : plan->bytes_above;
    }
    if (next == REACHED_DATA && plan->is_table) {
        choose_default_game(sample, plan);
        /* A line end that starts with CR may go on. */
        const line *header = &plan->header;
        if (header->whole > 0 && header->text[header->whole - 1] == '\r') {
            sample->ran_out |= end_of(header) + 1 >= sample->length && !sample->is_complete;
        }
    }
    return next == REACHED_DATA && (!plan->names.failed || fail_no_memory(why));
}

typedef struct {
    const row_format *format;
    read_plan *plan;
} planning;

/* The sample does not last, so the plan gets a copy of the lines that it keeps. */
static bool plan_from_sample(text_sample *sample, void *context, failure *why) {
    read_plan *plan = ((planning *)context)->plan;
    if (!detect_plan(((planning *)context)->format, sample, plan, why)) {
        return false;
    }
    plan->lines_above = number_of(sample, &(line){.offset = plan->bytes_above}) - 1;
    line *kept[] = {&plan->sep_line, &plan->header, &plan->second_header};
    if (buffer_reserve(&plan->top, kept[0]->whole + kept[1]->whole + kept[2]->whole) == NULL) {
        return fail_no_memory(why);
    }
    for (size_t i = 0; i < HR_COUNT_OF(kept); i++) {
        const char *copy = plan->top.bytes + plan->top.length;
        buffer_add_bytes(&plan->top, kept[i]->text, kept[i]->whole);
        kept[i]->number = number_of(sample, kept[i]);
        kept[i]->text = copy;
    }
    return true;
}

static bool is_text(const source *input, failure *why) {
    return !input->is_array || fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                                          "this is a .npy array, and this command reads text");
}

bool skip_lines(source *input, uint64_t count, failure *why) {
    bool is_ok = is_text(input, why);
    for (uint64_t before = UINT64_MAX;
         is_ok && input->lines < count && input->position != before;) {
        before = input->position;
        is_ok = source_skip_line(input, why);
    }
    return is_ok;
}

bool plan_input(source *input, const row_format *format, read_plan *plan, failure *why) {
    /* Of the lines that the user skips, only the last few may be the header. */
    const uint64_t far_above =
        format->header_lines > MAX_TITLE_LINES ? format->header_lines - MAX_TITLE_LINES : 0;
    const bool may_be_json = format->delimiter == 0 && format->header_lines == 0;
    if (!skip_lines(input, far_above, why) ||
        (may_be_json && !source_split_json_array(input, why)) ||
        !study_sample(input, plan_from_sample, &(planning){format, plan}, why)) {
        return false;
    }
    plan->is_json_array = input->is_json_array;
    plan->has_byte_order_mark = input->has_utf8_mark && !input->is_json_array;
    source_skip(input, plan->bytes_above);
    input->lines = plan->lines_above;
    return true;
}
