#include "rows/read/roles.h"

#include <string.h>
#include <strings.h>

/* From the least to the most likely to be a column of cards. */
typedef enum { ABSENT, TEXT, NO_CARDS_WORD, EMPTY, FEW_CARDS, CARDS } content;

static content content_in(const row_format *format, const line *text, cell value) {
    hr_scanner scanner = hr_scan(text->text, value.end);
    scanner.at = value.start;
    scanner.hash_is_text = true;
    size_t cards = 0;
    content found = EMPTY;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const char *start = text->text + word.start;
        const char *equals = memchr(start, '=', word.length);
        const size_t length = equals != NULL ? (size_t)(equals - start) : word.length;
        uint64_t number = 0;
        if (format->input != INPUT_TEXT) {
            cards += hr_word_number(start, length, &number) == HR_NUMBER &&
                     number < hr_deck_end(&hr_games[format->game]);
        } else if (hr_word_game_cards(format->game, start, length, NULL, 0) > 0) {
            cards += hr_word_game_cards(format->game, start, length, NULL, 0);
        } else if (length > 2 && (start[1] == '\\' || start[2] == '\\' ||
                                  hr_read_card(start, length, true, &(hr_spelled_card){0}) > 0)) {
            cards += hr_starts_with_face(start); /* damaged, or in JSON's escapes */
        }
        found = found != TEXT && means_no_cards(start, length) ? NO_CARDS_WORD : TEXT;
    }
    return cards == 0 ? found : cards == 1 ? FEW_CARDS : CARDS;
}

cell_census take_cell_census(const row_format *format, const table *layout, const line *text) {
    row_cells cells;
    find_cells(layout, text, &cells, &(hr_fault){0});
    cell_census census = {.cells = cells.count, .filled = cells.filled};
    for (size_t i = 0; i < layout->chosen.count; i++) {
        const content found = content_in(format, text, cells.at[i]);
        census.empty += found == EMPTY;
        census.missing += found == NO_CARDS_WORD;
        census.with_text += found == TEXT;
        census.with_cards += found >= FEW_CARDS;
    }
    cell_cursor cursor = cells_of(text, layout->delimiter);
    for (cell key, value; next_cell(&cursor, &key, &value);) {
        char name[MAX_NAME_BYTES];
        read_name(text->text, value, layout->delimiter, name);
        census.has_number |=
            strpbrk(name, "0123456789") != NULL && name[strspn(name, "0123456789+-.,:/ ")] == '\0';
    }
    return census;
}

/* Goes through the header's names, with what the sample has under each. */
typedef struct {
    const row_format *format;
    const table *layout;
    const line *sample;
    cell_cursor names, values;
    size_t count;
    table_column current;
    cell value;
} header_cursor;

static header_cursor columns_of(const row_format *format, const table *layout, const line *sample) {
    return (header_cursor){
        format, layout, sample, cells_of(&layout->header, layout->delimiter),
        .values = cells_of(sample != NULL ? sample : &layout->header, layout->delimiter)};
}

static bool next_column(header_cursor *at) {
    const table *layout = at->layout;
    cell key;
    if (layout->header.length == 0 || !next_cell(&at->names, &key, &at->value)) {
        return false;
    }
    at->current.at = at->count++;
    read_name(layout->header.text, key, layout->delimiter, at->current.name);
    if (layout->delimiter != HR_JSON && !next_cell(&at->values, &key, &at->value)) {
        at->value = (cell){0, 0};
    }
    return true;
}

/* In JSON the header is a row itself, and serves as the sample. */
static content content_under(const header_cursor *at) {
    const line *sample = at->layout->delimiter == HR_JSON ? &at->layout->header : at->sample;
    return sample != NULL ? content_in(at->format, sample, at->value) : EMPTY;
}

