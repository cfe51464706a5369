/* The fast path for columns in Arrow's layout. */
#include "rows/read/arrow_reader.h"

#include "lib/core/tally.h"
#include "rows/read/cell_cards.h"
#include "rows/read/cell_sizes.h"

enum { LONGEST_COPY = 120 /* a batch's offsets have 16 bits */ };

typedef struct {
    cell_sizes sizes;
    /* What follows is filled in for each column of a batch. */
    const reader *self;
    const data_column *cells;
    size_t from, first; /* the batch's first row, in the source and in the column */
    bool is_strict;     /* so a missing cell makes its row bad */
    cell_source source;
    cell_column places;
    char copies[BATCH_ROWS * LONGEST_COPY + HR_CELL_BYTES];
} arrow_state;

/* False if the cells are too long for a batch, or all empty. */
static bool find_in_place(arrow_state *state, batch *rows) {
    const data_column *cells = state->cells;
    cell_column *places = &state->places;
    const size_t count = rows->count;
    const size_t at = cells->offset + state->first;
    const size_t start = offset_at(cells, 0, at);
    const size_t bytes = offset_at(cells, 0, at + count) - start;
    if (bytes > UINT16_MAX || bytes == 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        places->starts[i] = (uint16_t)(offset_at(cells, 0, at + i) - start);
        places->ends[i] = (uint16_t)(offset_at(cells, 0, at + i + 1) - start);
    }
    for (size_t i = 0; cells->validity != NULL && i < count; i++) {
        const bool is_missing = is_missing_at(cells, at + i);
        rows->is_unread[i] |= is_missing & state->is_strict;
        places->ends[i] = is_missing ? places->starts[i] : places->ends[i];
    }
    state->source.cells.text = (const char *)cells->buffers[1] + start;
    state->source.cells.readable = offset_at(cells, 0, cells->offset + cells->length) - start;
    return true;
}

/* Views and dictionaries scatter their text, and the kernel wants it together. */
static void gather(arrow_state *state, batch *rows) {
    const data_column cells = *state->cells;
    const size_t first = state->first;
    size_t end = 0;
    for (size_t i = 0, count = rows->count; i < count; i++) {
        const size_t at = cells.offset + first + i;
        char *copy = state->copies + end;
        state->places.starts[i] = (uint16_t)end;
        size_t length = 0;
        const char *text = cells.layout == LAYOUT_TEXT_VIEWS && !is_missing_at(&cells, at)
                               ? view_at(&cells, at, &length)
                               : NULL;
        if (text != NULL && length <= MOST_INLINE_BYTES + 4) {
            const size_t tail = (length > MOST_INLINE_BYTES ? length : MOST_INLINE_BYTES) - 4;
            memcpy(copy, text, MOST_INLINE_BYTES);
            memcpy(copy + tail, text + tail, 4);
            end += length;
        } else {
            const cell_value value = value_at(state->cells, first + i);
            if (value.kind == VALUE_TEXT && value.length <= LONGEST_COPY) {
                memcpy(copy, value.text, value.length);
                end += value.length;
            } else {
                rows->is_unread[i] |= value.kind != VALUE_MISSING || state->is_strict;
            }
        }
        state->places.ends[i] = (uint16_t)end;
    }
    memset(state->copies + end, 0, HR_CELL_BYTES);
    state->source.cells.text = state->copies;
    state->source.cells.readable = end + HR_CELL_BYTES;
}

static void read_text(arrow_state *state, size_t room, hr_card *cards, batch *rows) {
    if (state->cells->layout != LAYOUT_TEXT || !find_in_place(state, rows)) {
        gather(state, rows);
    }
    decode_column(&state->source, &state->places, room, cards, rows->is_unread);
}

