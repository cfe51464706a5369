#include "rows/read/cell_sizes.h"

raggedness raggedness_of_table(const read_plan *plan, const row *accepted) {
    const row_format *format = &plan->format;
    const bool may_differ = format->allows_gaps || (format->mixed && has_board_columns(plan));
    return may_differ && accepted->has_parts && !format->board_size_given ? RAGGED_BOARDS
                                                                          : EVEN_ROWS;
}

/* A ragged batch refuses a card after a gap. That covers the rule on streets, if they are in order
 * and the columns' sizes obey it. */
static bool gaps_show_bad_streets(const read_plan *plan, const cell_sizes *sizes) {
    for (const table_column *c = plan->chosen.columns + 1;
         c < plan->chosen.columns + plan->chosen.count; c++) {
        if (c[-1].role > ROLE_FLOP && c->role < c[-1].role) {
            return false;
        }
    }
    return check_streets(plan, sizes->cards, &(hr_fault){0}) == HR_OK;
}

/* Makes room for the most cards that each column has had. False if no row could fill that room. */
static bool widen(const read_plan *plan, const cell_sizes *old, cell_sizes *sizes) {
    unsigned in_part[THE_BOARD + 1] = {[THE_BOARD] = (unsigned)plan->format.board.count};
    uint8_t alternative[THE_BOARD + 1] = {0};
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const table_column *column = &plan->chosen.columns[i];
        const uint8_t part = column->part;
        if (part != SOME_HAND && old->cards[i] > sizes->cards[i]) {
            sizes->cards[i] = old->cards[i];
        }
        if (sizes->cards[i] > 0 && in_part[part] > 0 && alternative[part] != column->alternative) {
            return false;
        }
        alternative[part] = sizes->cards[i] > 0 ? column->alternative : alternative[part];
        in_part[part] += sizes->cards[i];
        if (part < ANY_CARDS && in_part[part] > sizes->shape.hand) {
            sizes->shape.hand = sizes->ragged == RAGGED_HANDS ? in_part[part] : HR_MAX_HAND + 1;
        }
    }
    sizes->shape.board = in_part[THE_BOARD];
    return (sizes->ragged == RAGGED_BY_COUNT
                ? count_divides(&plan->format, in_part[ANY_CARDS], &sizes->shape)
                : sizes->shape.hand <= HR_MAX_HAND && sizes->shape.board <= HR_MAX_BOARD) &&
           gaps_show_bad_streets(plan, sizes);
}

void learn_cell_sizes(const read_plan *plan, const row *accepted, raggedness ragged,
                      cell_sizes *sizes) {
    if (!accepted->is_plain || accepted->shape.hand == 0 || plan->format.input == INPUT_UCI) {
        return;
    }
    if (ragged == sizes->ragged &&
        memcmp(&accepted->shape, &sizes->shape, sizeof sizes->shape) == 0 &&
        memcmp(accepted->in_cell, sizes->cards, plan->chosen.count) == 0) {
        return;
    }
    cell_sizes own = {accepted->shape, ragged, {0}};
    memcpy(own.cards, accepted->in_cell, plan->chosen.count);
    cell_sizes wider = own;
    if (ragged != EVEN_ROWS && widen(plan, sizes, &wider)) {
        own = wider;
    } else if (!gaps_show_bad_streets(plan, &own)) {
        own.ragged = EVEN_ROWS;
    }
    hr_scoring scoring;
    if (own.ragged != EVEN_ROWS ||
        scoring_for(plan->format.game, HR_SIDE_HIGH, own.shape.hand, own.shape.board, &scoring)) {
        *sizes = own;
    }
}

static size_t fill_up_to(size_t end, size_t place, batch *rows) {
    for (; place < end; place++) {
        memset(column_at(rows, place), HR_NO_CARD, rows->count);
    }
    return place;
}

void fill_batch(const read_plan *plan, const cell_sizes *sizes, column_decoder *decode,
                void *context, batch *rows) {
    const row_shape shape = rows->shape = sizes->shape;
    rows->ragged = sizes->ragged;
    size_t place = 0;
    for (size_t i = 0; i < plan->chosen.count; place += sizes->cards[i++]) {
        const size_t part = plan->chosen.columns[i].part;
        const size_t seat = part == THE_BOARD ? shape.hands : part < ANY_CARDS ? part : 0;
        place = fill_up_to(seat * shape.hand, place, rows);
        decode(context, i, sizes->cards[i], column_at(rows, place), rows);
    }
    fill_up_to(cards_in_row(shape), place, rows);
    for (size_t i = 0; i < plan->format.board.count; i++) {
        memset(column_at(rows, board_start(shape) + i), plan->format.board.cards[i], rows->count);
    }
    rows->has_unread = memchr(rows->is_unread, 1, rows->count) != NULL;
}
