#include "rows/read/table_trial.h"

#include "rows/read/line_traits.h"

#include <string.h>

enum { SAMPLE_ROWS = 20, SAMPLE_OBJECTS = 1000, SAMPLE_BYTES = 4 * MAX_TABLE_LINE_BYTES };

static const char usual_delimiters[] = ",;\t";

typedef struct {
    table_search *search;
    char delimiters[sizeof usual_delimiters]; /* those that still fit */
    size_t data_start;                        /* past the input's position */
    unsigned second_headers;
    choice_report report; /* of the last plan */
} trial;

/* Makes the layout that this delimiter gives. */
static column_choice plan(trial *self, char delimiter, const line *sample) {
    text_layout *layout = self->search->layout;
    layout->format = *self->search->format;
    layout->table.delimiter = delimiter;
    self->report = choose_columns(&layout->format, sample, &layout->table);
    return self->report.choice;
}

static bool keep_header(text_layout *layout, const line *text, failure *why) {
    layout->header.length = 0;
    buffer_add_bytes(&layout->header, text->text, text->whole);
    layout->table.header =
        (line){.text = layout->header.bytes, .length = text->length, .whole = text->whole};
    return !layout->header.failed || fail_no_memory(why);
}

/* The next line that is not passed over; one with no bytes if there is none within reach. */
static bool peek_row(trial *self, size_t *skipped, line *next) {
    const table_search *search = self->search;
    do {
        if (!peek_table_line(search->input, *skipped, self->delimiters[0], next, search->why)) {
            return false;
        }
        next->whole =
            *skipped > SAMPLE_BYTES || next->length > MAX_TABLE_LINE_BYTES ? 0 : next->whole;
        *skipped = (size_t)(next->offset - search->input->position) + next->whole;
    } while (next->whole > 0 && is_passed_over(&search->layout->table, next));
    return true;
}

static bool pass_second_headers(trial *self) {
    const text_layout *layout = self->search->layout;
    for (size_t skipped = self->data_start; self->second_headers < MAX_TITLE_LINES;
         self->second_headers++) {
        line next;
        if (!peek_row(self, &skipped, &next)) {
            return false;
        }
        cell_census census = take_cell_census(&layout->format, &layout->table, &next);
        if (next.whole == 0 || !may_be_second_header(layout, &next, &census)) {
            break;
        }
        /* With empty cells for cards it may be a row that is out of the deal, unless rows have
         * numbers. */
        if (layout->format.annotating && census.with_text == 0) {
            if (!peek_row(self, &(size_t){skipped}, &next)) {
                return false;
            }
            if (!take_cell_census(&layout->format, &layout->table, &next).has_number) {
                break;
            }
        }
        self->data_start = skipped;
    }
    return true;
}

typedef enum { UNDECIDED, TWO_READINGS, FITS, IS_FREE_FORM } evidence;

/* Whether a row that is not valid is still plainly one of this table. */
static bool belongs(const trial *self, const cell_census *census) {
    const text_layout *layout = self->search->layout;
    const column_list *chosen = &layout->table.chosen;
    const bool lacks_board = hr_games[layout->format.game].with_board.most != 0 &&
                             chosen->columns[chosen->count - 1].part != THE_BOARD;
    return census->cells == layout->table.width && layout->format.hands != 0 &&
           (self->report.choice == CHOICE_GIVEN
                ? chosen->columns[0].part == ANY_CARDS
                : self->report.is_certain && (self->report.choice == CHOICE_ALL || !lacks_board));
}

/* Free-form lines heed labels outside the chosen fields, and every player of a showdown. */
static bool says_more(const trial *self, const reading *free_form, const reading *as_row,
                      bool by_number) {
    if (by_number) {
        return free_form->has_labels && !as_row->has_labels;
    }
    return self->report.is_ambiguous ||
           (self->search->format->hands == 0 && free_form->cards > as_row->cards);
}