/* HR_NO_CARD unless the value is one card. */
static hr_card card_of(const row_format *format, cell_value value) {
    hr_spelled_card spelled;
    if (value.kind == VALUE_TEXT && value.length > 0 && format->na_count == 0 &&
        hr_word_cards(value.text, value.length, &spelled, 1) == 1) {
        return spelled.card;
    }
    return is_card_number(value, HR_LARGEST_DECK) ? (hr_card)value.whole : HR_NO_CARD;
}

static void read_values(arrow_state *state, size_t room, hr_card *cards, batch *rows) {
    memset(cards, HR_NO_CARD, room * BATCH_ROWS);
    for (size_t i = 0; i < rows->count; i++) {
        const cell_value value = value_at(state->cells, state->first + i);
        const bool is_list = value.kind == VALUE_LIST;
        for (size_t k = 0; k < (is_list ? value.length : 1) && !rows->is_unread[i]; k++) {
            const cell_value item = is_list ? value_at(value.items, value.first_item + k) : value;
            const hr_card card = card_of(&state->self->plan->format, item);
            if (card != HR_NO_CARD && k < room) {
                cards[k * BATCH_ROWS + i] = card;
            } else {
                rows->is_unread[i] =
                    item.kind != VALUE_PAD && (item.kind != VALUE_MISSING || state->is_strict);
            }
        }
    }
}

static bool is_plain_integers(const data_column *cells) {
    return kind_of_column(cells) == VALUE_WHOLE && cells->inner == NULL && cells->validity == NULL;
}

/* Takes every `step`-th number from `first` on. */
HR_INLINE void narrow_integers(batch *rows, const data_column *from, size_t width, size_t first,
                               size_t step, hr_card *restrict cards) {
    const char *numbers = (const char *)from->buffers[0] + (from->offset + first) * width;
    uint8_t *restrict is_unread = rows->is_unread;
    const uint64_t sign = (uint64_t)(from->layout == LAYOUT_SIGNED) << (8 * width - 1);
    const bool is_padded = from->is_padded && (sign != 0 || from->pad >= 0);
    const uint64_t pad = (uint64_t)from->pad;
    for (size_t i = 0, count = rows->count; i < count; i++) {
        const uint64_t number = (unsigned_at(numbers, width, i * step) ^ sign) - sign;
        const bool is_pad = is_padded & (number == pad);
        cards[i] = (hr_card)number | (hr_card)-is_pad;
        is_unread[i] |= (number >= HR_LARGEST_DECK) & !is_pad; /* a negative one is huge */
    }
}

static void read_integers(batch *rows, const data_column *from, size_t first, size_t step,
                          hr_card *cards) {
    from->width == 1   ? narrow_integers(rows, from, 1, first, step, cards)
    : from->width == 2 ? narrow_integers(rows, from, 2, first, step, cards)
    : from->width == 4 ? narrow_integers(rows, from, 4, first, step, cards)
                       : narrow_integers(rows, from, 8, first, step, cards);
}

static void read_rows_of_integers(const arrow_state *state, size_t room, hr_card *cards,
                                  batch *rows) {
    const data_column *lists = state->cells;
    const size_t at = lists->offset + state->first;
    const size_t count = rows->count;
    const data_column *items = lists->inner;
    const bool are_plain_bytes = items->width == 1 && !items->is_padded &&
                                 room == lists->list_size && room == lists->list_step &&
                                 room <= HR_MAX_PAIR_CARDS && lists->validity == NULL &&
                                 state->is_strict && rows->ragged == EVEN_ROWS;
    if (are_plain_bytes) { /* no check is needed: any number that is not a card gets no rank */
        hr_columns columns;
        view_columns(rows, (size_t)(cards - rows->cards) / BATCH_ROWS, room, &columns);
        state->self->decoder->split_rows((const uint8_t *)items->buffers[0] + items->offset +
                                             at * room,
                                         count * room, room, room, count, &columns);
        return;
    }
    for (size_t item = 0; item < lists->list_size; item++) {
        hr_card surplus[BATCH_ROWS];
        read_integers(rows, lists->inner, at * lists->list_step + item, lists->list_step,
                      item < room ? cards + item * BATCH_ROWS : surplus);
        for (size_t i = 0; item >= room && i < count; i++) {
            rows->is_unread[i] |= surplus[i] != HR_NO_CARD;
        }
    }
    for (size_t i = 0; lists->validity != NULL && i < count; i++) {
        const bool is_missing = is_missing_at(lists, at + i);
        rows->is_unread[i] |= is_missing & state->is_strict;
        for (size_t item = 0; item < room; item++) {
            cards[item * BATCH_ROWS + i] |= (hr_card)-is_missing;
        }
    }
}