/* Whether the name is one of a list such as "hand|cards", in any case. */
static bool is_among(const char *name, const char *names) {
    for (size_t length = 0; *names != '\0'; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (strlen(name) == length && strncasecmp(name, names, length) == 0) {
            return true;
        }
    }
    return false;
}

typedef struct {
    row_format *format;
    const line *sample;
    table *layout;
    choice_report report;
} chooser;

/* Of the columns with such a name, the one that is most likely to hold cards. One whose name is
 * exactly the user's comes before all others. */
static content find_column(chooser *self, const char *names, bool is_given, table_column *best) {
    content most = ABSENT;
    bool is_exact = false;
    table_column rival = {.at = NOWHERE};
    for (header_cursor at = columns_of(self->format, self->layout, self->sample);
         next_column(&at);) {
        const bool exact = is_given && strcmp(at.current.name, names) == 0;
        if (is_given ? strcasecmp(at.current.name, names) != 0
                     : !is_among(at.current.name, names)) {
            continue;
        }
        const content found = content_under(&at);
        if (exact > is_exact || (exact == is_exact && found > most)) {
            *best = at.current;
            most = found;
            is_exact = exact;
            rival.at = NOWHERE;
        } else if (exact == is_exact && found == CARDS) {
            rival = at.current;
        }
    }
    if (rival.at != NOWHERE) {
        self->report.is_ambiguous = true;
        hr_refuse(&self->report.fault, HR_ERROR_SYNTAX, 0,
                  "columns %zu and %zu, '%s' and '%s', both hold cards", best->at + 1, rival.at + 1,
                  hr_quote(best->name, strlen(best->name)).text,
                  hr_quote(rival.name, strlen(rival.name)).text);
        hr_advise(&self->report.fault,
                  self->format->annotating ? HR_HINT_CHOOSE_HANDS : HR_HINT_CHOOSE_COLUMNS);
    }
    return most;
}

static content add_role(chooser *self, const char *names, uint8_t part, content least) {
    column_list *chosen = &self->layout->chosen;
    table_column found = {0};
    const content most = find_column(self, names, false, &found);
    if (most >= least && chosen->count < MAX_PLACES) {
        found.part = part;
        chosen->columns[chosen->count++] = found;
    }
    return most;
}

static bool has_role(chooser *self, const char *names) {
    return find_column(self, names, false, &(table_column){0}) != ABSENT;
}

/* A column that has other text is no board, whatever its name. */
static void add_board_roles(chooser *self) {
    const content whole = find_column(self, "board", false, &(table_column){0});
    const content flop = find_column(self, "flop", false, &(table_column){0});
    if (whole > TEXT && whole >= flop) {
        add_role(self, "board", THE_BOARD, whole);
    } else if (flop > TEXT) {
        add_role(self, "flop", THE_BOARD, flop);
        add_role(self, "turn", THE_BOARD, TEXT);
        add_role(self, "river", THE_BOARD, TEXT);
    }
}

static bool add_hand_roles(chooser *self) {
    static const char one_hand[] = "hand|cards|hole";
    row_format *format = self->format;
    const bool takes_two = format->hands != 1 || format->annotating;
    const bool takes_one = format->hands == 1 || format->annotating;
    const bool has_one = takes_one && has_role(self, one_hand);
    /* Beside a hand, Black and White may be the players' names. */
    const bool has_two =
        takes_two && has_role(self, "white") &&
        find_column(self, "black", false, &(table_column){0}) > (has_one ? TEXT : ABSENT);
    if (has_two) {
        const content black = add_role(self, "black", 0, TEXT);
        self->report.is_certain = add_role(self, "white", 1, TEXT) == CARDS && black == CARDS;
    } else if (has_one) {
        self->report.is_certain = add_role(self, one_hand, 0, TEXT) == CARDS;
    }
    format->hands = format->annotating ? 1U + has_two : format->hands;
    return has_two || has_one;
}

