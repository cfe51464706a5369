/* The slow path for one row of columns in Arrow's layout. */
#include "lib/core/cards.h"
#include "rows/read/arrow_reader.h"
#include "rows/read/equity_cells.h"

#include <inttypes.h>

typedef struct {
    const row_format *format;
    word_lister lister; /* its list is NULL unless the row is read as a table's */
    row *dealt;
    located_fault *bad;
} row_reader;

static hr_status locate_in(const row_reader *self, const char *text) {
    self->bad->column = hr_count_characters(text, self->bad->fault.offset) + 1;
    return self->bad->fault.status;
}

static hr_status add_text(row_reader *self, size_t place, cell_value value) {
    row *dealt = self->dealt;
    hr_fault *fault = &self->bad->fault;
    word_list *list = self->lister.list;
    if (list != NULL) {
        list->text = value.text;
        list->length = value.length;
        list->count = 0;
        list->are_chosen = true;
        return list_words_of_cell(&self->lister, place, (cell){0, value.length}, fault) == HR_OK
                   ? read_words(self->format, list, dealt, fault)
                   : fault->status;
    }
    return append_text_cards(self->format->game, value.text, value.length, dealt->cards, HR_DECK,
                             &dealt->count, fault) == HR_OK
               ? HR_OK
               : locate_in(self, value.text);
}

