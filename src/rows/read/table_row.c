/* From the cards in a row's cells to its hands and its board. */
#include "lib/core/cards.h"
#include "rows/read/table.h"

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
static hr_status check_filled(const read_plan *plan, const row_cells *cells, const row *dealt,
                              const unsigned *in_part, hr_fault *fault) {
    for (size_t i = 0, before = 0; i < plan->chosen.count; before += dealt->in_cell[i++]) {
        const table_column *column = &plan->chosen.columns[i];
        const bool ends_row = before == dealt->count;
        const bool may_be_empty = column->part == THE_BOARD ? ends_row || plan->has_alternatives
                                  : column->part < ANY_CARDS
                                      ? in_part[column->part] > 0
                                      : ends_row && i > 0 && may_stop_short(&plan->format);
        const bool is_filled = dealt->in_cell[i] > 0 || (cells != NULL && cells->has_words[i]);
        if (!is_filled && !may_be_empty) {
            return refuse_empty(&plan->format, column, i, fault);
        }
    }
    return HR_OK;
}

hr_status check_streets(const read_plan *plan, const uint8_t *cards, hr_fault *fault) {
    size_t in_street[ROLE_RIVER + 1] = {0};
    size_t place[ROLE_RIVER + 1] = {0}; /* of its last column, from 1 */
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const table_column *column = &plan->chosen.columns[i];
        if (column->part == THE_BOARD ||
            (column->part >= ANY_CARDS && column->role >= ROLE_BOARD)) {
            const size_t street = column->role > ROLE_FLOP ? column->role : ROLE_FLOP;
            in_street[street] += cards[i];
            place[street] = i + 1;
        }
    }
    if (in_street[ROLE_TURN] > 0 && place[ROLE_FLOP] > 0 && in_street[ROLE_FLOP] != HR_MIN_BOARD) {
        hr_refuse(fault, HR_ERROR_COUNT, place[ROLE_TURN] - 1,
                  "there is a turn, but the flop has %zu cards", in_street[ROLE_FLOP]);
    } else if (in_street[ROLE_RIVER] > 0 && place[ROLE_TURN] > 0 && in_street[ROLE_TURN] == 0) {
        hr_refuse(fault, HR_ERROR_COUNT, place[ROLE_RIVER] - 1, "there is a river, but no turn");
    } else {
        return HR_OK;
    }
    return hr_advise(fault, HR_HINT_MISSING_STREET);
}

/* Gives the row the shape of the hands that are in the deal. */
static hr_status divide_by_seats(const row_format *format, unsigned *in_part, row *dealt,
                                 hr_fault *fault) {
    if (may_be_uneven(format) && pad_hands(in_part, format->hands, dealt, fault) != HR_OK) {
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
    return format->allows_gaps ? HR_OK : apply_labels(dealt, fault);
}

static hr_status check_sizes(const read_plan *plan, const row *dealt, hr_fault *fault) {
    const row_format *format = &plan->format;
    const row_shape shape = dealt->shape;
    const hr_rules *rules = &hr_games[format->game];
    if (shape.board > HR_MAX_BOARD) {
        return hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, dealt->count),
                         "found a board of %u cards, but the most is %d", shape.board,
                         HR_MAX_BOARD);
    }
    if ((format->hand_size != 0 && shape.hand != 0 && shape.hand != format->hand_size) ||
        (format->board_size_given && shape.board != format->board_size)) {
        hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, 0),
                  "found a hand of %u and a board of %u cards, which are not the given sizes",
                  shape.hand, shape.board);
        return hr_advise(fault, HR_HINT_CHECK_SIZES);
    }
    if (!takes_board_cards(format) && shape.board > 0) {
        hr_refuse(fault, HR_ERROR_COUNT, offset_of_card(dealt, board_start(shape)),
                  "this row has a board, but the first valid row has none, so the game was taken "
                  "to be %s",
                  rules->name);
        return hr_advise(fault, HR_HINT_BOARD_GAME);
    }
    const bool may_wait = format->allows_gaps && takes_board_cards(format) &&
                          (has_board_columns(plan) || rules->with_board.most != 0);
    if (shape.hand == 0 ||
        scoring_for(format->game, HR_SIDE_HIGH, shape.hand, shape.board, &(hr_scoring){0}) ||
        (may_wait && awaits_board(format->game, shape.hand, shape.board))) {
        return HR_OK;
    }
    hr_check_sizes(rules, shape.hand, shape.board, fault);
    fault->offset = offset_of_card(dealt, 0);
    const bool is_omaha = shape.board >= HR_MIN_BOARD &&
                          hr_sizes_allow(hr_games[HR_GAME_OMAHA].with_board, shape.hand);
    return hr_advise(fault, is_omaha ? HR_HINT_OMAHA : HR_HINT_NONE);
}

