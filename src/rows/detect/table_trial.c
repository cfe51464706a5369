#include "rows/detect/table_trial.h"

#include "rows/detect/probe.h"

static const char usual_delimiters[] = ",;\t";

typedef struct {
    table_search *search;
    line first; /* the header, or the first row */
    bool has_header, follows_quotes;
    char delimiters[sizeof usual_delimiters]; /* those that still fit */
    choice_report report;                     /* of the plan at hand */
} trial;

static row_cursor rows_of(const trial *self) {
    const table_search *search = self->search;
    return (row_cursor){search->sample, search->plan, search->plan->bytes_above, 0};
}

/* A delimiter was given and nothing else: the first row shows how many columns there are. */
static column_choice choose_all_cells(read_plan *plan, const line *first) {
    const size_t filled = take_cell_census(plan, first).filled;
    plan->width = filled < HR_MAX_ROW_CARDS ? filled : HR_MAX_ROW_CARDS;
    for (; plan->chosen.count < plan->width; plan->chosen.count++) {
        plan->chosen.columns[plan->chosen.count] = make_column(plan->chosen.count, "", ANY_CARDS);
    }
    return filled > 0 ? CHOICE_ALL : CHOICE_NONE;
}

static fallback fallback_for(const read_plan *plan, column_choice choice) {
    if (must_be_a_table(&plan->format) || choice != CHOICE_ROLES) {
        return !must_be_a_table(&plan->format) && choice == CHOICE_GIVEN ? FALLBACK_IF_ONE_CELL
                                                                         : NO_FALLBACK;
    }
    bool is_in_order = plan->chosen.count == plan->width;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        is_in_order &= plan->chosen.columns[i].at == i;
    }
    return is_in_order ? FALLBACK_IF_OTHER_WIDTH : NO_FALLBACK;
}

/* Makes the plan that this delimiter gives. */
static column_choice plan_with(trial *self, char delimiter) {
    table_search *search = self->search;
    read_plan *plan = search->plan;
    plan->format = *search->format;
    plan->is_table = true;
    plan->delimiter = delimiter;
    plan->names.length = 0;
    plan->header = plan->second_header = (line){0};
    plan->bytes_above = (size_t)self->first.offset;
    if (self->has_header) {
        plan->header =
            sample_line(search->sample, plan->bytes_above, self->follows_quotes ? delimiter : 0);
        if (plan->header.whole == 0) {
            if (search->broken_header.kind == FAILURE_NONE && !search->sample->ran_out) {
                fail_open_quote(&search->broken_header, &plan->header, search->sample->open_quote,
                                number_of(search->sample, &self->first));
            }
            self->report = (choice_report){.choice = CHOICE_NONE};
            return CHOICE_NONE;
        }
        plan->bytes_above = end_of(&plan->header);
        cell_cursor cursor = cells_of(&plan->header, delimiter);
        for (cell value; next_cell(&cursor, &value, &value);) {
            char name[MAX_NAME_BYTES];
            read_name(plan->header.text, value, delimiter, name);
            add_name(plan, name);
        }
    }
    row_cursor rows = rows_of(self);
    self->report = choose_columns(plan, tally_rows, &rows);
    if (!self->has_header && plan->format.columns == NULL && plan->format.delimiter != 0 &&
        plan->format.task != TASK_ANNOTATE) {
        self->report.choice = choose_all_cells(plan, &self->first);
    }
    plan->falls_back = fallback_for(plan, self->report.choice);
    return self->report.choice;
}

static bool is_known_by_names(const trial *self) {
    return self->search->plan->is_by_roles || needs_names(self->search->format);
}

/* A line with the expected names is the header. Any other must look like one, and not like data.
 */
