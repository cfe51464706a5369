#include "rows/compute/added.h"

#include "rows/read/cells.h"

static bool is_listed(const kind_list *list, const char *name) {
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        found |= strcmp(list->at[i]->name, name) == 0;
    }
    return found;
}

static hr_status refuse_kind(const char *item, size_t length, hr_fault *fault) {
    char known[sizeof fault->message];
    hr_text list = hr_text_in(known, sizeof known);
    for (const column_kind *kind = column_kinds; kind->name != NULL; kind++) {
        if (kind->comes_with == NULL) {
            hr_text_format(&list, "%s%s", list.length > 0 ? ", " : "", kind->name);
        }
    }
    return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "'%s' cannot be added; choose from %s",
                     hr_quote(item, length).text, known);
}

hr_status parse_kinds(const char *text, kind_list *list, hr_fault *fault) {
    list->count = 0;
    for (const char *item = text, *end;; item = end + 1) {
        end = item + strcspn(item, ",");
        const cell word = trim_cell(item, (cell){0, (size_t)(end - item)});
        const column_kind *kind = column_kinds;
        while (kind->name != NULL &&
               !is_word(item + word.start, word.end - word.start, kind->name)) {
            kind++;
        }
        if (kind->name == NULL || kind->comes_with != NULL) {
            return refuse_kind(item + word.start, word.end - word.start, fault);
        }
        if (is_listed(list, kind->name)) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s is listed twice", kind->name);
        }
        list->at[list->count++] = kind;
        if (*end == '\0') {
            return HR_OK;
        }
    }
}

static size_t solver_hands(const kind_list *list) {
    size_t most = 0;
    for (size_t i = 0; i < list->count; i++) {
        most = list->at[i]->solver_hands > most ? list->at[i]->solver_hands : most;
    }
    return most;
}

bool has_slow_kind(const kind_list *list) {
    return solver_hands(list) > 1;
}

hr_status fit_format_to_request(const column_request *request, row_format *format,
                                hr_fault *fault) {
    const kind_list *kinds = &request->kinds;
    const hr_equity_options *sampling = &request->sampling;
    const bool has_equity = is_listed(kinds, "equity");
    const bool has_strength = is_listed(kinds, "strength");
    if (!has_equity && (request->random_opponents > 0 || format->opponents_column != NULL)) {
        return hr_refuse(
            fault, HR_ERROR_ARGUMENT, 0,
            "a number of opponents applies only to the equity column; add that column");
    }
    if (!has_equity &&
        (sampling->trials != 0 || sampling->target_error != 0 || sampling->seed != 0)) {
        return hr_refuse(
            fault, HR_ERROR_ARGUMENT, 0,
            "a seed, trials and a target error apply only to the equity column; add that column");
    }
    if (request->against.count > (has_strength ? 1 : has_equity ? HR_MOST_OPPONENTS : 0)) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s",
                         has_strength ? "the strength column takes only one opponent's range"
                                      : "an opponent's range applies only to the equity and "
                                        "strength columns; add one of them");
    }
    if (request->against.count > 0) {
        format->game = game_for_opponents(format);
        format->game_may_change = false;
        format->hand_size = hr_size_of_opponents(&request->against);
    }
    format->takes_starting_hands = has_equity && kinds->count == 1;
    format->free_seats = HR_SEATS - (unsigned)request->against.count;
    return HR_OK;
}

/* As "omaha8 or stud8". */
static void name_games(const column_kind *kind, hr_text *names) {
    size_t left = 0;
    for (size_t game = 0; game < HR_GAME_COUNT; game++) {
        left += kind->is_in_game(&hr_games[game]);
    }
    for (size_t game = 0; game < HR_GAME_COUNT; game++) {
        if (kind->is_in_game(&hr_games[game])) {
            left--;
            hr_text_format(names, "%s%s", hr_games[game].name,
                           left > 1    ? ", "
                           : left == 1 ? " or "
                                       : "");
        }
    }
}

/* What the column needs that the table lacks, or NULL. It may be written in `room`. */
static const char *lacking(const read_plan *plan, const column_kind *kind, hr_text room) {
    const row_format *format = &plan->format;
    const hr_rules *rules = &hr_games[format->game];
    if (kind->is_in_game != NULL && !kind->is_in_game(rules)) {
        name_games(kind, &room);
        return room.bytes;
    }
    const bool has_board =
        format->board.count > 0 || (has_board_columns(plan) && takes_board_cards(format));
    return kind->lacks != NULL ? kind->lacks(rules, format->hands, has_board) : NULL;
}

/* A name such as "texture" is no column itself. */
static void drop_groups(kind_list *kinds) {
    size_t kept = 0;
    for (size_t i = 0; i < kinds->count; i++) {
        kinds->at[kept] = kinds->at[i];
        kept += kinds->at[i]->fill != NULL;
    }
    kinds->count = kept;
}

static hr_status list_kinds(const read_plan *plan, const column_request *request, kind_list *kinds,
                            hr_fault *fault) {
    *kinds = request->kinds;
    if (kinds->count == 0) {
        parse_kinds(plan->format.hands > 1 ? "rank,category,winners" : "rank,category", kinds,
                    fault);
    }
    for (const column_kind *kind = column_kinds; kind->name != NULL; kind++) {
        char room[HR_TEXT_SIZE];
        const char *need = lacking(plan, kind, hr_text_in(room, sizeof room));
        if (need != NULL && is_listed(kinds, kind->name)) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s needs %s; the game is %s", kind->name,
                             need, hr_games[plan->format.game].name);
        }
        if (kind->type == COLUMN_MESSAGE
                ? request->marks
                : kind->comes_with != NULL && need == NULL && is_listed(kinds, kind->comes_with)) {
            kinds->at[kinds->count++] = kind;
        }
    }
    drop_groups(kinds);
    return HR_OK;
}