static void refuse_name(chooser *self, const table_column *wanted) {
    hr_fault *fault = &self->report.fault;
    hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s", "");
    hr_text text = hr_text_in(fault->message, sizeof fault->message - sizeof ", ...");
    hr_text_format(&text, "there is no column '%s'; the %s has",
                   hr_quote(wanted->name, strlen(wanted->name)).text,
                   self->layout->delimiter == HR_JSON ? "first object" : "header");
    for (header_cursor at = columns_of(self->format, self->layout, NULL); next_column(&at);) {
        const hr_quoted name = hr_quote(at.current.name, strlen(at.current.name));
        const bool has_room = text.length + strlen(name.text) + sizeof ", " <= text.size;
        text.size += has_room ? 0 : sizeof ", ...";
        hr_text_format(&text, "%s %s", at.count > 1 ? "," : "", has_room ? name.text : "...");
        if (!has_room) {
            break;
        }
    }
}

/* False if the header lacks it. A key may be missing from JSON's first object. */
static bool place_given(chooser *self, table_column *wanted) {
    const uint8_t part = wanted->part;
    bool is_found = self->layout->header.length == 0 && wanted->name[0] == '\0';
    if (wanted->name[0] != '\0') {
        table_column found;
        is_found = find_column(self, wanted->name, true, &found) != ABSENT;
        if (!is_found && self->report.fault.status == HR_OK) {
            refuse_name(self, wanted);
        }
        *wanted = is_found ? found : *wanted;
        self->report.names_found += is_found;
    } else {
        header_cursor at = columns_of(self->format, self->layout, NULL);
        while (!is_found && next_column(&at)) {
            is_found = at.current.at == wanted->at;
        }
        memcpy(wanted->name, at.current.name, sizeof wanted->name);
    }
    wanted->part = part;
    return is_found || self->layout->delimiter == HR_JSON;
}

/* Among columns that could be anything, those with a board's names are the board. */
static void set_board_apart(column_list *chosen) {
    column_list sorted;
    sorted.count = 0;
    size_t in_hands = 0;
    for (int board = 0; board < 2; board++) {
        in_hands = sorted.count;
        for (const table_column *c = chosen->columns; c < chosen->columns + chosen->count; c++) {
            if (is_among(c->name, "board|flop|turn|river") == board) {
                sorted.columns[sorted.count] = *c;
                sorted.columns[sorted.count++].part = board ? THE_BOARD : SOME_HAND;
            }
        }
    }
    if (in_hands > 0 && in_hands < chosen->count) {
        memcpy(chosen->columns, sorted.columns, chosen->count * sizeof(table_column));
    }
}

static bool add_given(chooser *self) {
    const column_list *given = self->format->columns;
    column_list *chosen = &self->layout->chosen;
    bool has_all = given->columns[0].part != THE_BOARD || add_hand_roles(self);
    for (size_t i = 0; i < given->count && chosen->count < MAX_PLACES; i++) {
        chosen->columns[chosen->count] = given->columns[i];
        has_all &= place_given(self, &chosen->columns[chosen->count++]);
    }
    return has_all;
}

/* Every column but ids, if the header names them, and has an id or a showdown's antes. */
static bool add_all_but_ids(chooser *self) {
    column_list *chosen = &self->layout->chosen;
    bool has_id = false;
    size_t named = 0;
    header_cursor at = columns_of(self->format, self->layout, NULL);
    while (next_column(&at) && chosen->count < HR_MAX_ROW_CARDS) {
        const bool is_named = at.current.name[0] != '\0';
        const bool is_id = is_among(at.current.name, "id|index") || (!is_named && at.count == 1);
        has_id |= is_id;
        self->report.is_certain |= is_id && (is_named || self->format->input != INPUT_TEXT);
        named += is_named || is_id;
        if (is_named && !is_id) {
            chosen->columns[chosen->count] = at.current;
            chosen->columns[chosen->count++].part = ANY_CARDS;
        }
        if (is_named && named < at.count) {
            return false;
        }
    }
    self->layout->width = named;
    const bool has_antes = self->format->hands == 0 && self->layout->antes_column != NOWHERE;
    return chosen->count > 0 && chosen->count < HR_MAX_ROW_CARDS &&
           (has_id || has_antes || self->format->delimiter != 0);
}

