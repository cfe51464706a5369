#include "rows/read/showdown_fields.h"

#include "rows/read/cell_content.h"

static const char *const amount_names[] = {[THE_ANTES] = "antes", [THE_RAKE] = "rake"};

/* TABLE_AMOUNTS if it names none. */
static table_amount amount_named(const char *text, cell name) {
    const column_role role = role_of(text + name.start, name.end - name.start);
    return role == ROLE_ANTES ? THE_ANTES : role == ROLE_RAKE ? THE_RAKE : TABLE_AMOUNTS;
}

static table_amount amount_in_column(const read_plan *plan, size_t column) {
    return column == plan->antes_column  ? THE_ANTES
           : column == plan->rake_column ? THE_RAKE
                                         : TABLE_AMOUNTS;
}

/* Which one the text states, as "antes=100" does, perhaps with spaces around the sign. */
static inline table_amount amount_stated(const char *text, cell whole, cell *amount) {
    const int first = whole.start < whole.end ? text[whole.start] | 0x20 : 0;
    const char *sign = first == 'a' || first == 'r'
                           ? memchr(text + whole.start, '=', whole.end - whole.start)
                           : NULL;
    if (sign == NULL) {
        return TABLE_AMOUNTS;
    }
    *amount = trim_cell(text, (cell){(size_t)(sign - text) + 1, whole.end});
    return amount_named(text, trim_cell(text, (cell){whole.start, (size_t)(sign - text)}));
}

/* `is_alone` if nothing comes before it in its field. */
static hr_status keep_amount(const line *text, table_amount kind, amount_field field, bool is_alone,
                             seat_fields *found, hr_fault *fault) {
    const size_t start = field.text.start;
    if (found->amounts[kind].place != NO_AMOUNT) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, start, "the %s given twice",
                         kind == THE_ANTES ? "antes are" : "rake is");
    }
    hr_scanner scanner = hr_scan(text->text, field.text.end);
    scanner.at = start;
    hr_word word;
    const bool has_word = field.place == AMOUNT_STATED && hr_next_word(&scanner, &word);
    field.text = has_word ? (cell){word.start, word.start + word.length} : field.text;
    found->amounts[kind] = field;
    if (!is_alone || (has_word && hr_next_word(&scanner, &word))) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, start,
                         "antes and rake each need a field of their own, as in '%s=1000'",
                         amount_names[kind]);
    }
    return HR_OK;
}

static size_t count_bars(const char *text, size_t from, size_t to) {
    size_t bars = 0;
    for (; from < to && text[from] != '#'; from++) {
        bars += text[from] == '|';
    }
    return bars;
}

static hr_status split_fields(const line *text, seat_fields *found, hr_fault *fault) {
    const size_t length = text->length;
    const char *bar = memchr(text->text, '|', length);
    const bool by_bars = bar != NULL && memchr(text->text, '#', (size_t)(bar - text->text)) == NULL;
    hr_scanner scanner = hr_scan(text->text, length);
    hr_word word;
    size_t bars = 0;
    size_t end = 0;
    for (found->list.count = 0; hr_next_word(&scanner, &word); end = word.start + word.length) {
        if (found->list.count == MOST_WORDS) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, word.start,
                             "this line has too many words for a showdown");
        }
        bars += count_bars(text->text, end, word.start);
        word.cell = by_bars ? bars : word.cell;
        found->list.words[found->list.count++] = word;
    }
    const size_t last_field = by_bars ? bars + count_bars(text->text, end, length) : scanner.cells;
    found->last_field_is_empty =
        found->list.count > 0 && last_field > found->list.words[found->list.count - 1].cell;
    found->is_framed = by_bars && found->last_field_is_empty && found->list.words[0].cell == 1;
    return HR_OK;
}

/* Takes the antes and the rake out of a free-form line's words, and their fields with them: those
 * are no seats. */
static hr_status set_amounts_apart(const line *text, seat_fields *found, hr_fault *fault) {
    word_list *list = &found->list;
    const size_t count = list->count;
    size_t fields_taken = 0;
    list->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && list->words[end].cell == list->words[first].cell) {
            end++;
        }
        const size_t field_end = list->words[end - 1].start + list->words[end - 1].length;
        for (size_t at = first; at < end; at++) {
            cell amount;
            const table_amount kind =
                amount_stated(text->text, (cell){list->words[at].start, field_end}, &amount);
            if (kind != TABLE_AMOUNTS) {
                if (keep_amount(text, kind, (amount_field){AMOUNT_STATED, amount}, at == first,
                                found, fault) != HR_OK) {
                    return fault->status;
                }
                fields_taken++;
                break;
            }
            list->words[list->count] = list->words[at];
            list->words[list->count++].cell -= fields_taken;
        }
    }
    return HR_OK;
}

