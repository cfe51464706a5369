#include "rows/detect/roles.h"

#include "lib/core/cards.h"

typedef struct {
    read_plan *plan;
    tally_function *tally;
    void *context;
    choice_report report;
} chooser;

static column_tally tally_of(const chooser *self, const table_column *column) {
    return self->tally(self->context, column, false);
}

/* More cards are better, and then less other text. */
static bool is_better(column_tally one, column_tally other) {
    return one.weight != other.weight ? one.weight > other.weight : one.with_text < other.with_text;
}

/* Keeps the better of two columns for one purpose. */
static void choose_between(chooser *self, table_column *best, const table_column *next) {
    const column_tally tallies[] = {tally_of(self, best), tally_of(self, next)};
    const bool changes = is_better(tallies[1], tallies[0]);
    /* JSON's keys with one role have an order, which must not depend on the first objects. */
    const bool has_order =
        self->plan->delimiter == HR_JSON && strcasecmp(best->name, next->name) != 0;
    if (!has_order && 2 * tallies[!changes].weight > tallies[changes].weight) {
        hr_refuse(&self->report.fault, HR_ERROR_SYNTAX, 0,
                  "columns %zu and %zu, '%s' and '%s', both hold cards", best->at + 1, next->at + 1,
                  hr_quote(best->name, strlen(best->name)).text,
                  hr_quote(next->name, strlen(next->name)).text);
        hr_advise(&self->report.fault, self->plan->format.task == TASK_ANNOTATE
                                           ? HR_HINT_CHOOSE_HANDS
                                           : HR_HINT_CHOOSE_COLUMNS);
    }
    *best = changes ? *next : *best;
}

typedef enum { EXACT_NAME, ANY_CASE, SAME_ROLE } match;

/* Of the columns that match, finds the one that holds cards. */
static bool find_column(chooser *self, const char *wanted, match how, table_column *best) {
    enum { MOST_CANDIDATES = 16 };
    const column_role role = role_of(wanted, strlen(wanted));
    size_t found = 0;
    const char *name = NULL;
    for (size_t at = 0; found < MOST_CANDIDATES && (name = next_name(self->plan, name)) != NULL;
         at++) {
        if (how == SAME_ROLE ? role_of(name, strlen(name)) == role
                             : (how == ANY_CASE ? strcasecmp : strcmp)(name, wanted) == 0) {
            const table_column next = make_column(at, name, ANY_CARDS);
            found++ == 0 ? (void)(*best = next) : choose_between(self, best, &next);
        }
    }
    return found > 0;
}

static void add_column(read_plan *plan, table_column column, uint8_t part) {
    if (plan->chosen.count < MAX_PLACES) {
        column.part = part;
        plan->chosen.columns[plan->chosen.count++] = column;
    }
}

static void add_if_named(chooser *self, const char *name, match how, uint8_t part) {
    table_column found;
    if (find_column(self, name, how, &found)) {
        add_column(self->plan, found, part);
    }
}

static bool names_one_hand(const read_plan *plan) {
    const row_format *format = &plan->format;
    return (format->task == TASK_ANNOTATE || (format->task == TASK_SCORE && format->hands == 1)) &&
           (has_name(plan, "hand") || has_name(plan, "cards") || has_name(plan, "hole"));
}

static bool names_two_hands(const read_plan *plan) {
    return (plan->format.task != TASK_SCORE || plan->format.hands == 2) &&
           has_name(plan, "black") && has_name(plan, "white");
}

bool names_the_hands(const read_plan *plan) {
    return names_one_hand(plan) || names_two_hands(plan);
}

/* In the UCI data set, ten numbers are the hand, and the column "hand" is its class. */
static bool add_uci_columns(chooser *self) {
    read_plan *plan = self->plan;
    if (plan->format.input != INPUT_UCI || plan->format.task != TASK_ANNOTATE ||
        !has_name(plan, "S1") || !has_name(plan, "C5")) {
        return false;
    }
    for (const char *name = "S1C1S2C2S3C3S4C4S5C5"; *name != '\0'; name += 2) {
        add_if_named(self, (const char[]){name[0], name[1], '\0'}, ANY_CASE, 0);
    }
    return true;
}

static bool add_hand_roles(chooser *self) {
    read_plan *plan = self->plan;
    table_column *first = plan->chosen.columns;
    if (!add_uci_columns(self) && names_two_hands(plan)) {
        add_if_named(self, "black", ANY_CASE, 0);
        add_if_named(self, "white", ANY_CASE, 1);
        /* Beside a hand, Black and White may be the players' names. */
        if (names_one_hand(plan)) {
            const column_tally both[] = {tally_of(self, first), tally_of(self, first + 1)};
            const size_t text = both[0].with_text + both[1].with_text;
            plan->chosen.count *= text <= 4 * (both[0].with_cards + both[1].with_cards);
        }
    }
    if (plan->chosen.count == 0 && names_one_hand(plan)) {
        add_if_named(self, "hand", SAME_ROLE, 0);
    }
    plan->is_by_roles = plan->chosen.count > 0;
    if (plan->is_by_roles && plan->format.task == TASK_ANNOTATE) {
        plan->format.hands = first[plan->chosen.count - 1].part + 1U;
    }
    return plan->is_by_roles;
}