static void name_hand(const read_plan *plan, size_t seat, const char *given, hr_text *name) {
    const table_column *first = plan->chosen.columns;
    while (first->part != seat || first->is_spare) {
        first++;
    }
    if (given[0] != '\0' || first->name[0] != '\0') {
        hr_text_format(name, "%s_", given[0] != '\0' ? given : first->name);
    } else {
        hr_text_format(name, "hand%zu_", seat + 1);
    }
}

static hr_status add_column(const read_plan *plan, const column_request *request, size_t index,
                            size_t seat, added_columns *added, hr_fault *fault) {
    added_column *next = &added->at[added->count++];
    const column_kind *kind = next->kind = added->kinds.at[index];
    next->offset = added->offsets[index] + seat * BATCH_ROWS * value_bytes(kind->type);
    hr_text name = hr_text_in(next->name, sizeof next->name);
    if (!kind->is_for_row) {
        name_hand(plan, seat, request->hand_names[seat], &name);
    }
    hr_text_add(&name, kind->name);
    const added_column *same = added->at;
    while (strcasecmp(same->name, next->name) != 0) {
        same++;
    }
    if (same == next && !has_name(plan, next->name)) {
        return HR_OK;
    }
    hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s a column '%s'",
              same != next ? "two hands would each add" : "the table already has",
              hr_quote(next->name, strlen(next->name)).text);
    return hr_advise(fault, kind->is_for_row ? HR_HINT_NONE : HR_HINT_NAME_HAND);
}

static hr_status check_opponents(const read_plan *plan, const column_request *request,
                                 hr_fault *fault) {
    const row_format *format = &plan->format;
    const char *column = format->opponents_column;
    const size_t others = request->against.count + request->random_opponents + (column != NULL);
    if (others > 0 && format->hands + others > HR_SEATS) {
        return hr_refuse(
            fault, HR_ERROR_ARGUMENT, 0,
            "equity takes at most %d players, but the hands and opponents add up to %zu", HR_SEATS,
            format->hands + others);
    }
    if (others > 0 && format->hands > 1 && hr_takes_uneven_hands(&hr_games[format->game])) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                         "in %s, opponents can be added only if each row has a single hand",
                         hr_games[format->game].name);
    }
    if (column != NULL && plan->delimiter != HR_JSON && !has_name(plan, column)) {
        return hr_refuse(
            fault, HR_ERROR_ARGUMENT, 0,
            "the opponents must be a number or a column's name, but there is no column '%s'",
            hr_quote(column, strlen(column)).text);
    }
    return HR_OK;
}

static hr_status open_solver(const read_plan *plan, const column_request *request,
                             const hr_kernel *kernel, added_columns *added, hr_fault *fault) {
    column_context *context = &added->context;
    hr_equity_options options = request->sampling;
    options.size = sizeof options;
    hr_error error;
    context->solver = hr_new_solver(kernel != NULL ? kernel : hr_fastest_kernel(), context->game,
                                    has_slow_kind(&added->kinds) ? plan->format.hands : 1, SIZE_MAX,
                                    &options, &error);
    if (context->solver == NULL) {
        return hr_refuse(fault, error.status, 0, "%s", error.message);
    }
    hr_solve_for_table(context->solver, &request->against);
    context->random_opponents = request->random_opponents;
    context->has_opponents = request->against.count + request->random_opponents > 0 ||
                             plan->format.opponents_column != NULL;
    return has_slow_kind(&added->kinds) ? check_opponents(plan, request, fault) : HR_OK;
}

hr_status open_added_columns(const read_plan *plan, const column_request *request,
                             const hr_kernel *kernel, added_columns *added, hr_fault *fault) {
    const size_t hands = plan->format.hands;
    const kind_list *kinds = &added->kinds;
    hr_status status = list_kinds(plan, request, &added->kinds, fault);
    for (size_t i = 0; i < kinds->count; i++) {
        added->offsets[i] = added->result_bytes;
        added->result_bytes +=
            (kinds->at[i]->is_for_row ? 1 : hands) * BATCH_ROWS * value_bytes(kinds->at[i]->type);
    }
    /* The columns come hand by hand, and then those of the row. */
    for (size_t seat = 0; seat <= hands; seat++) {
        for (size_t i = 0; status == HR_OK && i < kinds->count; i++) {
            if (kinds->at[i]->is_for_row == (seat == hands)) {
                status = add_column(plan, request, i, seat < hands ? seat : 0, added, fault);
            }
        }
    }
    added->context.game = plan->format.game;
    return status != HR_OK || solver_hands(kinds) == 0
               ? status
               : open_solver(plan, request, kernel, added, fault);
}

void close_added_columns(added_columns *added) {
    hr_free_solver(added->context.solver);
}

bool compute_columns(const added_columns *added, const batch *rows, const batch_scores *scores,
                     char *results) {
    bool is_done = true;
    for (size_t i = 0; is_done && i < added->kinds.count; i++) {
        is_done =
            added->kinds.at[i]->fill(&added->context, rows, scores, results + added->offsets[i]);
    }
    return is_done;
}