/* Keeps the delimiters under which the row is valid, if there are any. */
static evidence weigh_row(trial *self, const line *sample, bool is_first) {
    text_layout *layout = self->search->layout;
    const row_format *given = self->search->format;
    const reading free_form =
        must_be_a_table(given) ? (reading){0} : read_as_free_form(given, sample);
    char fitting[sizeof usual_delimiters] = {0};
    reading first = {0};
    bool differ = false;
    bool is_claimed = false;
    bool header_fits = false;
    for (size_t i = 0; i == 0 || self->delimiters[i] != '\0'; i++) {
        if (plan(self, self->delimiters[i], sample) == CHOICE_NONE) {
            continue;
        }
        const cell_census census = take_cell_census(&layout->format, &layout->table, sample);
        const reading read = read_as_row(layout, sample);
        header_fits |= layout->table.width == 0 || census.filled <= layout->table.width;
        is_claimed |= belongs(self, &census);
        if (read.is_valid) {
            differ |= first.is_valid && read.digest != first.digest;
            first = first.is_valid ? first : read;
            fitting[strlen(fitting)] = self->delimiters[i];
        }
    }
    const bool by_number = given->columns != NULL && !has_names(given->columns);
    if ((free_form.is_valid && says_more(self, &free_form, &first, by_number)) ||
        ((by_number || self->report.choice == CHOICE_ALL) && is_first && !header_fits) ||
        (!first.is_valid && free_form.is_valid && !is_claimed)) {
        return IS_FREE_FORM;
    }
    if (first.is_valid) {
        memcpy(self->delimiters, fitting, sizeof fitting);
        return differ ? TWO_READINGS : FITS;
    }
    const bool has_no_rival = self->delimiters[1] == '\0';
    return has_no_rival && (is_claimed || self->report.choice == CHOICE_GIVEN) ? FITS : UNDECIDED;
}

static trial_result refuse_ambiguity(const trial *self, const hr_fault *fault, const line *sample) {
    const table_search *search = self->search;
    const size_t before = (size_t)(sample->offset - search->input->position);
    fail_in_text(search->why, fault, sample->text, sample->length,
                 search->input->lines + 1 + hr_count_line_ends(sample->text - before, before));
    return TRIAL_FAILED;
}

static trial_result accept_table(trial *self, const line *sample) {
    table_search *search = self->search;
    plan(self, self->delimiters[0], sample);
    if (self->report.is_ambiguous && sample != NULL) {
        return refuse_ambiguity(self, &self->report.fault, sample);
    }
    search->layout->is_table = true;
    search->layout->titles += self->second_headers;
    for (const uint64_t end = search->input->position + self->data_start;
         !skips_no_line(search->format) && search->input->position < end;) {
        if (!source_skip_line(search->input, search->why)) {
            return TRIAL_FAILED;
        }
    }
    return A_TABLE;
}

/* No row decided. A header that names what is needed still stands, and its rows get their errors.
 */
static trial_result conclude(trial *self, bool has_two_readings) {
    const row_format *given = self->search->format;
    line sample;
    if (!peek_row(self, &(size_t){self->data_start}, &sample)) {
        return TRIAL_FAILED;
    }
    if (has_two_readings) {
        hr_fault fault;
        hr_refuse(&fault, HR_ERROR_SYNTAX, 0,
                  "the cells may end at '%s' or at '%s', which give different cards",
                  hr_quote(&self->delimiters[0], 1).text, hr_quote(&self->delimiters[1], 1).text);
        hr_advise(&fault, HR_HINT_DELIMITER);
        return refuse_ambiguity(self, &fault, &sample);
    }
    const column_choice choice = plan(self, self->delimiters[0], NULL);
    if (!must_be_a_table(given) && choice != CHOICE_ROLES &&
        (choice == CHOICE_ALL || sample.whole == 0)) {
        return NOT_A_TABLE;
    }
    return accept_table(self, sample.whole > 0 ? &sample : NULL);
}

