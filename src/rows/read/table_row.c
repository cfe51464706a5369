/* A table's row, read with care. */
#include "lib/core/cards.h"
#include "rows/read/table.h"

#include <string.h>

static hr_status refuse_empty(const row_format *format, const table_column *empty, size_t offset,
                              hr_fault *fault) {
    const hr_quoted name = hr_quote(empty->name, strlen(empty->name));
    if (format->columns == NULL) {
        return name.text[0] != '\0' ? hr_refuse(fault, HR_ERROR_COUNT, offset,
                                                "there are no cards in column '%s'", name.text)
                                    : hr_refuse(fault, HR_ERROR_COUNT, offset,
                                                "there are no cards in column %zu", empty->at + 1);
    }
    if (has_names(format->columns)) {
        hr_refuse(fault, HR_ERROR_COUNT, offset, "'%s'", name.text);
    } else {
        hr_refuse(fault, HR_ERROR_COUNT, offset, "field %zu", empty->at + 1);
    }
    return hr_advise(fault, HR_HINT_EMPTY_COLUMN);
}

/* Only the last columns may be empty, where no card can slide into another's place. */
static hr_status check_filled(const row_format *format, const table *layout, const word_list *list,
                              const row_cells *cells, hr_fault *fault) {
    size_t filled = 0;
    for (size_t i = 0; i < list->count; i++) {
        filled += list->words[i].cell == filled;
    }
    if (filled == layout->chosen.count) {
        return HR_OK;
    }
    const table_column *empty = &layout->chosen.columns[filled];
    const bool only_the_last = filled > 0 && list->words[list->count - 1].cell < filled;
    return only_the_last && (empty->part == THE_BOARD || may_stop_short(format))
               ? HR_OK
               : refuse_empty(format, empty, cells->at[filled].start, fault);
}

/* Pads the hands that are in the deal to the size of the largest. */
static hr_status even_out(const row_format *format, unsigned *in_part, row *dealt,
                          hr_fault *fault) {
    unsigned largest = 0;
    for (size_t seat = 0; seat < format->hands; seat++) {
        largest = in_part[seat] > largest ? in_part[seat] : largest;
    }
    for (size_t seat = 0, start = 0; seat < format->hands; start += in_part[seat++]) {
        if (in_part[seat] != 0 &&
            pad_hand(dealt, start + in_part[seat], largest - in_part[seat], fault) != HR_OK) {
            return fault->status;
        }
        in_part[seat] = in_part[seat] != 0 ? largest : 0;
    }
    return HR_OK;
}

/* Gives the row the shape of the hands that are in the deal. */
static hr_status divide_by_seats(const row_format *format, unsigned *in_part, row *dealt,
                                 hr_fault *fault) {
    if (may_be_uneven(format) && even_out(format, in_part, dealt, fault) != HR_OK) {
        return fault->status;
    }
    row_shape *shape = &dealt->shape;
    *shape = (row_shape){.board = in_part[THE_BOARD]};
    for (size_t seat = 0; seat < format->hands; seat++) {
        if (in_part[seat] != 0 && shape->hands > 0 && in_part[seat] != shape->hand) {
            return hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, board_start(*shape)),
                             "found hands of %u and %u cards; look for a missing card or a "
                             "misplaced separator",
                             shape->hand, in_part[seat]);
        }
        shape->hands += in_part[seat] != 0;
        shape->hand = in_part[seat] != 0 ? in_part[seat] : shape->hand;
    }
    return format->annotating ? HR_OK : honour_labels(dealt, fault);
}

static hr_hint hint_for_sizes(const row_format *format, bool has_board, row_shape shape) {
    const hr_rules *holdem = &hr_games[HR_GAME_HOLDEM];
    const bool is_omaha = hr_sizes_allow(hr_games[HR_GAME_OMAHA].with_board, shape.hand);
    if (!has_board) {
        const bool may_add = format->annotating && format->game_may_change;
        return may_add && hr_sizes_allow(holdem->with_board, shape.hand) ? HR_HINT_ADD_BOARD
                                                                         : HR_HINT_NONE;
    }
    return is_omaha && shape.board >= HR_MIN_BOARD && shape.board <= HR_MAX_BOARD ? HR_HINT_OMAHA
                                                                                  : HR_HINT_NONE;
}

