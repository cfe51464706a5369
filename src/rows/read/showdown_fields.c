#include "rows/read/showdown_fields.h"

#include "rows/read/cell_content.h"

/* Whether the text is "antes=" and then the amount, perhaps with spaces around the sign. */
static bool states_antes(const char *text, cell whole, cell *amount) {
    const bool may_state = whole.start < whole.end && (text[whole.start] | 0x20) == 'a';
    const char *sign = may_state ? memchr(text + whole.start, '=', whole.end - whole.start) : NULL;
    if (sign == NULL) {
        return false;
    }
    const cell name = trim_cell(text, (cell){whole.start, (size_t)(sign - text)});
    *amount = trim_cell(text, (cell){(size_t)(sign - text) + 1, whole.end});
    return role_of(text + name.start, name.end - name.start) == ROLE_ANTES;
}

/* `is_alone` if nothing comes before them in their field. */
static hr_status keep_antes(const line *text, antes_place place, cell amount, bool is_alone,
                            seat_fields *found, hr_fault *fault) {
    if (found->antes != NO_ANTES) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, amount.start, "the antes are given twice");
    }
    hr_scanner scanner = hr_scan(text->text, amount.end);
    scanner.at = amount.start;
    hr_word word;
    const bool has_word = place == ANTES_STATED && hr_next_word(&scanner, &word);
    found->antes = place;
    found->antes_amount = has_word ? (cell){word.start, word.start + word.length} : amount;
    if (!is_alone || (has_word && hr_next_word(&scanner, &word))) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, amount.start,
                         "the antes need a field of their own, as in 'antes=1000'");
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
    const bool by_bars = count_bars(text->text, 0, length) > 0;
    hr_scanner scanner = hr_scan(text->text, length);
    hr_word word;
    size_t bars = 0;
    size_t end = 0;
    for (found->list.count = 0; hr_next_word(&scanner, &word); end = word.start + word.length) {
        if (found->list.count == MOST_WORDS) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, word.start,
                             "more words than any showdown has");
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

/* Takes the antes out of a free-form line's words, and their field with them: it is no seat. */
static hr_status set_antes_apart(const line *text, seat_fields *found, hr_fault *fault) {
    word_list *list = &found->list;
    const size_t count = list->count;
    list->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && list->words[end].cell == list->words[first].cell) {
            end++;
        }
        const size_t field_end = list->words[end - 1].start + list->words[end - 1].length;
        for (size_t at = first; at < end; at++) {
            cell amount;
            if (states_antes(text->text, (cell){list->words[at].start, field_end}, &amount)) {
                if (keep_antes(text, ANTES_STATED, amount, at == first, found, fault) != HR_OK) {
                    return fault->status;
                }
                break;
            }
            list->words[list->count] = list->words[at];
            list->words[list->count++].cell -= found->antes != NO_ANTES;
        }
    }
    return HR_OK;
}

/* The antes may stand in any cell of a table's row. If it is a chosen one, it is no seat. */
static hr_status find_antes_cell(const read_plan *plan, const line *text, const row_cells *cells,
                                 bool *is_no_seat, seat_fields *found, hr_fault *fault) {
    hr_status status = HR_OK;
    cell_cursor cursor = cells_of(text, plan->delimiter);
    size_t column = 0;
    for (cell key, value; status == HR_OK && next_cell(&cursor, &key, &value); column++) {
        const cell name = content_of(text->text, key);
        const cell content = bare_cell(text->text, value);
        const bool is_headed =
            plan->delimiter == HR_JSON
                ? role_of(text->text + name.start, name.end - name.start) == ROLE_ANTES
                : column == plan->antes_column;
        cell amount;
        if (states_antes(text->text, content, &amount)) {
            status = keep_antes(text, ANTES_STATED, amount, true, found, fault);
        } else if (!is_headed) {
            continue;
        } else if (content_of_cell(plan, text->text, value, NULL) > CELL_MISSING) {
            status = keep_antes(text, ANTES_UNDER_HEADER, content, true, found, fault);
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
        find_antes_cell(plan, text, &cells, is_no_seat, found, fault) != HR_OK) {
        return fault->status;
    }
    for (size_t i = 0; i < plan->chosen.count; i++) {
        cells.at[i].end = is_no_seat[i] ? cells.at[i].start : cells.at[i].end;
        is_no_seat[i] |= plan->chosen.columns[i].at == plan->antes_column;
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
    found->antes = NO_ANTES;
    if (plan != NULL ? fields_of_cells(plan, text, found, spare, fault) != HR_OK
                     : split_fields(text, found, fault) != HR_OK ||
                           set_antes_apart(text, found, fault) != HR_OK) {
        return fault->status;
    }
    return found->antes != NO_ANTES && found->list.count == 0
               ? hr_refuse(fault, HR_ERROR_SYNTAX, found->antes_amount.start,
                           "there are antes, but no players")
               : HR_OK;
}
