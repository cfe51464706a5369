#include "rows/plan/format.h"

#include "lib/text/tokenizer.h"

enum { LAST_COLUMN = 1 << 20 }; /* no line that is allowed has more */

// clang-format off
const role_name role_names[] = {
    {"id", ROLE_ID}, {"index", ROLE_ID}, {"antes", ROLE_ANTES}, {"ante", ROLE_ANTES},
    {"rake", ROLE_RAKE}, {"black", ROLE_BLACK}, {"white", ROLE_WHITE},
    {"hand", ROLE_HAND}, {"cards", ROLE_HAND}, {"hole", ROLE_HAND}, {"board", ROLE_BOARD},
    {"flop", ROLE_FLOP}, {"flop1", ROLE_FLOP}, {"flop2", ROLE_FLOP}, {"flop3", ROLE_FLOP},
    {"turn", ROLE_TURN}, {"river", ROLE_RIVER}, {NULL, ROLE_NONE}};
// clang-format on

column_role role_of(const char *name, size_t length) {
    const role_name *known = role_names;
    while (known->name != NULL && !is_word(name, length, known->name)) {
        known++;
    }
    return known->role;
}

table_column make_column(size_t at, const char *name, uint8_t part) {
    table_column column = {.at = at, .part = part, .role = role_of(name, strlen(name))};
    memcpy(column.name, name, strnlen(name, MAX_NAME_BYTES - 1));
    return column;
}

static bool read_number(const char *text, size_t length, uint64_t *number) {
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    return hr_next_word(&scanner, &word) &&
           hr_word_number(text + word.start, word.length, number) == HR_NUMBER && *number >= 1 &&
           *number <= LAST_COLUMN && !hr_next_word(&scanner, &word);
}

static hr_status add_column(column_list *list, table_column added, size_t first_own,
                            hr_fault *fault) {
    for (const table_column *c = list->columns; c < list->columns + list->count; c++) {
        if (c->at == added.at && strcmp(c->name, added.name) == 0) {
            return added.name[0] == '\0'
                       ? hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "column %zu is listed twice",
                                   added.at + 1)
                       : hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "'%s' is listed twice",
                                   hr_quote(added.name, strlen(added.name)).text);
        }
    }
    if (list->count - first_own == HR_MAX_ROW_CARDS || list->count == MAX_PLACES) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                         "too many columns are listed; the limit is %zu",
                         list->count == MAX_PLACES ? list->count : HR_MAX_ROW_CARDS);
    }
    list->columns[list->count++] = added;
    return HR_OK;
}

static hr_status add_item(column_list *list, const char *item, size_t length, table_column added,
                          size_t first_own, hr_fault *fault) {
    if (strspn(item, "0123456789-+. ") < length) {
        const size_t start = strspn(item, " ");
        while (item[length - 1] == ' ') {
            length--;
        }
        hr_text name = hr_text_in(added.name, sizeof added.name);
        hr_text_add_bytes(&name, item + start, length - start);
        return add_column(list, added, first_own, fault);
    }
    const size_t dash = strcspn(item, ",-");
    const size_t last_start = dash < length ? dash + 1 : 0;
    uint64_t first = 0;
    uint64_t last = 0;
    if (!read_number(item, dash, &first) ||
        !read_number(item + last_start, length - last_start, &last) || last < first) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                         "'%s' is not a column number or an ascending range; columns count from 1, "
                         "as in 6-9,1-5",
                         hr_quote(item, length).text);
    }
    hr_status status = HR_OK;
    for (added.at = (size_t)first - 1; status == HR_OK && added.at < last; added.at++) {
        status = add_column(list, added, first_own, fault);
    }
    return status;
}

hr_status parse_columns(const char *text, uint8_t part, column_list *list, hr_fault *fault) {
    const size_t first_own = list->count;
    for (const char *item = text;; item++) {
        const size_t length = strcspn(item, ",");
        const hr_status status =
            add_item(list, item, length, (table_column){.part = part}, first_own, fault);
        item += length;
        if (status != HR_OK || *item == '\0') {
            return status;
        }
    }
}

bool has_names(const column_list *list) {
    for (size_t i = 0; list != NULL && i < list->count; i++) {
        if (list->columns[i].name[0] != '\0') {
            return true;
        }
    }
    return false;
}

fixed_board parse_fixed_board(hr_game game, const char *text) {
    fixed_board board;
    hr_card cards[HR_DECK] = {0};
    if (hr_read_cards(game, text, strlen(text), cards, HR_DECK, &board.count, &(hr_fault){0}) !=
        HR_OK) {
        board.count = 0;
    }
    memcpy(board.cards, cards, sizeof board.cards);
    return board;
}