static hr_status check_sizes(const row_format *format, bool has_board, const row *dealt,
                             hr_fault *fault) {
    const row_shape shape = dealt->shape;
    const hr_rules *rules = &hr_games[format->game];
    if (shape.board > HR_MAX_BOARD) {
        return hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, dealt->count),
                         "a board of %u cards", shape.board);
    }
    if ((format->hand_size != 0 && shape.hand != 0 && shape.hand != format->hand_size) ||
        (format->board_size_given && shape.board != format->board_size)) {
        hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, 0), "a hand of %u and a board of %u",
                  shape.hand, shape.board);
        return hr_advise(fault, HR_HINT_CHECK_SIZES);
    }
    hr_scoring scoring;
    const bool may_wait = format->annotating && (has_board || rules->with_board.most != 0);
    if (shape.hand == 0 ||
        scoring_for(format->game, HR_SIDE_HIGH, shape.hand, shape.board, &scoring) ||
        (may_wait && awaits_board(format->game, shape.hand, shape.board))) {
        return HR_OK;
    }
    hr_check_sizes(rules, shape.hand, shape.board, fault);
    fault->offset = offset_of_card(dealt, 0);
    return hr_advise(fault, hint_for_sizes(format, has_board, shape));
}

/* Gives every seat its place again, after the cards were checked without those that are out. */
static void make_room_for_all(const row_format *format, const unsigned *in_part, row *dealt) {
    const size_t hand = dealt->shape.hand;
    size_t from = board_start(dealt->shape);
    dealt->shape.hands = format->hands;
    memmove(dealt->cards + board_start(dealt->shape), dealt->cards + from, dealt->shape.board);
    for (size_t seat = format->hands; seat-- > 0;) {
        if (in_part[seat] != 0) {
            from -= hand;
            memmove(dealt->cards + seat * hand, dealt->cards + from, hand);
        } else {
            memset(dealt->cards + seat * hand, HR_NO_CARD, hand);
        }
    }
}

static hr_status deal_out(const row_format *format, const table *layout, row *dealt,
                          hr_fault *fault) {
    const column_list *chosen = &layout->chosen;
    if (chosen->columns[0].part == ANY_CARDS) {
        return divide_row(format, dealt, fault) == HR_OK ? check_row(format, dealt, fault)
                                                         : fault->status;
    }
    unsigned in_part[THE_BOARD + 1] = {0};
    for (size_t i = 0; i < dealt->count; i++) {
        in_part[chosen->columns[dealt->written[i].cell].part]++;
    }
    const bool has_board = chosen->columns[chosen->count - 1].part == THE_BOARD;
    const hr_status status = chosen->columns[0].part == SOME_HAND
                                 ? divide_hands(format, in_part[THE_BOARD], dealt, fault)
                                 : divide_by_seats(format, in_part, dealt, fault);
    if (status != HR_OK || check_sizes(format, has_board, dealt, fault) != HR_OK ||
        check_row(format, dealt, fault) != HR_OK) {
        return fault->status;
    }
    if (dealt->shape.hands < format->hands) {
        make_room_for_all(format, in_part, dealt);
    }
    return HR_OK;
}

static hr_status read_cells(const row_format *format, const table *layout, const line *text,
                            row *out, hr_fault *fault) {
    row_cells cells;
    word_list list;
    buffer spare = {0};
    const bool is_read =
        find_cells(layout, text, &cells, fault) == HR_OK &&
        list_cell_words(layout, text, &cells, false, &list, &spare, fault) == HR_OK &&
        read_words(format, &list, out, fault) == HR_OK &&
        (format->annotating || check_filled(format, layout, &list, &cells, fault) == HR_OK);
    buffer_free(&spare);
    if (!is_read) {
        return fault->status;
    }
    out->is_from_cells = true;
    out->is_blank =
        out->count == 0 && cells.count < full_width(layout) && is_a_comment_after_all(text);
    return deal_out(format, layout, out, fault);
}

hr_status parse_table_row(const row_format *format, const table *layout, const line *text, row *out,
                          hr_fault *fault) {
    if (!is_passed_over(layout, text)) {
        if (read_cells(format, layout, text, out, fault) == HR_OK ||
            (may_fall_back(layout, text) &&
             parse_row(format, text->text, text->length, out, &(hr_fault){0}) == HR_OK)) {
            return HR_OK;
        }
        if (!is_a_comment_after_all(text)) {
            return fault->status;
        }
    }
    out->is_blank = true;
    return HR_OK;
}
