#include "rows/read/top.h"

#include "rows/read/table_trial.h"

#include <string.h>
#include <strings.h>

typedef struct {
    table_search search;
    failure likely_cause; /* if there turns out to be no data */
    bool cause_is_odd;
    bool is_json_document; /* an array, or an object over many lines */
} top_reader;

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

static bool starts_json_document(const line *text) {
    const cell all = trim_cell(text->text, (cell){0, text->length});
    const char *start = text->text + all.start;
    return all.end - all.start == 1 ? (start[0] | 0x20) == '{'
                                    : all.end > all.start && memcmp(start, "[{", 2) == 0;
}

static top_line sort_line(const top_reader *top, const line *text, hr_fault *fault) {
    const row_format *format = top->search.format;
    if (format->fixed_header) {
        return top->search.input->lines < format->header_lines ? TOP_TITLE : TOP_DATA;
    }
    const top_line kind = classify_top_line(format, text, fault);
    return text->length > MAX_TABLE_LINE_BYTES ? TOP_DATA : kind;
}

static trial_result try_table(top_reader *top, const line *text, top_line kind) {
    const row_format *format = top->search.format;
    const uint64_t above = top->search.input->lines;
    const bool is_skipped = format->fixed_header && kind != TOP_DATA;
    if (text->length > MAX_TABLE_LINE_BYTES && top->search.broken_header.kind == FAILURE_NONE) {
        hr_fault fault;
        refuse_long_line(true, &fault);
        fail_in_text(&top->search.broken_header, &fault, text->text, text->length, above + 1);
    }
    if (text->length > MAX_TABLE_LINE_BYTES || text->length == 0) {
        return NOT_A_TABLE;
    }
    if (!is_skipped && format->delimiter == 0 && is_json_object(text)) {
        return try_as_json(&top->search);
    }
    /* Names that were not in the lines to skip may be in the next one. */
    const bool wants_names =
        has_names(format->columns) || (format->annotating && format->columns == NULL);
    const bool may_hold_header =
        !format->fixed_header || (is_skipped ? format->header_lines - above <= MAX_TITLE_LINES
                                             : wants_names && format->header_lines > 0);
    const trial_result result = may_hold_header ? try_as_header(&top->search, kind) : NOT_A_TABLE;
    return result == NOT_A_TABLE && !is_skipped && kind != TOP_BLANK
               ? try_as_first_row(&top->search, kind)
               : result;
}

/* The top has ended without a table. False if one was needed. */
static bool may_be_free_form(const top_reader *top) {
    const row_format *format = top->search.format;
    failure *why = top->search.why;
    const bool needs_a_table = format->annotating || has_names(format->columns);
    if (top->is_json_document && needs_a_table) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "this is one JSON document; save it as JSON Lines, an object a line");
    }
    if (top->search.broken_header.kind != FAILURE_NONE && needs_a_table) {
        *why = top->search.broken_header;
        return false;
    }
    if (top->search.likeness > 0) {
        return fail_input(why, FAILURE_USAGE, HR_HINT_NONE, "%s", top->search.unknown_name.message);
    }
    if (format->annotating &&
        (format->columns == NULL || format->columns->columns[0].part == THE_BOARD)) {
        return fail_input(
            why, FAILURE_USAGE, HR_HINT_CHOOSE_HANDS,
            "no header names the hands as black and white, or as hand, cards or hole");
    }
    if (has_names(format->columns)) {
        return fail_input(why, FAILURE_USAGE, HR_HINT_NONE,
                          "columns are chosen by name, but there is no header with names");
    }
    return !format->annotating ||
           fail_input(why, FAILURE_USAGE, HR_HINT_NONE,
                      "there is no table with those columns; in JSON, choose them by name");
}