/* Gives every seat its place again, after the cards were checked without those that are out. */
static void restore_empty_seats(const row_format *format, const unsigned *in_part, row *dealt) {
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

/* A card of the fixed board has no place in the row, so a duplicate is reported at the hand that
 * has it. */
static hr_status add_fixed_board(const fixed_board *board, row *dealt, hr_fault *fault) {
    if (dealt->count + board->count > HR_MAX_ROW_CARDS) {
        return refuse_too_many_cards(offset_of_card(dealt, dealt->count), fault);
    }
    for (size_t i = 0; i < board->count; i++) {
        size_t same = 0;
        while (same < dealt->count && dealt->written[same].spelled.card != board->cards[i]) {
            same++;
        }
        const hr_spelled_card card = {board->cards[i], .start = offset_of_card(dealt, same)};
        dealt->written[dealt->count++] = (written_card){.spelled = card};
    }
    return HR_OK;
}

/* Labels and groups can move cards, or divide them another way than their count would. */
static void count_cells(const read_plan *plan, row *dealt, unsigned *in_part) {
    memset(dealt->in_cell, 0, plan->chosen.count);
    dealt->is_from_cells = dealt->is_plain = true;
    for (const written_card *card = dealt->written; card < dealt->written + dealt->count; card++) {
        const uint8_t part = plan->chosen.columns[card->cell].part;
        const bool starts_group = dealt->in_cell[card->cell]++ > 0 &&
                                  (card->group != card[-1].group || card->run != card[-1].run);
        const bool may_divide =
            part == ANY_CARDS || (plan->hand_may_hold_board && part != THE_BOARD);
        dealt->is_plain &= card->label == HR_LABEL_NONE && !(starts_group && may_divide);
        in_part[part]++;
    }
}

hr_status deal_cells(const read_plan *plan, const row_cells *cells, row *dealt, hr_fault *fault) {
    const row_format *format = &plan->format;
    unsigned in_part[THE_BOARD + 1] = {[THE_BOARD] = (unsigned)format->board.count};
    count_cells(plan, dealt, in_part);
    if (check_streets(plan, dealt->in_cell, fault) != HR_OK ||
        (!format->allows_gaps && check_filled(plan, cells, dealt, in_part, fault) != HR_OK)) {
        fault->offset = cells != NULL ? cells->at[fault->offset].start : 0;
        return fault->status;
    }
    const uint8_t first_part = plan->chosen.columns[0].part;
    dealt->has_parts =
        first_part != ANY_CARDS && !(plan->hand_may_hold_board && in_part[THE_BOARD] == 0);
    if (!dealt->has_parts) {
        return divide_row(format, dealt, fault) == HR_OK ? check_row(format, dealt, fault)
                                                         : fault->status;
    }
    if (add_fixed_board(&format->board, dealt, fault) != HR_OK ||
        (first_part == SOME_HAND ? divide_hands(format, in_part[THE_BOARD], dealt, fault)
                                 : divide_by_seats(format, in_part, dealt, fault)) != HR_OK ||
        check_sizes(plan, dealt, fault) != HR_OK || check_row(format, dealt, fault) != HR_OK) {
        return fault->status;
    }
    if (dealt->shape.hands < format->hands) {
        restore_empty_seats(format, in_part, dealt);
    }
    return HR_OK;
}

hr_status parse_deal_line(const read_plan *plan, bool as_cells, const line *text, void *out,
                          hr_fault *fault) {
    row *dealt = out;
    if (!as_cells) {
        dealt->has_end = false;
        return parse_row(&plan->format, text->text, text->length, dealt, fault);
    }
    row_cells cells;
    if (find_cells(plan, text, &cells, fault) != HR_OK) {
        return fault->status;
    }
    word_list list;
    buffer spare = {0};
    dealt->count = 0;
    const word_lister lister = {.format = &plan->format, .list = &list};
    const bool is_read = list_cell_words(plan, text, &cells, lister, &spare, fault) == HR_OK &&
                         read_words(&plan->format, &list, dealt, fault) == HR_OK;
    buffer_free(&spare);
    if (!is_read) {
        return fault->status;
    }
    memset(cells.has_words, 0, plan->chosen.count);
    for (size_t i = 0; plan->format.input == INPUT_UCI && i < list.count; i++) {
        cells.has_words[list.words[i].cell] = true;
    }
    dealt->is_blank = dealt->count == 0 && cells.count < full_width(plan) && may_be_a_comment(text);
    dealt->has_end = needs_delimiter(plan, text, cells.table_end);
    dealt->end = cells.table_end;
    dealt->missing_cells = count_missing_cells(plan, &cells);
    return deal_cells(plan, &cells, dealt, fault);
}
