#include "rows/write/annotation.h"

#include "lib/showdown/seats.h"

#include <handrank/equity.h>
#include <string.h>
#include <strings.h>

static const char *const names[ADDITIONS] = {"rank",        "category", "low_rank", "best",
                                             "description", "strength", "equity",   "winners",
                                             "low_winners", "error"};

bool is_wanted(const addition_list *list, addition kind) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->at[i] == kind) {
            return true;
        }
    }
    return false;
}

static hr_status refuse_addition(const char *item, size_t length, hr_fault *fault) {
    char known[HR_TEXT_SIZE];
    hr_text list = hr_text_in(known, sizeof known);
    for (addition kind = 0; kind <= ADD_WINNERS; kind++) {
        hr_text_format(&list, "%s%s", kind > 0 ? ", " : "", names[kind]);
    }
    return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "'%s' cannot be added; these can: %s",
                     hr_quote(item, length).text, known);
}

hr_status parse_additions(const char *text, addition_list *list, hr_fault *fault) {
    list->count = 0;
    for (const char *item = text, *end;; item = end + 1) {
        end = item + strcspn(item, ",");
        const cell word = trim_cell(item, (cell){0, (size_t)(end - item)});
        const size_t length = word.end - word.start;
        addition kind = 0;
        while (kind <= ADD_WINNERS && (strlen(names[kind]) != length ||
                                       strncasecmp(item + word.start, names[kind], length) != 0)) {
            kind++;
        }
        if (kind > ADD_WINNERS) {
            return refuse_addition(item + word.start, length, fault);
        }
        if (is_wanted(list, kind)) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s is listed twice", names[kind]);
        }
        list->at[list->count++] = kind;
        if (*end == '\0') {
            return HR_OK;
        }
    }
}

static void add(added_columns *added, addition kind, size_t seat, const char *hand) {
    added_column *next = &added->at[added->count++];
    *next = (added_column){.kind = kind, .seat = seat};
    hr_text name = hr_text_in(next->name, sizeof next->name);
    hr_text_format(&name, "%s%s%s", hand, hand[0] != '\0' ? "_" : "", names[kind]);
}

static void add_for_hand(const table *layout, const addition_list *wanted, size_t seat,
                         const char *given_name, added_columns *added) {
    const table_column *first = layout->chosen.columns;
    while (first->part != seat) {
        first++;
    }
    char numbered[sizeof "hand99"];
    hr_text text = hr_text_in(numbered, sizeof numbered);
    hr_text_format(&text, "hand%zu", seat + 1);
    const char *name = given_name[0] != '\0'    ? given_name
                       : first->name[0] != '\0' ? first->name
                                                : numbered;
    for (size_t i = 0; i < wanted->count; i++) {
        if (wanted->at[i] < ADD_WINNERS) {
            add(added, wanted->at[i], seat, name);
        }
    }
}

/* The first column before `end` with this name, or NULL. */
static const added_column *find_added(const added_columns *added, size_t end, const char *name) {
    for (size_t i = 0; i < end; i++) {
        if (strcasecmp(added->at[i].name, name) == 0) {
            return &added->at[i];
        }
    }
    return NULL;
}

static hr_status check_names(const table *layout, const added_columns *added, hr_fault *fault) {
    const added_column *clash = NULL;
    for (size_t i = 0; clash == NULL && i < added->count; i++) {
        clash = find_added(added, i, added->at[i].name);
    }
    const char *problem = clash != NULL ? "two hands would each add" : "the table already has";
    cell_cursor cursor = cells_of(&layout->header, layout->delimiter);
    for (cell key, value;
         clash == NULL && layout->header.length > 0 && next_cell(&cursor, &key, &value);) {
        char name[MAX_NAME_BYTES];
        read_name(layout->header.text, key, layout->delimiter, name);
        clash = find_added(added, added->count, name);
    }
    if (clash == NULL) {
        return HR_OK;
    }
    hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "%s a column '%s'", problem,
              hr_quote(clash->name, strlen(clash->name)).text);
    return hr_advise(fault, clash->kind < ADD_WINNERS ? HR_HINT_NAME_HAND : HR_HINT_NONE);
}