static void decode_cells(void *context, size_t index, size_t room, hr_card *cards, batch *rows) {
    arrow_state *state = context;
    const arrow_rows *columns = state->self->context;
    const column_slice *slice = &columns->at[index];
    const data_column *cells = state->cells = slice->cells;
    state->first = slice->first + state->from;
    state->source.cells.groups_from = columns->reading == READ_AS_CARDS ? 1
                                      : columns->reading == READ_AS_LINES
                                          ? SIZE_MAX
                                          : first_group_allowed(state->self->plan, index);
    if (room == 1 && is_plain_integers(cells)) {
        read_integers(rows, cells, state->first, 1, cards);
    } else if (cells->layout == LAYOUT_FIXED_LIST && room > 0 && is_plain_integers(cells->inner)) {
        read_rows_of_integers(state, room, cards, rows);
    } else {
        (kind_of_column(cells) == VALUE_TEXT ? read_text : read_values)(state, room, cards, rows);
    }
}

static bool read_batch(const reader *self, void *context, const chunk *rest, buffer *ignored,
                       batch *rows, failure *why) {
    (void)ignored;
    (void)why;
    arrow_state *state = context;
    if (state->sizes.shape.hand > 0) {
        state->self = self;
        state->from = (size_t)rest->offset;
        state->is_strict = ((const arrow_rows *)self->context)->reading != READ_AS_TABLE;
        rows->bytes = rows->count = rest->length < BATCH_ROWS ? rest->length : BATCH_ROWS;
        memset(rows->is_unread, 0, rows->count);
        state->source = (cell_source){.decoder = self->decoder->cells,
                                      .format = state->is_strict ? NULL : &self->plan->format,
                                      .cells.count = rows->count};
        fill_batch(self->plan, &state->sizes, decode_cells, state, rows);
    }
    return true;
}

static void learn(const reader *self, void *state, const line *text, const row *accepted) {
    (void)text;
    const arrow_rows *columns = self->context;
    bool may_differ = false;
    for (size_t i = 0; i < self->plan->chosen.count; i++) {
        const data_column *cells = columns->at[i].cells;
        cells = cells->layout == LAYOUT_FIXED_LIST ? cells->inner : cells;
        may_differ |= !is_plain_integers(cells) || cells->is_padded;
    }
    const raggedness ragged = columns->reading == READ_AS_TABLE
                                  ? raggedness_of_table(self->plan, accepted)
                              : !may_differ         ? EVEN_ROWS
                              : accepted->has_parts ? RAGGED_HANDS
                                                    : RAGGED_BY_COUNT;
    learn_cell_sizes(self->plan, accepted, ragged, &((arrow_state *)state)->sizes);
}

source source_of_rows(size_t count) {
    static char unused[MOST_ARROW_ROWS];
    return source_of_memory(unused, count);
}

reader arrow_reader(const read_plan *plan, const arrow_rows *columns, size_t count) {
    return (reader){.plan = plan,
                    .decoder = hr_fastest_kernel()->decode,
                    .state_size = sizeof(arrow_state),
                    .zeroed_size = sizeof(cell_sizes),
                    .read_batch = read_batch,
                    .read_row = read_arrow_row,
                    .learn = learn,
                    .context = columns,
                    .row_bytes = 1,
                    .header.rows = count};
}