static trial_result try_rows(trial *self) {
    bool has_two_readings = false;
    size_t skipped = self->data_start;
    for (size_t count = 0; count < SAMPLE_ROWS; count++) {
        line sample;
        if (!peek_row(self, &skipped, &sample)) {
            return TRIAL_FAILED;
        }
        const evidence found = sample.whole > 0 ? weigh_row(self, &sample, count == 0) : UNDECIDED;
        if (found == IS_FREE_FORM && !has_two_readings) {
            return NOT_A_TABLE;
        }
        if (found == FITS && (!has_two_readings || self->delimiters[1] == '\0')) {
            return accept_table(self, &sample);
        }
        if (sample.whole == 0) {
            break;
        }
        has_two_readings |= found == TWO_READINGS;
    }
    return conclude(self, has_two_readings);
}

/* The delimiters that part this line into cells; for a line of one cell, the comma will do. */
static void list_delimiters(const table_search *search, const line *text, char *list) {
    size_t count = 0;
    for (const char *d = usual_delimiters; search->delimiter == 0 && *d != '\0'; d++) {
        cell_cursor cursor = cells_of(text, *d);
        cell value;
        if (next_cell(&cursor, &value, &value) && value.end < text->length) {
            list[count++] = *d;
        }
    }
    list[count] = '\0';
    if (count == 0) {
        list[0] = search->delimiter != 0 ? search->delimiter : ',';
        list[1] = '\0';
    }
}

static void note_unknown_name(trial *self, top_line kind) {
    table_search *search = self->search;
    const size_t width = search->layout->table.width;
    const size_t likeness = self->report.names_found * MAX_TABLE_LINE_BYTES + width;
    if (self->report.fault.status == HR_ERROR_ARGUMENT && likeness > search->likeness &&
        (self->report.names_found > 0 || (kind != TOP_DATA && kind != TOP_BLANK))) {
        search->likeness = likeness;
        search->unknown_name = self->report.fault;
    }
}

/* With a fixed header, the data starts where the user says. */
static bool pass_fixed_header(trial *self, const line *header) {
    const table_search *search = self->search;
    uint64_t lines = search->input->lines + count_lines(header->text, header->whole);
    for (line next; lines < search->format->header_lines; lines++) {
        if (!source_peek_line(search->input, self->data_start, MAX_TABLE_LINE_BYTES, &next,
                              search->why)) {
            return false;
        }
        self->data_start = (size_t)(next.offset - search->input->position) + next.whole;
    }
    return true;
}

static bool peek_header(const table_search *search, top_line kind, char delimiter, line *text) {
    if (kind == TOP_DATA || kind == TOP_BLANK) { /* a co-process may be waiting for its answer */
        return source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, text, search->why);
    }
    return peek_table_line(search->input, 0, delimiter, text, search->why);
}

/* peek_table_line has found that a quote on the input's next line stays open. */
static bool note_open_quote(table_search *search, char delimiter) {
    size_t length = 0;
    const char *start = source_peek(search->input, MAX_TABLE_LINE_BYTES + 1, &length, search->why);
    if (start != NULL && search->broken_header.kind == FAILURE_NONE) {
        size_t open_quote = NOWHERE;
        const line text = first_table_line(start, length, delimiter, &open_quote);
        fail_open_quote(&search->broken_header, &text, open_quote, search->input->lines + 1);
    }
    return start != NULL;
}

