#include "rows/read/table_batch.h"

#include "rows/read/cell_cards.h"

#include <string.h>

static bool has_board_columns(const table *layout) {
    return layout->chosen.columns[layout->chosen.count - 1].part == THE_BOARD;
}

static bool allows_ragged_rows(const reader *self) {
    const row_format *format = self->format;
    return (format->annotating || (format->mixed && has_board_columns(self->table))) &&
           !format->board_size_given;
}

/* A ragged batch needs room for the most cards that each column has had. False if those are more
 * than a hand or a board has. */
static bool widen(const column_list *chosen, const cell_sizes *old, cell_sizes *sizes) {
    unsigned in_part[THE_BOARD + 1] = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        const uint8_t part = chosen->columns[i].part;
        const bool may_differ = part != SOME_HAND && old->cards[i] > sizes->cards[i];
        sizes->cards[i] = may_differ ? old->cards[i] : sizes->cards[i];
        in_part[part] += sizes->cards[i];
        if (part != SOME_HAND &&
            in_part[part] > (part == THE_BOARD ? HR_MAX_BOARD : sizes->shape.hand)) {
            return false;
        }
    }
    sizes->shape.board = in_part[THE_BOARD];
    return true;
}

void learn_cell_sizes(const reader *self, const row *accepted, cell_sizes *sizes) {
    const column_list *chosen = &self->table->chosen;
    cell_sizes own = {.is_known = true, .shape = accepted->shape};
    /* Labels and groups can move cards, or divide them another way than their count would. */
    for (size_t i = 0; i < accepted->count; i++) {
        const written_card *card = &accepted->written[i];
        if (!accepted->is_from_cells || card->label != HR_LABEL_NONE ||
            (i > 0 && card->cell == card[-1].cell &&
             (card->group != card[-1].group || card->run != card[-1].run) &&
             chosen->columns[card->cell].part == ANY_CARDS)) {
            return;
        }
        own.cards[card->cell]++;
    }
    cell_sizes wider = own;
    if (own.shape.hand > 0 && self->format->input != INPUT_UCI) {
        *sizes = allows_ragged_rows(self) && widen(chosen, sizes, &wider) ? wider : own;
    }
}

/* The kernel loads past a cell, so a chunk's last rows are left out. */
static size_t count_loadable_rows(const batch *rows, size_t readable) {
    size_t count = rows->count;
    while (count > 0 && rows->starts[count] + HR_CELL_BYTES > readable) {
        count--;
    }
    return count;
}

/* A part's columns come one after another, and it is filled up to its size with HR_NO_CARD. */
static size_t start_of_column(const table_column *chosen, size_t place, batch *rows) {
    const row_shape shape = rows->shape;
    const size_t start = chosen == NULL              ? cards_in_row(shape)
                         : chosen->part == THE_BOARD ? board_start(shape)
                         : chosen->part < ANY_CARDS  ? (size_t)chosen->part * shape.hand
                                                     : 0;
    for (; place < start; place++) {
        memset(column_at(rows, place), HR_NO_CARD, rows->count);
    }
    return place;
}

/* A row without cards may be blank, unless it starts with a letter or a digit. */
static void leave_blank_rows(batch *rows) {
    const size_t count = rows->count;
    uint8_t common_bits[BATCH_ROWS];
    memset(common_bits, HR_NO_CARD, count);
    for (size_t place = 0; place < cards_in_row(rows->shape); place++) {
        const hr_card *cards = column_at(rows, place);
        for (size_t i = 0; i < count; i++) {
            common_bits[i] &= cards[i];
        }
    }
    for (const uint8_t *at = common_bits;
         (at = memchr(at, HR_NO_CARD, count - (size_t)(at - common_bits))) != NULL; at++) {
        const char first = rows->text[rows->starts[at - common_bits]];
        rows->is_unread[at - common_bits] |=
            !hr_is_digit(first) && (unsigned)((first | 0x20) - 'a') >= 26;
    }
}

void read_table_batch(const reader *self, const cell_sizes *sizes, const chunk *rest, batch *rows) {
    const column_list *chosen = &self->table->chosen;
    cell_column cells[MAX_PLACES];
    find_cell_columns(self->table, self->decoder->cells, rest, rows, cells);
    if (rows->count == 0) {
        return;
    }
    rows->shape = sizes->shape;
    rows->is_ragged = allows_ragged_rows(self);
    const cell_source from = {.decoder = self->decoder->cells,
                              .input = self->format->input,
                              .is_json = self->table->delimiter == HR_JSON,
                              .text = rows->text,
                              .count = rows->count,
                              .loadable = count_loadable_rows(rows, rest->length)};
    size_t place = 0;
    for (size_t i = 0; i < chosen->count; place += sizes->cards[i++]) {
        place = start_of_column(&chosen->columns[i], place, rows);
        decode_column(&from, &cells[i], sizes->cards[i], column_at(rows, place), rows->is_unread);
    }
    start_of_column(NULL, place, rows);
    if (self->format->annotating) { /* elsewhere such a row has no rank, and is read again anyway */
        leave_blank_rows(rows);
    }
    rows->has_unread = memchr(rows->is_unread, 1, rows->count) != NULL;
}