/* A delimiter was given and nothing else: the first row shows how many columns there are. */
static bool add_all_of_sample(chooser *self) {
    table *layout = self->layout;
    const size_t filled =
        self->sample != NULL ? take_cell_census(self->format, layout, self->sample).filled : 1;
    layout->width = filled < HR_MAX_ROW_CARDS ? filled : HR_MAX_ROW_CARDS;
    for (; layout->chosen.count < layout->width; layout->chosen.count++) {
        layout->chosen.columns[layout->chosen.count] =
            (table_column){.at = layout->chosen.count, .part = ANY_CARDS};
    }
    return filled > 0;
}

static column_choice choose(chooser *self) {
    const row_format *format = self->format;
    table *layout = self->layout;
    if (format->columns != NULL) {
        return add_given(self) ? CHOICE_GIVEN : CHOICE_NONE;
    }
    if (add_hand_roles(self)) {
        add_board_roles(self);
        /* The one column of a game with a board may hold that too. */
        const bool is_alone = layout->chosen.count == 1 && !format->annotating;
        layout->chosen.columns[0].part = is_alone ? ANY_CARDS : 0;
        return CHOICE_ROLES;
    }
    if (format->annotating || layout->delimiter == HR_JSON) {
        return CHOICE_NONE;
    }
    const bool has_all = layout->header.length > 0
                             ? add_all_but_ids(self)
                             : format->delimiter != 0 && add_all_of_sample(self);
    return has_all ? CHOICE_ALL : CHOICE_NONE;
}

static fallback fallback_for(const row_format *format, const table *layout, column_choice choice) {
    if (format->annotating || format->delimiter != 0 || choice == CHOICE_ALL ||
        has_names(format->columns)) {
        return NO_FALLBACK;
    }
    if (layout->delimiter == HR_JSON || choice == CHOICE_GIVEN) {
        return layout->delimiter == HR_JSON ? FALLBACK_ALWAYS : FALLBACK_IF_ONE_CELL;
    }
    bool is_in_order = layout->chosen.count == layout->width;
    for (size_t i = 0; i < layout->chosen.count; i++) {
        is_in_order &= layout->chosen.columns[i].at == i;
    }
    return is_in_order ? FALLBACK_IF_OTHER_WIDTH : NO_FALLBACK;
}

choice_report choose_columns(row_format *format, const line *sample, table *layout) {
    chooser self = {.format = format, .sample = sample, .layout = layout};
    column_list *chosen = &layout->chosen;
    chosen->count = layout->width = 0;
    layout->antes_column = NOWHERE;
    for (header_cursor at = columns_of(format, layout, NULL);
         layout->delimiter != HR_JSON && next_column(&at);) {
        layout->width++;
        const bool is_antes = names_the_antes(at.current.name, strlen(at.current.name));
        /* Beside "antes", an "ante" is what each seat pays. */
        if (is_antes && (layout->antes_column == NOWHERE || is_among(at.current.name, "antes"))) {
            layout->antes_column = at.current.at;
        }
    }
    self.report.choice = choose(&self);
    if (self.report.choice == CHOICE_NONE) {
        return self.report;
    }
    if (chosen->columns[0].part == ANY_CARDS) {
        set_board_apart(chosen);
    }
    if (format->annotating && format->game_may_change) {
        format->game =
            chosen->columns[chosen->count - 1].part == THE_BOARD ? HR_GAME_HOLDEM : HR_GAME_HIGH;
    }
    layout->falls_back = fallback_for(format, layout, self.report.choice);
    return self.report;
}