static bool may_be_header(const trial *self, top_line kind, const line *text) {
    read_plan *plan = self->search->plan;
    const row_format *format = &plan->format;
    if (self->report.choice == CHOICE_NONE || is_known_by_names(self) || kind == TOP_BLANK) {
        return self->report.choice != CHOICE_NONE && is_known_by_names(self);
    }
    const cell_census census = take_cell_census(plan, text);
    cell_cursor cursor = cells_of(text, plan->delimiter);
    cell first;
    next_cell(&cursor, &first, &first);
    first = content_of(text->text, first);
    const bool has_index = first.start == first.end;
    if (kind == TOP_DATA) { /* "id,c1,c2,c3" reads as cards */
        return self->report.choice == CHOICE_ALL && !has_index && format->delimiter == 0 &&
               !census.has_number && !read_line_as(plan, AS_CELLS, text).is_valid;
    }
    const bool counts_up = kind == TOP_AMBIGUOUS || kind == TOP_ODD_TITLE;
    const bool is_a_title = census.filled < 2 && (census.cells > 2 || !must_be_a_table(format));
    const bool looks_like_data = census.has_number
                                     ? !counts_up || (!has_index && kind == TOP_AMBIGUOUS)
                                     : census.like_hands > 0;
    return !is_a_title && census.missing == 0 && census.blank <= (size_t)has_index &&
           (format->fixed_header || !looks_like_data);
}

/* Units or explanations right below the names. Where the header was only guessed and rows are not
 * copied, it may itself have been a title, and any words will do. */
static bool is_second_header(const trial *self, const line *text, bool is_first) {
    const read_plan *plan = self->search->plan;
    const cell_census census = take_cell_census(plan, text);
    const bool is_words = census.empty == 0 && !census.has_number && census.cells <= plan->width;
    if (is_first && is_words && (census.is_a_rule || census.descriptions == plan->chosen.count)) {
        return true;
    }
    if (plan->format.task == TASK_ANNOTATE || census.like_hands + census.missing > 0 ||
        classify_top_line(&plan->format, text, &(hr_fault){0}) == TOP_DATA) {
        return false;
    }
    if (census.cells == 1 && plan->width > 1) { /* a title, or a count of rows */
        return census.has_number
                   ? is_chosen(plan, 0)
                   : !is_known_by_names(self) || memchr(text->text, ' ', text->length) != NULL;
    }
    return !is_known_by_names(self) && is_words && census.with_text == plan->chosen.count;
}

/* Whether the next line is a better guess at the header, as it has the width of the rows. */
static bool has_better_header_below(const trial *self) {
    const read_plan *plan = self->search->plan;
    row_cursor rows = rows_of(self);
    line below;
    line first_row;
    if ((plan->format.task != TASK_ANNOTATE && self->report.choice != CHOICE_ALL) ||
        is_known_by_names(self) || plan->format.fixed_header || !next_row(&rows, &below)) {
        return false;
    }
    const cell_census census = take_cell_census(plan, &below);
    return census.cells != plan->width && census.empty + census.like_hands + census.missing == 0 &&
           !census.has_number && census.cards == 0 && next_row(&rows, &first_row) &&
           take_cell_census(plan, &first_row).cells == census.cells;
}

/* Moves the start of the rows past all that belongs to the header. */
static void pass_header(const trial *self) {
    const table_search *search = self->search;
    read_plan *plan = search->plan;
    if (search->format->fixed_header) {
        const uint64_t next = number_of(search->sample, &(line){.offset = plan->bytes_above});
        for (uint64_t number = next; number <= search->format->header_lines; number++) {
            plan->bytes_above += sample_line(search->sample, plan->bytes_above, 0).whole;
        }
        return;
    }
    row_cursor rows = rows_of(self);
    for (line next; !search->format->every_line && rows.count < MAX_TITLE_LINES &&
                    next_row(&rows, &next) && is_second_header(self, &next, rows.count == 1);) {
        plan->titles += plan->second_header.whole > 0;
        plan->second_header = next;
        plan->bytes_above = rows.at;
    }
}

/* Keeps the delimiters under which the first rows are valid. Where two give different cards, a
 * later row must decide. */