static hr_status check_fractions(const text_layout *layout, const addition_list *wanted,
                                 hr_fault *fault) {
    const hr_rules *rules = &hr_games[layout->format.game];
    if (is_wanted(wanted, ADD_STRENGTH) && !rules->takes_ranges) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "strength needs holdem or short deck, not %s",
                         rules->name);
    }
    if (!is_wanted(wanted, ADD_EQUITY)) {
        return HR_OK;
    }
    if (layout->format.hands > HR_MAX_EQUITY_PLAYERS) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "equity takes at most %d hands",
                         HR_MAX_EQUITY_PLAYERS);
    }
    for (size_t i = 0; rules->with_board.most == 0 && i < layout->table.chosen.count; i++) {
        if (layout->table.chosen.columns[i].part == THE_BOARD) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                             "equity on a board needs a game that has one, not %s", rules->name);
        }
    }
    return HR_OK;
}

hr_status list_added_columns(const text_layout *layout, const addition_list *wanted, bool marks,
                             const char (*hand_names)[MAX_NAME_BYTES], added_columns *added,
                             hr_fault *fault) {
    const hr_rules *rules = &hr_games[layout->format.game];
    const addition_list usual = {layout->format.hands > 1 ? 3 : 2,
                                 {ADD_RANK, ADD_CATEGORY, ADD_WINNERS}};
    wanted = wanted->count > 0 ? wanted : &usual;
    if (is_wanted(wanted, ADD_LOW_RANK) && !rules->hi_lo) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "low_rank needs a hi-lo game, not %s",
                         rules->name);
    }
    if (check_fractions(layout, wanted, fault) != HR_OK) {
        return fault->status;
    }
    added->count = 0;
    for (size_t seat = 0; seat < layout->format.hands; seat++) {
        add_for_hand(&layout->table, wanted, seat, hand_names[seat], added);
    }
    if (is_wanted(wanted, ADD_WINNERS)) {
        add(added, ADD_WINNERS, 0, "");
    }
    if (is_wanted(wanted, ADD_WINNERS) && rules->hi_lo) {
        add(added, ADD_LOW_WINNERS, 0, "");
    }
    if (marks) {
        add(added, ADD_ERROR, 0, "");
    }
    return check_names(&layout->table, added, fault);
}

void put_seat_list(record *to, const char *name, uint64_t seats) {
    char list[3 * MAX_HANDS];
    hr_text text = hr_text_in(list, sizeof list);
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        const size_t seat = hr_first_seat(rest) + 1;
        const char spelled[] = {' ', (char)('0' + seat / 10), (char)('0' + seat % 10)};
        hr_text_add_bytes(&text, spelled, rest != seats);
        hr_text_add_bytes(&text, spelled + (seat < 10 ? 2 : 1), seat < 10 ? 1 : 2);
    }
    put_text(to, name, seats != 0 ? list : NULL);
}

void put_addition(record *to, const added_column *which, const scored_rows *part, size_t index,
                  const uint64_t winners[2]) {
    const addition kind = which->kind;
    const hr_rank rank =
        kind >= ADD_WINNERS
            ? 0
            : (kind == ADD_LOW_RANK ? part->scores->low : part->scores->high)[which->seat][index];
    hr_hand_words words;
    if (kind == ADD_WINNERS || kind == ADD_LOW_WINNERS) {
        put_seat_list(to, which->name, winners[kind == ADD_LOW_WINNERS]);
    } else if (rank == 0 || rank == HR_NO_LOW) {
        put_text(to, which->name, NULL);
    } else if (kind == ADD_CATEGORY) {
        put_text(to, which->name, hr_category_name(hr_rank_category(part->game, rank)));
    } else if (kind == ADD_DESCRIPTION) {
        hr_describe(part->game, rank, words.description, sizeof words.description);
        put_text(to, which->name, words.description);
    } else if (kind == ADD_BEST) {
        const bool has_words =
            word_hand_in_row(part->game, HR_SIDE_HIGH, part->rows, which->seat, index, &words);
        put_text(to, which->name, has_words ? words.best : NULL);
    } else {
        put_number(to, which->name, rank);
    }
}
