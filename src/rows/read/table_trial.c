#include "rows/read/table_trial.h"

#include "lib/core/random.h"
#include "rows/read/roles.h"
#include "rows/read/seats.h"

#include <errno.h>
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
    return !layout->header.failed || fail_system(why, "cannot go on", ENOMEM);
}

/* What a line says under one way of reading it. */
typedef struct {
    bool is_valid, has_labels;
    size_t cards;
    uint64_t digest;
} reading;

static reading digest_of(const hr_card *cards, size_t count) {
    reading read = {.is_valid = true, .cards = count};
    for (size_t i = 0; i < count; i++) {
        read.digest = hr_mix(read.digest + cards[i] + 1);
    }
    return read;
}

/* As a row of the table, or with NULL as free-form text. */
static reading read_as(const row_format *format, const table *layout, const line *text) {
    hr_fault fault;
    if (format->hands == 0) {
        written_showdown written;
        return read_showdown(format, layout, text, &written, &fault) == HR_OK &&
                       written.card_count > 0
                   ? digest_of(written.cards, written.card_count)
                   : (reading){0};
    }
    row dealt;
    const hr_status status = layout != NULL
                                 ? parse_table_row(format, layout, text, &dealt, &fault)
                                 : parse_row(format, text->text, text->length, &dealt, &fault);
    if (status != HR_OK || dealt.is_blank) {
        return (reading){0};
    }
    reading read = digest_of(dealt.cards, cards_in_row(dealt.shape));
    for (size_t i = 0; i < dealt.count; i++) {
        read.has_labels |= dealt.written[i].label != HR_LABEL_NONE;
    }
    return read;
}

static reading read_as_row(text_layout *layout, const line *text) {
    const fallback usual = layout->table.falls_back;
    layout->table.falls_back = NO_FALLBACK;
    const reading read = read_as(&layout->format, &layout->table, text);
    layout->table.falls_back = usual;
    return read;
}

static bool must_be_a_table(const row_format *format) {
    return format->annotating || format->delimiter != 0 || has_names(format->columns);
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

static bool has_digit(const line *text) {
    bool found = false;
    for (size_t at = 0; at < text->length; at++) {
        found |= hr_is_digit(text->text[at]);
    }
    return found;
}

/* Units or explanations under the names. Where rows are not copied, a title may stand there too. */
static bool may_be_second_header(const text_layout *layout, const line *text,
                                 const cell_census *census) {
    const row_format *format = &layout->format;
    const bool is_a_title = census->cells == 1 && layout->table.width > 1 && !format->annotating;
    return census->with_cards == 0 && census->missing == 0 && (is_a_title || !has_digit(text)) &&
           classify_top_line(format, text, &(hr_fault){0}) != TOP_DATA;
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
    const reading free_form = must_be_a_table(given) ? (reading){0} : read_as(given, NULL, sample);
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
    /* The header is then a bad line, so that every line has its answer. */
    const bool keeps_all =
        search->format->every_line && !search->format->annotating && !search->format->fixed_header;
    for (const uint64_t end = search->input->position + self->data_start;
         !keeps_all && search->input->position < end;) {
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

/* Names show that a line is the header. Without them it must not be data, and must look the part.
 */
static bool may_be_header(const trial *self, top_line kind, const line *text) {
    const text_layout *layout = self->search->layout;
    const row_format *format = &layout->format;
    if (self->report.choice == CHOICE_ROLES || has_names(format->columns)) {
        return self->report.choice != CHOICE_NONE;
    }
    if (self->report.choice == CHOICE_NONE || kind == TOP_BLANK) {
        return false;
    }
    const cell_census census = take_cell_census(format, &layout->table, text);
    cell_cursor cursor = cells_of(text, layout->table.delimiter);
    cell first;
    next_cell(&cursor, &first, &first);
    first = content_of(text->text, first);
    const bool has_index = first.start == first.end;
    if (kind == TOP_DATA) { /* "id,c1,c2,c3" reads as cards */
        return self->report.choice == CHOICE_ALL && !has_index && format->delimiter == 0 &&
               !census.has_number && !read_as(format, &layout->table, text).is_valid;
    }
    const bool counts_up = kind == TOP_AMBIGUOUS || kind == TOP_ODD_TITLE;
    const bool is_a_title = census.filled < 2 && (census.cells > 2 || !must_be_a_table(format));
    return !is_a_title && census.missing == 0 && census.empty <= (size_t)has_index &&
           (format->fixed_header || !census.has_number ||
            (counts_up && (has_index || kind != TOP_AMBIGUOUS)));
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
        if (!peek_header(search, kind, *d, &text) || !keep_header(layout, &text, search->why)) {
            return TRIAL_FAILED;
        }
        plan(&self, *d, NULL);
        note_unknown_name(&self, kind);
        if (text.length > 0 && may_be_header(&self, kind, &text)) {
            self.delimiters[strlen(self.delimiters)] = *d;
            self.data_start = text.whole;
        }
    }
    if (self.delimiters[0] == '\0') {
        return NOT_A_TABLE;
    }
    /* With the next byte at hand, the header's line end is whole. */
    const row_format *format = search->format;
    if (source_peek(search->input, self.data_start + 1, &(size_t){0}, search->why) == NULL ||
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

/* A row without cards is no title if a word says that it has none, or if it may be annotated. */
static bool is_a_row_without_cards(const text_layout *layout, const line *text) {
    const cell_census census = take_cell_census(&layout->format, &layout->table, text);
    return census.with_text == 0 && census.cells > 1 &&
           (census.missing > 0 ||
            (layout->format.annotating && census.has_number && census.filled > 1));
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