static hr_status add_number(const row_reader *self, size_t place, int64_t number) {
    const hr_card deck_end = hr_deck_end(&hr_games[self->format->game]);
    row *dealt = self->dealt;
    const char *quote = self->lister.list != NULL ? "'" : ""; /* as a cell of a file has */
    if (number < 0 || number >= deck_end) {
        return hr_refuse(&self->bad->fault, HR_ERROR_CARD, 0,
                         "%s%" PRId64 "%s is not a card number (0 to %d)", quote, number, quote,
                         deck_end - 1);
    }
    if (dealt->count == HR_DECK) {
        return refuse_too_many_cards(0, &self->bad->fault);
    }
    dealt->cards[dealt->count] = (hr_card)number;
    dealt->written[dealt->count++] =
        (written_card){.spelled.card = (hr_card)number, .cell = place, .is_number = true};
    return HR_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the column's few levels
static hr_status add_value(row_reader *self, size_t place, cell_value value) {
    hr_fault *fault = &self->bad->fault;
    hr_status status = HR_OK;
    switch (value.kind) {
    case VALUE_TEXT:
        return add_text(self, place, value);
    case VALUE_WHOLE:
        return add_number(self, place, value.whole);
    case VALUE_LIST:
        for (size_t i = 0; status == HR_OK && i < value.length; i++) {
            status = add_value(self, place, value_at(value.items, value.first_item + i));
        }
        return status;
    case VALUE_REAL:
        return value.length > 0
                   ? hr_refuse(fault, HR_ERROR_CARD, 0, "%zu is not a card number", value.length)
                   : hr_refuse(fault, HR_ERROR_CARD, 0, "%g is not a card", value.real);
    case VALUE_OTHER:
        return hr_refuse(fault, HR_ERROR_CARD, 0,
                         "a struct or other object is not a card; write it as text or a number");
    default:
        return value.kind == VALUE_PAD || self->lister.list != NULL
                   ? HR_OK
                   : hr_refuse(fault, HR_ERROR_CARD, 0, "None is not a card");
    }
}

static hr_status read_line(const row_reader *self, cell_value value) {
    row *dealt = self->dealt;
    hr_fault *fault = &self->bad->fault;
    if (parse_row(self->format, value.text, value.length, dealt, fault) != HR_OK) {
        return locate_in(self, value.text);
    }
    row_shape counted;
    dealt->in_cell[0] = (uint8_t)dealt->count;
    dealt->is_plain =
        count_divides(self->format, dealt->count, &counted) && counted.hand == dealt->shape.hand;
    return dealt->is_blank ? hr_refuse(fault, HR_ERROR_COUNT, 0, "there are no cards") : HR_OK;
}

static hr_status read_parts(row_reader *self, cell_value list) {
    unsigned sizes[3] = {0};
    for (size_t part = 0; part < list.length; part++) {
        const size_t before = self->dealt->count;
        if (add_value(self, 0, value_at(list.items, list.first_item + part)) != HR_OK) {
            return self->bad->fault.status;
        }
        sizes[part] = (unsigned)(self->dealt->count - before);
    }
    return deal_numbers(self->format, sizes, self->dealt, &self->bad->fault);
}

static hr_status read_opponents(const row_reader *self, column_slice slice, size_t index) {
    const cell_value value = value_at(slice.cells, slice.first + index);
    char spelled[32];
    hr_text text = hr_text_in(spelled, sizeof spelled);
    if (value.kind == VALUE_TEXT) {
        hr_text_add_bytes(&text, value.text, value.length);
    } else if (value.kind == VALUE_WHOLE || value.kind == VALUE_REAL) {
        hr_text_format(&text, "%g", value.kind == VALUE_WHOLE ? (double)value.whole : value.real);
    }
    return take_opponents(self->format, spelled, trim_cell(spelled, (cell){0, strlen(spelled)}),
                          self->dealt, &self->bad->fault);
}

hr_status read_arrow_row(const reader *from, void *state, const line *text, row *out,
                         located_fault *bad) {
    (void)state;
    const read_plan *plan = from->plan;
    const arrow_rows *columns = from->context;
    word_list list;
    row_reader self = {&plan->format, {&plan->format, .list = &list}, out, bad};
    self.lister.list = columns->reading == READ_AS_TABLE ? &list : NULL;
    bad->column = NOWHERE;
    bad->line = out->count = 0;
    out->is_blank = out->is_plain = false;
    out->has_parts = plan->chosen.columns[0].part != ANY_CARDS;
    unsigned sizes[3] = {0};
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const cell_value value =
            value_at(columns->at[i].cells, columns->at[i].first + text->offset);
        if (columns->reading == READ_AS_LINES && value.kind == VALUE_TEXT) {
            return read_line(&self, value);
        }
        if (columns->reading == READ_AS_LINES && value.kind == VALUE_LIST &&
            may_be_parts(self.format, value.length) && kind_of_column(value.items) >= VALUE_TEXT) {
            return read_parts(&self, value);
        }
        const size_t before = out->count;
        if (add_value(&self, i, value) != HR_OK) {
            return bad->fault.status;
        }
        const size_t part = plan->chosen.columns[i].part;
        out->in_cell[i] = (uint8_t)(out->count - before);
        sizes[part < 2 ? part : self.format->hands % 3] += out->in_cell[i];
    }
    if (columns->reading == READ_AS_TABLE) {
        const hr_status status = deal_cells(plan, NULL, out, &bad->fault);
        return status == HR_OK && plan->format.opponents_column != NULL
                   ? read_opponents(&self, columns->at[plan->chosen.count], (size_t)text->offset)
                   : status;
    }
    out->is_plain = true;
    return check_streets(plan, out->in_cell, &bad->fault) == HR_OK
               ? deal_numbers(self.format, out->has_parts ? sizes : NULL, out, &bad->fault)
               : bad->fault.status;
}

// NOLINTNEXTLINE(misc-no-recursion): as add_value
cell_content content_of_value(const read_plan *plan, cell_value value, size_t *cards) {
    *cards = is_card_number(value, hr_deck_end(&hr_games[plan->format.game]));
    if (value.kind == VALUE_TEXT) {
        return content_of_cell(plan, value.text, (cell){0, value.length}, cards);
    }
    cell_content content = *cards > 0                                                ? CELL_CARDS
                           : value.kind == VALUE_MISSING || value.kind >= VALUE_LIST ? CELL_BLANK
                                                                                     : CELL_TEXT;
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.length && content != CELL_TEXT; i++) {
        size_t more = 0;
        const cell_content item =
            content_of_value(plan, value_at(value.items, value.first_item + i), &more);
        content = item >= CELL_TEXT ? item : content;
        *cards += more;
    }
    return content;
}
