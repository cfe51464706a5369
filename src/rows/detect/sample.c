#include "rows/detect/sample.h"

#include "rows/read/json_values.h"

bool study_sample(source *input, bool (*study)(text_sample *sample, void *context, failure *why),
                  void *context, failure *why) {
    for (size_t wanted = 1, length = 0;; wanted = length + 1) {
        const char *text = source_peek(input, wanted, &length, why);
        if (text == NULL) {
            return false;
        }
        text_sample sample = {text, length < SAMPLE_BYTES ? length : SAMPLE_BYTES, input->lines,
                              .is_complete = length < wanted || length >= SAMPLE_BYTES};
        failure found = {0};
        const bool is_ok = study(&sample, context, &found);
        if (!sample.ran_out) {
            *why = is_ok ? *why : found;
            return is_ok;
        }
    }
}

line sample_line(text_sample *sample, size_t at, char delimiter) {
    line text =
        first_table_line(sample->text + at, sample->length - at, delimiter, &sample->open_quote);
    text.offset = at;
    const bool is_unfinished = text.whole == text.length && text.length <= MAX_TABLE_LINE_BYTES;
    sample->ran_out |= is_unfinished && !sample->is_complete;
    text.whole = sample->ran_out || sample->open_quote != NOWHERE ? 0 : text.whole;
    return text;
}

bool next_row(row_cursor *rows, line *text) {
    if (rows->count++ >= SAMPLE_ROWS) {
        return false;
    }
    do {
        *text = sample_line(rows->sample, rows->at, rows->plan->delimiter);
        if (text->whole == 0 || text->length > MAX_TABLE_LINE_BYTES) {
            return false;
        }
        rows->at = end_of(text);
    } while (is_passed_over(rows->plan, text));
    return true;
}

/* Empty if the line lacks it. */
static cell cell_of_column(const line *text, char delimiter, const table_column *column) {
    cell value = {0, text->length};
    bool is_found = delimiter != HR_JSON || follow_path(text->text, column->name, &value);
    cell_cursor cursor = cells_of(text, delimiter);
    for (size_t at = 0; is_found && delimiter != HR_JSON && at <= column->at; at++) {
        is_found = next_cell(&cursor, &value, &value);
    }
    return is_found ? value : (cell){0, 0};
}

column_tally tally_rows(void *context, const table_column *column, bool while_text) {
    row_cursor rows = *(const row_cursor *)context;
    column_tally tally = {0};
    for (line text; (!while_text || tally.with_text == tally.rows) && next_row(&rows, &text);) {
        const cell value = cell_of_column(&text, rows.plan->delimiter, column);
        size_t cards = 0;
        const cell_content content = content_of_cell(rows.plan, text.text, value, &cards);
        add_to_tally(&tally, content, cards);
    }
    return tally;
}