static bool choose_delimiter(trial *self) {
    enum { MOST_ROWS = 50 };
    table_search *search = self->search;
    line undecided = {0};
    row_cursor rows = rows_of(self);
    for (line text;
         self->delimiters[1] != '\0' && rows.count < MOST_ROWS && next_row(&rows, &text);) {
        char fitting[sizeof usual_delimiters] = {0};
        uint64_t digest = 0;
        bool differ = false;
        for (const char *d = self->delimiters; *d != '\0'; d++) {
            plan_with(self, *d);
            const reading read = read_line_as(search->plan, AS_CELLS, &text);
            if (cards_in_row(read.shape) > 0) {
                differ |= fitting[0] != '\0' && read.digest != digest;
                digest = read.digest;
                fitting[strlen(fitting)] = *d;
            }
        }
        undecided = differ && undecided.whole == 0 ? text : undecided;
        if (fitting[0] != '\0') {
            memcpy(self->delimiters, fitting, sizeof fitting);
        }
        const bool is_free_form = fitting[0] == '\0' && !must_be_a_table(search->format) &&
                                  read_line_as(search->plan, AS_FREE_FORM, &text).is_valid;
        if (undecided.whole == 0 && (is_free_form || fitting[0] != '\0')) {
            break;
        }
    }
    if (undecided.whole == 0 || self->delimiters[1] == '\0') {
        return true;
    }
    hr_fault fault;
    hr_refuse(&fault, HR_ERROR_SYNTAX, 0,
              "the delimiter could be '%s' or '%s', and they give different cards",
              hr_quote(&self->delimiters[0], 1).text, hr_quote(&self->delimiters[1], 1).text);
    hr_advise(&fault, HR_HINT_DELIMITER);
    return fail_in_text(search->why, &fault, undecided.text, undecided.length,
                        number_of(search->sample, &undecided));
}

/* Whether free-form text would give each hand its role, if so many cells before them are empty. */
static bool do_hands_come_first(const read_plan *plan, size_t empty) {
    const table_column *first = plan->chosen.columns;
    if (plan->format.hands == 1) { /* only in Omaha does it matter which cards are the hand */
        return first->at <= empty || hr_games[plan->format.game].play != HR_PLAY_TWO_AND_THREE;
    }
    return first->at <= empty && first[1].at > first->at &&
           (first[1].at == first->at + 1 || plan->format.task == TASK_SHOWDOWN);
}

/* Whether a row with the header's cells is one of this table, even if only free-form text would
 * make it valid. Under roles, such text may only add a board or players that follow the hands. */
static bool claims_row(const trial *self, const cell_census *census) {
    const read_plan *plan = self->search->plan;
    const bool is_showdown = plan->format.task == TASK_SHOWDOWN;
    if (census->cells != plan->width) {
        return false;
    }
    if (self->report.choice != CHOICE_ROLES) {
        return !is_showdown &&
               (self->report.choice == CHOICE_ALL ? self->report.has_named_id
                                                  : plan->chosen.columns[0].part == ANY_CARDS);
    }
    const bool may_add = is_showdown || (hr_games[plan->format.game].with_board.most != 0 &&
                                         !has_board_columns(plan));
    return census->cards > 1 &&
           !(may_add && do_hands_come_first(plan, census->empty - census->blank));
}

typedef enum {
    NO_EVIDENCE,
    READS_BOTH_WAYS,
    ONLY_A_ROW,
    ONLY_FREE_FORM,
    MORE_AS_FREE_FORM,
    TOO_WIDE
} evidence;