/* Beside hands that are whole without a board, a column with other text in every row is no board,
 * whatever its name. */
static bool is_no_board(const chooser *self, const table_column *board) {
    const row_format *format = &self->plan->format;
    const row_format alone = {.game = format->game_may_change ? HR_GAME_HIGH : format->game,
                              .hands = 1};
    return is_all_text(self->tally(self->context, board, true)) &&
           count_divides(&alone, tally_of(self, self->plan->chosen.columns).fewest,
                         &(row_shape){0});
}

/* The board is in one column, or in streets whose flop is in one column or three. */
static void add_board_roles(chooser *self) {
    static const char *const starts[] = {"board", "flop", "flop1"};
    table_column best = {0};
    for (size_t i = 0; i < HR_COUNT_OF(starts); i++) {
        table_column next;
        if (find_column(self, starts[i], ANY_CASE, &next)) {
            column_tally tallies[2] = {{0}};
            for (size_t side = 0; best.role != ROLE_NONE && side < 2; side++) {
                tallies[side] = tally_of(self, side == 0 ? &best : &next);
                tallies[side].weight = tallies[side].with_cards;
            }
            best = best.role == ROLE_NONE || is_better(tallies[1], tallies[0]) ? next : best;
        }
    }
    if (best.role == ROLE_NONE || is_no_board(self, &best)) {
        return;
    }
    add_column(self->plan, best, THE_BOARD);
    static const char *const later[] = {"flop2", "flop3", "turn", "river"};
    const bool is_in_three = strcasecmp(best.name, "flop1") == 0;
    for (size_t i = is_in_three ? 0 : 2; best.role == ROLE_FLOP && i < HR_COUNT_OF(later); i++) {
        add_if_named(self, later[i], ANY_CASE, THE_BOARD);
    }
}

static void refuse_name(chooser *self, const table_column *wanted) {
    hr_fault *fault = &self->report.fault;
    hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s", "");
    hr_text text = hr_text_in(fault->message, sizeof fault->message - sizeof ", ...");
    hr_text_format(&text, "there is no column '%s'; the %s has",
                   hr_quote(wanted->name, strlen(wanted->name)).text,
                   self->plan->delimiter == HR_JSON ? "first object" : "header");
    bool has_room = true;
    for (const char *name = NULL; has_room && (name = next_name(self->plan, name)) != NULL;) {
        const hr_quoted shown = hr_quote(name, strlen(name));
        has_room = text.length + strlen(shown.text) + sizeof ", " <= text.size;
        text.size += has_room ? 0 : sizeof ", ...";
        hr_text_format(&text, "%s %s", name != self->plan->names.bytes ? "," : "",
                       has_room ? shown.text : "...");
    }
}

/* False if the header lacks it. */
static bool add_given_column(chooser *self, const table_column *wanted) {
    table_column found = *wanted;
    bool is_found = self->plan->names.length == 0;
    if (wanted->name[0] != '\0') {
        is_found = find_column(self, wanted->name, EXACT_NAME, &found) ||
                   find_column(self, wanted->name, ANY_CASE, &found);
        self->report.names_found += is_found;
        if (!is_found && self->report.fault.status == HR_OK) {
            refuse_name(self, wanted);
        }
    }
    const char *name = NULL;
    for (size_t at = 0;
         !is_found && wanted->name[0] == '\0' && (name = next_name(self->plan, name)) != NULL;
         at++) {
        found = at == wanted->at ? make_column(at, name, ANY_CARDS) : found;
        is_found = at == wanted->at;
    }
    add_column(self->plan, found, wanted->part);
    return is_found;
}

static void check_fixed_board(chooser *self) {
    const row_format *format = &self->plan->format;
    hr_fault fault = {0};
    uint64_t taken = 0;
    for (size_t i = 0; fault.status == HR_OK && i < format->board.count; i++) {
        i == HR_MAX_BOARD
            ? hr_refuse(&fault, HR_ERROR_COUNT, 0, "it has %zu cards", format->board.count)
            : hr_take_card(&hr_games[format->game], format->board.cards[i], &taken, &fault);
    }
    if (fault.status != HR_OK) {
        hr_refuse(&self->report.fault, HR_ERROR_ARGUMENT, 0,
                  "the board is neither a column's name nor a valid board: %s", fault.message);
    }
}