hr_status parse_delimiter(const char *text, char *delimiter, hr_fault *fault) {
    const bool is_tab = strcasecmp(text, "tab") == 0 || strcmp(text, "\\t") == 0;
    *delimiter = is_tab ? '\t' : text[0];
    return is_tab || (strlen(text) == 1 && can_delimit(text[0]))
               ? HR_OK
               : hr_refuse(fault, HR_ERROR_ARGUMENT, 0,
                           "'%s' cannot be a delimiter; give one punctuation character, such as "
                           "';' or '|', or 'tab'",
                           hr_quote(text, strlen(text)).text);
}

bool can_delimit(char mark) {
    return mark != '\0' && strchr(",;\t|: !$%&*/<>?@^~\\\x01\x1F", mark) != NULL;
}

bool awaits_board(hr_game game, size_t hand, size_t board) {
    const hr_rules *rules = &hr_games[game];
    return rules->with_board.most == 0
               ? hand + board < rules->alone.least
               : board < HR_MIN_BOARD && hr_sizes_allow(rules->with_board, hand);
}

hr_status choose_row_shape(const row_format *format, row_shape *shape, hr_fault *fault) {
    static const unsigned boards[] = {HR_MAX_BOARD, 4, HR_MIN_BOARD, 0};
    const hr_rules *rules = &hr_games[format->game];
    for (size_t i = 0; i < HR_COUNT_OF(boards); i++) {
        for (unsigned hand =
                 format->hand_size == 0 && rules->play == HR_PLAY_ALL ? rules->alone.most : 1;
             hand <= HR_MAX_HAND; hand++) {
            if (hr_rules_allow(rules, hand, boards[i]) &&
                (format->hand_size == 0 || format->hand_size == hand) &&
                (!format->board_size_given || format->board_size == boards[i])) {
                *shape = (row_shape){format->hands, hand, boards[i]};
                return HR_OK;
            }
        }
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    hr_refuse(fault, HR_ERROR_COUNT, 0, "%s takes %s%s", rules->name, sizes,
              rules->with_board.most == 0 ? " and no board" : "");
    return hr_advise(fault, HR_HINT_CHECK_SIZES);
}

hr_status check_shape(const row_format *format, first_shape *first, row_shape shape,
                      uint64_t offset, hr_fault *fault) {
    if (shape.hand == 0) { /* all are out of the deal */
        return HR_OK;
    }
    if (format->allows_gaps) {
        shape = (row_shape){.hand = shape.hand};
    }
    if (!first->is_fixed) {
        *first = (first_shape){true, shape, offset};
    }
    const row_shape usual = first->shape;
    if (format->mixed || (shape.hand == usual.hand && shape.board == usual.board)) {
        return HR_OK;
    }
    const bool in_count = shape.hands > 0 && cards_in_row(shape) != cards_in_row(usual);
    const bool in_board = shape.board != usual.board;
    if (in_count) {
        hr_refuse(fault, HR_ERROR_COUNT, 0, "found %zu cards, but the first line of data has %zu",
                  cards_in_row(shape), cards_in_row(usual));
    } else {
        hr_refuse(fault, HR_ERROR_COUNT, 0,
                  "found %s of %u cards, but the first line of data has %u",
                  in_board ? "a board" : "hands", in_board ? shape.board : shape.hand,
                  in_board ? usual.board : usual.hand);
    }
    return hr_advise(fault, HR_HINT_MIXED);
}

void keep_sound_advice(const row_format *format, const first_shape *first, uint64_t offset,
                       hr_fault *fault) {
    const hr_hint hint = fault->hint;
    const bool changes_every_row = hint == HR_HINT_SKIP_HEADER || hint == HR_HINT_INPUT_NUMBERS ||
                                   hint == HR_HINT_INPUT_TEXT || hint == HR_HINT_RANK ||
                                   hint == HR_HINT_COMPARE || hint == HR_HINT_BOARD_GAME ||
                                   hint == HR_HINT_OMAHA || hint == HR_HINT_SHORT_BOARD ||
                                   hint == HR_HINT_ADD_BOARD;
    const bool needs_other_command = hint == HR_HINT_EXTRA_COLUMN || hint == HR_HINT_ONE_DECK;
    if ((changes_every_row && first->is_fixed && offset > first->offset) ||
        (hint == HR_HINT_EXTRA_COLUMN && format->columns != NULL) ||
        (needs_other_command && format->allows_gaps)) {
        fault->hint = HR_HINT_NONE;
    }
}