static evidence weigh_row(const trial *self, const line *text) {
    read_plan *plan = self->search->plan;
    const cell_census census = take_cell_census(plan, text);
    if (!is_known_by_names(self) && plan->width != 0 && census.filled > plan->width) {
        return TOO_WIDE;
    }
    if (must_be_a_table(&plan->format)) {
        return ONLY_A_ROW;
    }
    const reading as_row = read_line_as(plan, AS_CELLS, text);
    const reading free_form = read_line_as(plan, AS_FREE_FORM, text);
    const bool is_showdown = plan->format.task == TASK_SHOWDOWN;
    /* Free-form lines take labels outside the chosen fields, and every player of a showdown. */
    const bool says_more = self->report.choice == CHOICE_GIVEN
                               ? free_form.has_labels && !as_row.has_labels
                               : self->report.fault.status != HR_OK ||
                                     (is_showdown && free_form.shape.hands > as_row.shape.hands);
    if (free_form.is_valid && says_more && !(is_showdown && claims_row(self, &census))) {
        return MORE_AS_FREE_FORM;
    }
    if (free_form.is_valid && !as_row.is_valid) {
        const bool falls_back =
            plan->falls_back == FALLBACK_IF_OTHER_WIDTH && census.cells != plan->width;
        return falls_back || claims_row(self, &census) ? ONLY_A_ROW : ONLY_FREE_FORM;
    }
    if (!as_row.is_valid) {
        const bool is_plain = self->report.choice == CHOICE_GIVEN || claims_row(self, &census);
        return is_plain && census.cells >= full_width(plan) ? READS_BOTH_WAYS : NO_EVIDENCE;
    }
    /* The column after Black and White may be a further player, whom only some rows show. */
    const bool may_hide_player = is_showdown && plan->is_by_roles && do_hands_come_first(plan, 0) &&
                                 plan->width > 2 && !(is_chosen(plan, 1) && is_chosen(plan, 2)) &&
                                 plan->antes_column != 2 && plan->rake_column != 2;
    return may_hide_player                                           ? NO_EVIDENCE
           : free_form.is_valid && free_form.digest == as_row.digest ? READS_BOTH_WAYS
                                                                     : ONLY_A_ROW;
}

/* A candidate header is rejected as a title if no row confirms it and some row contradicts it. */
static bool rows_fit(const trial *self) {
    row_cursor rows = rows_of(self);
    bool is_doubted = false;
    bool has_rows = false;
    for (line text; next_row(&rows, &text); has_rows = true) {
        const evidence found = weigh_row(self, &text);
        if (found == ONLY_A_ROW || found == MORE_AS_FREE_FORM ||
            (found == READS_BOTH_WAYS && !is_doubted)) {
            return found != MORE_AS_FREE_FORM;
        }
        is_doubted |= found == ONLY_FREE_FORM || (found == TOO_WIDE && rows.count == 1);
        is_doubted &= !(found == READS_BOTH_WAYS && self->has_header && !is_known_by_names(self));
    }
    return !is_doubted &&
           (must_be_a_table(self->search->format) || self->report.choice == CHOICE_ROLES ||
            (self->report.choice == CHOICE_GIVEN && has_rows));
}

trial_result conclude_trial(table_search *search, const choice_report *report, const line *text) {
    if (report->fault.status == HR_ERROR_ARGUMENT) {
        fail_input(search->why, FAILURE_USAGE, HR_HINT_NONE, "%s", report->fault.message);
    } else if (report->fault.status != HR_OK) {
        fail_in_text(search->why, &report->fault, text->text, text->length,
                     number_of(search->sample, text));
    }
    return report->fault.status == HR_OK ? A_TABLE : TRIAL_FAILED;
}

static trial_result try_rows(trial *self) {
    read_plan *plan = self->search->plan;
    const unsigned titles = plan->titles;
    plan_with(self, self->delimiters[0]);
    if (self->delimiters[1] != '\0') {
        if (!choose_delimiter(self)) {
            return TRIAL_FAILED;
        }
        plan_with(self, self->delimiters[0]);
    }
    if (self->has_header) {
        if (has_better_header_below(self)) {
            return NOT_A_TABLE;
        }
        pass_header(self);
    }
    if (!rows_fit(self)) {
        plan->titles = titles;
        return NOT_A_TABLE;
    }
    return conclude_trial(self->search, &self->report, &self->first);
}

/* The delimiters that split this line into cells; for a line of one cell, the comma will do. */
static void list_delimiters(const table_search *search, const line *text, char *list) {
    size_t count = 0;
    for (const char *d = usual_delimiters; search->delimiter == 0 && *d != '\0'; d++) {
        cell_cursor cursor = cells_of(text, *d);
        cell value;
        if (next_cell(&cursor, &value, &value) && value.end < text->length) {
            list[count++] = *d;
        }
    }
    list[0] = count > 0 ? list[0] : search->delimiter != 0 ? search->delimiter : ',';
}