static bool add_given(chooser *self) {
    row_format *format = &self->plan->format;
    const table_column *end = format->columns->columns + format->columns->count;
    for (const table_column *c = format->columns->columns; c < end; c++) {
        format->board.count *= c->part != THE_BOARD || !has_name(self->plan, c->name);
    }
    bool has_all = !needs_roles(format) || add_hand_roles(self);
    for (const table_column *c = format->columns->columns; c < end; c++) {
        has_all &= (c->part == THE_BOARD && format->board.count > 0) || add_given_column(self, c);
    }
    if (has_all) {
        check_fixed_board(self);
    }
    return has_all;
}

/* Every column but ids, if the header names them, and has an id or a showdown's antes or
 * rake. */
static bool add_all_but_ids(chooser *self) {
    read_plan *plan = self->plan;
    const row_format *format = &plan->format;
    bool has_id = false;
    size_t named = 0;
    const char *name = NULL;
    for (size_t at = 0; (name = next_name(plan, name)) != NULL; at++) {
        const bool is_named = name[0] != '\0';
        const bool is_id = role_of(name, strlen(name)) == ROLE_ID || (!is_named && at == 0);
        has_id |= is_id;
        self->report.has_named_id |= is_id && (is_named || format->input != INPUT_TEXT);
        named += is_named || is_id;
        if (is_named && !is_id) {
            add_column(plan, make_column(at, name, ANY_CARDS), ANY_CARDS);
        }
        if ((is_named && named <= at) || plan->chosen.count == HR_MAX_ROW_CARDS) {
            return false;
        }
    }
    plan->width = named;
    const bool has_amounts = format->task == TASK_SHOWDOWN &&
                             (plan->antes_column != NOWHERE || plan->rake_column != NOWHERE);
    return plan->chosen.count > 0 && (has_id || has_amounts || format->delimiter != 0);
}

/* Moves the columns with a board's names to the end, as the board. If every hand has a column with
 * a standard name, later columns without a role join the board too. */
static void set_board_apart(read_plan *plan) {
    column_list *chosen = &plan->chosen;
    table_column *columns = chosen->columns;
    size_t in_hands = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        const bool extends_board = columns[i].role == ROLE_NONE && in_hands < i &&
                                   plan->format.task == TASK_SCORE &&
                                   in_hands == plan->format.hands && columns[0].role != ROLE_NONE &&
                                   columns[in_hands - 1].role != ROLE_NONE;
        if (columns[i].role < ROLE_BOARD && !extends_board) {
            const table_column moved = columns[i];
            memmove(columns + in_hands + 1, columns + in_hands, (i - in_hands) * sizeof moved);
            columns[in_hands++] = moved;
        }
    }
    for (size_t i = 0; in_hands > 0 && in_hands < chosen->count && i < chosen->count; i++) {
        columns[i].part = i < in_hands ? SOME_HAND : THE_BOARD;
    }
}

static column_choice choose(chooser *self) {
    const read_plan *plan = self->plan;
    if (plan->format.columns != NULL) {
        return add_given(self) ? CHOICE_GIVEN : CHOICE_NONE;
    }
    if (add_hand_roles(self)) {
        add_board_roles(self);
        return CHOICE_ROLES;
    }
    return plan->format.task != TASK_ANNOTATE && plan->delimiter != HR_JSON && add_all_but_ids(self)
               ? CHOICE_ALL
               : CHOICE_NONE;
}

bool needs_names(const row_format *format) {
    const column_list *given = format->columns;
    bool found = false;
    for (size_t i = 0; given != NULL && i < given->count; i++) {
        found |= given->columns[i].name[0] != '\0' &&
                 (given->columns[i].part != THE_BOARD || format->board.count == 0);
    }
    return found;
}

choice_report choose_columns(read_plan *plan, tally_function *tally, void *context) {
    chooser self = {plan, tally, context, {0}};
    row_format *format = &plan->format;
    plan->chosen.count = plan->width = 0;
    plan->is_by_roles = plan->has_alternatives = false;
    plan->antes_column = plan->rake_column = NOWHERE;
    for (const char *name = NULL; plan->delimiter != HR_JSON && (name = next_name(plan, name));
         plan->width++) {
        /* Beside "antes", an "ante" is what each seat pays. */
        if (role_of(name, strlen(name)) == ROLE_ANTES &&
            (plan->antes_column == NOWHERE || strcasecmp(name, "antes") == 0)) {
            plan->antes_column = plan->width;
        }
        if (role_of(name, strlen(name)) == ROLE_RAKE && plan->rake_column == NOWHERE) {
            plan->rake_column = plan->width;
        }
    }
    self.report.choice = choose(&self);
    if (self.report.choice != CHOICE_NONE && plan->chosen.columns[0].part == ANY_CARDS) {
        set_board_apart(plan);
    }
    const bool has_board = has_board_columns(plan) || format->board.count > 0;
    plan->hand_may_hold_board = plan->is_by_roles && format->task == TASK_SCORE &&
                                format->hands == 1 && (!has_board || plan->delimiter == HR_JSON);
    if (format->task == TASK_ANNOTATE && format->game_may_change && has_board) {
        format->game = HR_GAME_HOLDEM;
    }
    return self.report;
}