/* The antes and the rake may stand in any cell of a table's row. A chosen one is then no seat. */
static hr_status find_amount_cells(const read_plan *plan, const line *text, const row_cells *cells,
                                   bool *is_no_seat, seat_fields *found, hr_fault *fault) {
    hr_status status = HR_OK;
    cell_cursor cursor = cells_of(text, plan->delimiter);
    size_t column = 0;
    for (cell key, value; status == HR_OK && next_cell(&cursor, &key, &value); column++) {
        const cell content = bare_cell(text->text, value);
        const table_amount headed = plan->delimiter == HR_JSON
                                        ? amount_named(text->text, content_of(text->text, key))
                                        : amount_in_column(plan, column);
        cell amount;
        const table_amount stated = amount_stated(text->text, content, &amount);
        if (stated != TABLE_AMOUNTS) {
            status = keep_amount(text, stated, (amount_field){AMOUNT_STATED, amount}, true, found,
                                 fault);
        } else if (headed == TABLE_AMOUNTS) {
            continue;
        } else if (content_of_cell(plan, text->text, value, NULL) > CELL_MISSING) {
            status = keep_amount(text, headed, (amount_field){AMOUNT_UNDER_HEADER, content}, true,
                                 found, fault);
        }
        for (size_t i = 0; i < plan->chosen.count; i++) {
            is_no_seat[i] |= content.start < content.end && cells->at[i].start == value.start;
        }
    }
    return status;
}

static hr_status check_board_cells(const read_plan *plan, const line *text, const row_cells *cells,
                                   hr_fault *fault) {
    uint8_t in_cell[MAX_PLACES];
    for (size_t i = 0; i < plan->chosen.count; i++) {
        size_t cards = 0;
        if (plan->chosen.columns[i].part == THE_BOARD &&
            content_of_cell(plan, text->text, cells->at[i], &cards) == CELL_TEXT) {
            return HR_OK; /* it has several boards, or a fault of its own */
        }
        in_cell[i] = (uint8_t)cards;
    }
    const hr_status status = check_streets(plan, in_cell, fault);
    fault->offset = status != HR_OK ? cells->at[fault->offset].start : 0;
    return status;
}

/* Each chosen column is a field, but those of the board are one. An empty one gets a word of no
 * length. */
static hr_status group_into_fields(const column_list *chosen, const row_cells *cells,
                                   const bool *is_no_seat, const word_list *filled,
                                   seat_fields *found, hr_fault *fault) {
    word_list *list = &found->list;
    list->text = filled->text;
    for (size_t i = 0, next = 0, field = 0; i < chosen->count; field += !is_no_seat[i++]) {
        if (is_no_seat[i]) {
            continue;
        }
        const bool is_board = chosen->columns[i].part == THE_BOARD;
        found->board_field = is_board && found->board_field == NOWHERE ? field : found->board_field;
        do {
            if (list->count == MOST_WORDS) {
                return refuse_too_many_cards(cells->at[i].start, fault);
            }
            const bool has_word = next < filled->count && filled->words[next].cell == i;
            hr_word *word = &list->words[list->count++];
            *word = has_word ? filled->words[next++] : (hr_word){.start = cells->at[i].start};
            word->cell = is_board ? found->board_field : field;
        } while (next < filled->count && filled->words[next].cell == i);
    }
    return HR_OK;
}

static hr_status fields_of_cells(const read_plan *plan, const line *text, seat_fields *found,
                                 buffer *spare, hr_fault *fault) {
    row_cells cells;
    word_list filled;
    bool is_no_seat[MAX_PLACES] = {false};
    if (find_cells(plan, text, &cells, fault) != HR_OK ||
        find_amount_cells(plan, text, &cells, is_no_seat, found, fault) != HR_OK) {
        return fault->status;
    }
    for (size_t i = 0; i < plan->chosen.count; i++) {
        cells.at[i].end = is_no_seat[i] ? cells.at[i].start : cells.at[i].end;
        is_no_seat[i] |= amount_in_column(plan, plan->chosen.columns[i].at) != TABLE_AMOUNTS;
    }
    const word_lister lister = {.format = &plan->format, .list = &filled, .as_seats = true};
    if (list_cell_words(plan, text, &cells, lister, spare, fault) != HR_OK ||
        check_board_cells(plan, text, &cells, fault) != HR_OK ||
        group_into_fields(&plan->chosen, &cells, is_no_seat, &filled, found, fault) != HR_OK) {
        return fault->status;
    }
    /* Where the roles name no board, no player may be taken for one. */
    found->may_lack_board =
        plan->is_by_roles && (plan->has_alternatives || !has_board_columns(plan));
    found->board_field =
        plan->is_by_roles && !has_board_columns(plan) ? MAX_PLACES : found->board_field;
    return HR_OK;
}

hr_status find_seat_fields(const read_plan *plan, const line *text, seat_fields *found,
                           buffer *spare, hr_fault *fault) {
    found->list.text = text->text;
    found->list.count = 0;
    found->board_field = NOWHERE;
    found->is_framed = found->last_field_is_empty = found->may_lack_board = false;
    found->amounts[THE_ANTES].place = found->amounts[THE_RAKE].place = NO_AMOUNT;
    if (plan != NULL ? fields_of_cells(plan, text, found, spare, fault) != HR_OK
                     : split_fields(text, found, fault) != HR_OK ||
                           set_amounts_apart(text, found, fault) != HR_OK) {
        return fault->status;
    }
    for (table_amount kind = 0; found->list.count == 0 && kind < TABLE_AMOUNTS; kind++) {
        if (found->amounts[kind].place != NO_AMOUNT) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, found->amounts[kind].text.start,
                             "there %s, but no players",
                             kind == THE_ANTES ? "are antes" : "is a rake");
        }
    }
    return HR_OK;
}