static void note_unknown_name(const trial *self, top_line kind) {
    table_search *search = self->search;
    const size_t likeness = self->report.names_found * MAX_TABLE_LINE_BYTES + search->plan->width;
    if (self->report.fault.status == HR_ERROR_ARGUMENT && likeness > search->likeness &&
        (self->report.names_found > 0 || (kind != TOP_DATA && kind != TOP_BLANK))) {
        search->likeness = likeness;
        search->unknown_name = self->report.fault;
    }
}

trial_result try_as_header(table_search *search, const line *text, top_line kind) {
    /* A line of data may come from a co-process that waits for its answer. */
    trial self = {search, *text, true, .follows_quotes = kind != TOP_DATA && kind != TOP_BLANK};
    char candidates[sizeof usual_delimiters] = {0};
    list_delimiters(search, text, candidates);
    for (const char *d = candidates; *d != '\0'; d++) {
        plan_with(&self, *d);
        note_unknown_name(&self, kind);
        if (may_be_header(&self, kind, &search->plan->header)) {
            self.delimiters[strlen(self.delimiters)] = *d;
        }
    }
    return self.delimiters[0] != '\0' ? try_rows(&self) : NOT_A_TABLE;
}

/* Whether a line that does not start with two cards is a row all the same, and no title. */
static bool is_a_row(const trial *self) {
    const read_plan *plan = self->search->plan;
    const cell_census census = take_cell_census(plan, &self->first);
    const size_t stand_ins =
        census.like_hands + (plan->format.task == TASK_ANNOTATE ? census.notes : 0);
    if (census.with_text <= stand_ins && census.missing + stand_ins + census.cards / 2 > 0) {
        return true;
    }
    /* `annotate` must not lose rows, so a line with as many cells as a row counts as one, unless a
     * header or a blank line follows. */
    const bool has_cells =
        census.cells > 1 && census.cells >= full_width(plan) &&
        (census.has_number || (census.with_text == 0 && census.empty == census.blank));
    row_cursor rows = rows_of(self);
    rows.at = end_of(&self->first);
    for (line next; plan->format.task == TASK_ANNOTATE && has_cells;) {
        if (rows.count == MAX_TITLE_LINES || !next_row(&rows, &next)) {
            return true;
        }
        const top_line kind = classify_top_line(&plan->format, &next, &(hr_fault){0});
        const bool is_set_apart =
            rows.count == 1 && next.offset > end_of(&self->first) && census.with_text > 0;
        if (kind == TOP_DATA || is_set_apart || may_be_header(self, kind, &next)) {
            return kind == TOP_DATA && !is_set_apart;
        }
    }
    return false;
}

trial_result try_as_first_row(table_search *search, const line *text, top_line kind) {
    trial self = {search, *text, .has_header = false};
    read_plan *plan = search->plan;
    list_delimiters(search, text, self.delimiters);
    if (kind != TOP_DATA &&
        search->format->columns != NULL) { /* its cards may follow a line break */
        const line whole = sample_line(search->sample, (size_t)text->offset, self.delimiters[0]);
        self.first = whole.whole > 0 ? whole : *text;
        list_delimiters(search, &self.first, self.delimiters);
    }
    bool is_row = false;
    for (const char *d = self.delimiters; *d != '\0' && !is_row; d++) {
        is_row =
            plan_with(&self, *d) != CHOICE_NONE &&
            (must_be_a_table(search->format) || take_cell_census(plan, &self.first).cells > 1) &&
            (kind == TOP_DATA || is_a_row(&self));
    }
    if (!is_row) {
        return NOT_A_TABLE;
    }
    const trial_result result = try_rows(&self);
    /* Added cells must stand in one column, which is the one after the longest row's last. */
    row_cursor rows = rows_of(&self);
    size_t width = full_width(plan);
    for (line next; result == A_TABLE && plan->format.task == TASK_ANNOTATE;) {
        if (!next_row(&rows, &next)) {
            plan->width = width;
            break;
        }
        const size_t cells =
            may_be_a_comment(&next) && !read_line_as(plan, AS_CELLS, &next).is_valid
                ? 0
                : take_cell_census(plan, &next).cells;
        width = cells > width ? cells : width;
    }
    return result;
}