trial_result try_as_header(table_search *search, top_line kind) {
    trial self = {.search = search};
    text_layout *layout = search->layout;
    line text;
    char candidates[sizeof usual_delimiters];
    if (!source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why)) {
        return TRIAL_FAILED;
    }
    list_delimiters(search, &text, candidates);
    for (const char *d = candidates; *d != '\0'; d++) {
        if (!peek_header(search, kind, *d, &text) || !keep_header(layout, &text, search->why) ||
            (text.whole == 0 && !note_open_quote(search, *d))) {
            return TRIAL_FAILED;
        }
        plan(&self, *d, NULL);
        note_unknown_name(&self, kind);
        if (text.length > 0 && may_be_header(layout, self.report.choice, kind, &text)) {
            self.delimiters[strlen(self.delimiters)] = *d;
            self.data_start = text.whole;
        }
    }
    if (self.delimiters[0] == '\0') {
        return NOT_A_TABLE;
    }
    /* annotate gives the header's line end back, so it must be whole. */
    const row_format *format = search->format;
    if (source_peek_line_end(search->input, self.data_start - 1, &(size_t){0}, search->why) ==
            NULL ||
        !peek_header(search, kind, self.delimiters[0], &text) ||
        !keep_header(layout, &text, search->why)) {
        return TRIAL_FAILED;
    }
    self.data_start = text.whole;
    plan(&self, self.delimiters[0], NULL);
    const bool passed = format->fixed_header ? pass_fixed_header(&self, &text)
                                             : format->every_line || pass_second_headers(&self);
    return passed ? try_rows(&self) : TRIAL_FAILED;
}

trial_result try_as_first_row(table_search *search, top_line kind) {
    trial self = {.search = search};
    text_layout *layout = search->layout;
    const row_format *format = search->format;
    line text;
    if (!source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why)) {
        return TRIAL_FAILED;
    }
    layout->table.header = (line){0};
    layout->header.length = 0;
    list_delimiters(search, &text, self.delimiters);
    if (plan(&self, self.delimiters[0], &text) == CHOICE_NONE ||
        (kind != TOP_DATA && !is_a_row_without_cards(layout, &text)) ||
        (!must_be_a_table(format) && take_cell_census(format, &layout->table, &text).cells == 1)) {
        return NOT_A_TABLE;
    }
    return try_rows(&self);
}

/* A key that the first object lacks may come in a later one. */
static bool find_later_keys(trial *self, bool *has_all) {
    const text_layout *layout = self->search->layout;
    bool is_found[MAX_PLACES] = {false};
    size_t skipped = 0;
    for (size_t count = 0, found = 0; count < SAMPLE_OBJECTS && !*has_all; count++) {
        line sample;
        row_cells cells;
        if (!peek_row(self, &skipped, &sample)) {
            return false;
        }
        if (sample.whole == 0) {
            break;
        }
        find_cells(&layout->table, &sample, &cells, &(hr_fault){0});
        for (size_t i = 0; i < layout->table.chosen.count; i++) {
            found += !is_found[i] && cells.at[i].start < sample.length;
            is_found[i] |= cells.at[i].start < sample.length;
        }
        *has_all = found == layout->table.chosen.count;
    }
    return true;
}

static bool names_every_column(const column_list *given) {
    for (size_t i = 0; given != NULL && i < given->count; i++) {
        if (given->columns[i].name[0] == '\0') {
            return false;
        }
    }
    return true;
}

trial_result try_as_json(table_search *search) {
    trial self = {.search = search};
    line text;
    if (!source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why) ||
        source_peek_line_end(search->input, text.length, &(size_t){0}, search->why) == NULL ||
        !source_peek_line(search->input, 0, MAX_TABLE_LINE_BYTES, &text, search->why) ||
        !keep_header(search->layout, &text, search->why)) {
        return TRIAL_FAILED;
    }
    if (!names_every_column(search->format->columns) || plan(&self, HR_JSON, NULL) == CHOICE_NONE) {
        return NOT_A_TABLE;
    }
    bool has_all = self.report.fault.status != HR_ERROR_ARGUMENT;
    if (!find_later_keys(&self, &has_all)) {
        return TRIAL_FAILED;
    }
    if (!has_all) {
        fail_input(search->why, FAILURE_USAGE, HR_HINT_NONE, "%s", self.report.fault.message);
        return TRIAL_FAILED;
    }
    return try_rows(&self);
}