/* False if the line ends the run. */
static bool count_title(top_reader *top, const line *text, top_line kind, hr_fault *fault) {
    failure *why = top->search.why;
    const uint64_t number = top->search.input->lines + 1;
    unsigned *titles = &top->search.layout->titles;
    if (kind == TOP_AMBIGUOUS) {
        return fail_in_text(why, fault, text->text, text->length, number);
    }
    if (kind == TOP_ODD_TITLE ? !top->cause_is_odd : *titles == 0) {
        fail_in_text(&top->likely_cause, fault, text->text, text->length, number);
        top->cause_is_odd = kind == TOP_ODD_TITLE;
    }
    if (++*titles <= MAX_TITLE_LINES) {
        return true;
    }
    if (top->cause_is_odd) {
        *why = top->likely_cause;
        return false;
    }
    hr_refuse(fault, HR_ERROR_SYNTAX, 0, "no hands after %d lines of other text", MAX_TITLE_LINES);
    hr_advise(fault, HR_HINT_SKIP_TITLES);
    return ((top->search.likeness <= 1 && !top->is_json_document) || may_be_free_form(top)) &&
           fail_in_text(why, fault, text->text, text->length, number);
}

static bool end_without_data(const top_reader *top) {
    const bool is_empty = top->likely_cause.kind == FAILURE_NONE && top->search.likeness == 0;
    if (!is_empty && !may_be_free_form(top)) {
        return false;
    }
    *top->search.why = top->likely_cause;
    return top->likely_cause.kind == FAILURE_NONE;
}

typedef enum { GOES_ON, REACHED_DATA, FAILED } top_step;

static top_step read_top_line(top_reader *top) {
    table_search *search = &top->search;
    const row_format *format = search->format;
    line text;
    if (!source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why)) {
        return FAILED;
    }
    if (text.whole == 0) {
        return end_without_data(top) ? REACHED_DATA : FAILED;
    }
    if (search->input->lines == 0 && stated_delimiter(&text) != 0 && !skips_no_line(format)) {
        search->delimiter = search->delimiter != 0 ? search->delimiter : stated_delimiter(&text);
        buffer_add_bytes(&search->layout->preamble, text.text, text.length);
        return GOES_ON;
    }
    top->is_json_document |= search->input->lines == 0 && starts_json_document(&text);
    hr_fault fault;
    const top_line kind = sort_line(top, &text, &fault);
    const trial_result result = try_table(top, &text, kind);
    if (result != NOT_A_TABLE) {
        return result == A_TABLE ? REACHED_DATA : FAILED;
    }
    if (kind == TOP_DATA || skips_no_line(format)) {
        return may_be_free_form(top) ? REACHED_DATA : FAILED;
    }
    /* The trials have moved the input's bytes. */
    if (!source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why)) {
        return FAILED;
    }
    if (kind == TOP_BLANK) {
        search->layout->comments_with_cards += holds_cards(&text);
    }
    return kind == TOP_BLANK || format->fixed_header || count_title(top, &text, kind, &fault)
               ? GOES_ON
               : FAILED;
}

static bool is_text(const source *input, failure *why) {
    return !input->is_array || fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                                          "this is a .npy array, and this command reads text");
}

bool skip_lines(source *input, uint64_t count, failure *why) {
    bool is_sound = is_text(input, why);
    for (uint64_t before = UINT64_MAX;
         is_sound && input->lines < count && input->position != before;) {
        before = input->position;
        is_sound = source_skip_line(input, why);
    }
    return is_sound;
}

bool read_top(source *input, const row_format *format, text_layout *layout, failure *why) {
    layout->is_table = false;
    layout->titles = 0;
    layout->comments_with_cards = 0;
    layout->header = layout->preamble = (buffer){0};
    if (!is_text(input, why) || !source_split_json_array(input, why)) {
        return false;
    }
    buffer_add(&layout->preamble, input->has_utf8_mark ? "\xEF\xBB\xBF" : "");
    top_reader top = {.search = {input, format, format->delimiter, layout, .why = why}};
    top_step step = GOES_ON;
    while ((step = read_top_line(&top)) == GOES_ON && source_skip_line(input, why)) {
    }
    if (!layout->is_table) {
        layout->format = *format;
    }
    return step == REACHED_DATA;
}

void close_layout(text_layout *layout) {
    buffer_free(&layout->header);
    buffer_free(&layout->preamble);
}
