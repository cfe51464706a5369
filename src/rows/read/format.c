#include "rows/read/format.h"

#include "lib/text/tokenizer.h"

#include <string.h>

enum { LAST_COLUMN = 65536 }; /* no line that is allowed has more */

static bool read_column(const char *text, size_t length, uint64_t *column) {
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    return hr_next_word(&scanner, &word) &&
           hr_word_number(text + word.start, word.length, column) == HR_NUMBER && *column >= 1 &&
           *column <= LAST_COLUMN && !hr_next_word(&scanner, &word);
}

static hr_status add_column(column_list *columns, size_t column, hr_fault *fault) {
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->at[i] == column - 1) {
            return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "column %zu is listed twice", column);
        }
    }
    if (columns->count == MAX_COLUMNS) {
        return hr_refuse(fault, HR_ERROR_ARGUMENT, 0, "more than %d columns", MAX_COLUMNS);
    }
    columns->at[columns->count++] = column - 1;
    return HR_OK;
}

hr_status parse_columns(const char *text, column_list *columns, hr_fault *fault) {
    columns->count = 0;
    for (const char *item = text;; item++) {
        const size_t length = strcspn(item, ",");
        const size_t dash = strcspn(item, ",-");
        const size_t last_start = dash < length ? dash + 1 : 0;
        uint64_t first = 0;
        uint64_t last = 0;
        if (!read_column(item, dash, &first) ||
            !read_column(item + last_start, length - last_start, &last) || last < first) {
            return hr_refuse(
                fault, HR_ERROR_ARGUMENT, 0,
                "'%s' is not a column or a rising range; write them from 1, as in 6-9,1-5",
                hr_quote(item, length).text);
        }
        for (uint64_t column = first; column <= last; column++) {
            if (add_column(columns, (size_t)column, fault) != HR_OK) {
                return HR_ERROR_ARGUMENT;
            }
        }
        item += length;
        if (*item == '\0') {
            return HR_OK;
        }
    }
}

hr_status choose_row_shape(const row_format *format, row_shape *shape, hr_fault *fault) {
    static const unsigned boards[] = {HR_MAX_BOARD, 4, HR_MIN_BOARD, 0};
    const hr_rules *rules = &hr_games[format->game];
    for (size_t i = 0; i < HR_COUNT_OF(boards); i++) {
        for (unsigned hand = 1; hand <= HR_MAX_HAND; hand++) {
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
                      hr_fault *fault) {
    if (!first->settled) {
        *first = (first_shape){true, shape};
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
        hr_refuse(fault, HR_ERROR_COUNT, 0, "found %s of %u, but the first line of data has %u",
                  in_board ? "a board" : "hands", in_board ? shape.board : shape.hand,
                  in_board ? usual.board : usual.hand);
    }
    return hr_advise(fault, HR_HINT_MIXED);
}
