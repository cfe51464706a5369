#include "python/parts.h"

#include "lib/core/tally.h"
#include "lib/text/tokenizer.h"
#include "rows/read/cell_cards.h"

enum { MOST_CARDS = HR_MAX_PAIR_CARDS, LONGEST_COPY = 120 /* a batch's offsets have 16 bits */ };

/* One column's share of a batch. */
typedef struct {
    part_reader *reader;
    const data_column *cells;
    size_t first, count;
    hr_card (*cards)[BATCH_ROWS];
} column_run;

typedef struct {
    cell_source source;
    cell_column places;
    char copies[BATCH_ROWS * LONGEST_COPY + HR_CELL_BYTES];
} text_cells;

/* False if the cells are too long for a batch, or all empty. */
static bool find_in_place(const column_run *run, text_cells *out) {
    const data_column *cells = run->cells;
    const size_t at = cells->offset + run->first;
    const size_t start = offset_at(cells, 0, at);
    const size_t bytes = offset_at(cells, 0, at + run->count) - start;
    if (bytes > UINT16_MAX || bytes == 0) {
        return false;
    }
    for (size_t i = 0; i < run->count; i++) {
        out->places.starts[i] = (uint16_t)(offset_at(cells, 0, at + i) - start);
        out->places.ends[i] = (uint16_t)(offset_at(cells, 0, at + i + 1) - start);
    }
    for (size_t i = 0; cells->validity != NULL && i < run->count; i++) {
        const bool is_missing = is_missing_at(cells, at + i);
        run->reader->has_missing_cell[i] |= is_missing;
        out->places.ends[i] = is_missing ? out->places.starts[i] : out->places.ends[i];
    }
    const size_t readable = offset_at(cells, 0, cells->offset + cells->length) - start;
    cell_source *from = &out->source;
    from->text = (const char *)cells->buffers[1] + start;
    while (from->loadable > 0 &&
           (size_t)out->places.starts[from->loadable - 1] + HR_CELL_BYTES > readable) {
        from->loadable--;
    }
    return true;
}

/* Views and dictionaries scatter their text, and the kernel wants it together. */
static void gather(const column_run *run, text_cells *out) {
    const data_column cells = *run->cells;
    const size_t first = run->first;
    size_t end = 0;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const size_t at = cells.offset + first + i;
        char *copy = out->copies + end;
        out->places.starts[i] = (uint16_t)end;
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
            const cell_value value = value_at(run->cells, first + i);
            if (value.kind == VALUE_TEXT && value.length <= LONGEST_COPY) {
                memcpy(copy, value.text, value.length);
                end += value.length;
            } else {
                (value.kind == VALUE_MISSING ? run->reader->has_missing_cell
                                             : run->reader->is_unread)[i] = true;
            }
        }
        out->places.ends[i] = (uint16_t)end;
    }
    memset(out->copies + end, 0, HR_CELL_BYTES);
    out->source.text = out->copies;
}

/* The most cards that a cell is likely to have. One with more is left unread. */
static size_t guess_room(const text_cells *text) {
    const cell_column *places = &text->places;
    uint16_t longest = 0;
    for (size_t i = 0; i < text->source.count; i++) {
        const uint16_t length = places->ends[i] - places->starts[i];
        longest = length > longest ? length : longest;
    }
    size_t i = 0;
    while (places->ends[i] - places->starts[i] != longest) {
        i++;
    }
    const bool is_spaced = longest > 2 && text->source.text[places->starts[i] + 2] == ' ';
    const size_t room = is_spaced ? (longest + 1U) / 3 : longest / 2U;
    return room < 1 ? 1 : room < MOST_CARDS ? room : MOST_CARDS;
}

static bool read_any_spelling(const column_run *run, const text_cells *text, size_t i,
                              size_t room) {
    const size_t start = text->places.starts[i];
    hr_card cards[MOST_CARDS];
    size_t count = 0;
    hr_fault fault;
    if (hr_read_cards(HR_GAME_HIGH, text->source.text + start, text->places.ends[i] - start, cards,
                      room, &count, &fault) != HR_OK) {
        return false;
    }
    for (size_t card = 0; card < room; card++) {
        run->cards[card][i] = card < count ? cards[card] : HR_NO_CARD;
    }
    return true;
}

static size_t read_text(const column_run *run) {
    const hr_decoder *decoder = hr_fastest_kernel()->decode;
    const size_t count = run->count;
    text_cells text;
    text.source = (cell_source){.decoder = decoder->cells, .count = count, .loadable = count};
    if (run->cells->layout != LAYOUT_TEXT || !find_in_place(run, &text)) {
        gather(run, &text);
    }
    const size_t room = guess_room(&text);
    uint8_t is_unread[BATCH_ROWS] = {0};
    decode_column(&text.source, &text.places, room, run->cards[0], is_unread);
    const cell_reading reading = run->reader->reading;
    for (size_t i = 0; reading != READ_AS_TABLE && i < count; i++) {
        is_unread[i] |=
            (run->cards[0][i] == HR_NO_CARD) & (text.places.ends[i] != text.places.starts[i]);
    }
    for (const uint8_t *at = is_unread;
         (at = memchr(at, 1, count - (size_t)(at - is_unread))) != NULL; at++) {
        const size_t i = (size_t)(at - is_unread);
        run->reader->is_unread[i] |=
            reading != READ_AS_CARDS || !read_any_spelling(run, &text, i, room);
    }
    return room;
}

/* HR_NO_CARD unless the value is one card. */
static hr_card card_of(cell_value value) {
    hr_spelled_card spelled;
    if (value.kind == VALUE_TEXT && value.length > 0 &&
        hr_word_cards(value.text, value.length, &spelled, 1) == 1) {
        return spelled.card;
    }
    return is_card_number(value, HR_LARGEST_DECK) ? (hr_card)value.whole : HR_NO_CARD;
}

static size_t read_numbers_or_lists(const column_run *run) {
    size_t room = 0;
    for (size_t i = 0; i < run->count; i++) {
        const cell_value value = value_at(run->cells, run->first + i);
        const bool is_list = value.kind == VALUE_LIST;
        const size_t size = is_list ? value.length : value.kind != VALUE_MISSING;
        run->reader->has_missing_cell[i] |= value.kind == VALUE_MISSING;
        run->reader->is_unread[i] |= size > MOST_CARDS;
        for (size_t item = 0; size <= MOST_CARDS && item < size; item++) {
            if (item == room) {
                memset(run->cards[room++], HR_NO_CARD, BATCH_ROWS);
            }
            const hr_card card =
                card_of(is_list ? value_at(value.items, value.first_item + item) : value);
            run->cards[item][i] = card;
            run->reader->is_unread[i] |= card == HR_NO_CARD;
        }
    }
    return room;
}

static bool is_plain_integers(const data_column *cells) {
    return kind_of_column(cells) == VALUE_WHOLE && cells->inner == NULL && cells->validity == NULL;
}

/* Takes every `step`-th number from `first` on. */
HR_INLINE void narrow_integers(const column_run *run, const data_column *from, size_t width,
                               size_t first, size_t step, hr_card *restrict cards) {
    const char *numbers = (const char *)from->buffers[0] + (from->offset + first) * width;
    uint8_t *restrict is_unread = run->reader->is_unread;
    const uint64_t sign = (uint64_t)(from->layout == LAYOUT_SIGNED) << (8 * width - 1);
    const bool is_padded = from->is_padded && (sign != 0 || from->pad >= 0);
    const uint64_t pad = (uint64_t)from->pad;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const uint64_t number = (unsigned_at(numbers, width, i * step) ^ sign) - sign;
        const bool is_pad = is_padded & (number == pad);
        cards[i] = (hr_card)number | (hr_card)-is_pad;
        is_unread[i] |= (number >= HR_LARGEST_DECK) & !is_pad; /* a negative one is huge */
    }
}

static void read_integers(const column_run *run, const data_column *from, size_t first, size_t step,
                          hr_card *cards) {
    from->width == 1   ? narrow_integers(run, from, 1, first, step, cards)
    : from->width == 2 ? narrow_integers(run, from, 2, first, step, cards)
    : from->width == 4 ? narrow_integers(run, from, 4, first, step, cards)
                       : narrow_integers(run, from, 8, first, step, cards);
}

static size_t read_rows_of_integers(const column_run *run) {
    const data_column *lists = run->cells;
    const size_t at = lists->offset + run->first;
    for (size_t item = 0; item < lists->list_size; item++) {
        read_integers(run, lists->inner, at * lists->list_step + item, lists->list_step,
                      run->cards[item]);
    }
    for (size_t i = 0; lists->validity != NULL && i < run->count; i++) {
        const bool is_missing = is_missing_at(lists, at + i);
        run->reader->has_missing_cell[i] |= is_missing;
        for (size_t item = 0; item < lists->list_size; item++) {
            run->cards[item][i] |= (hr_card)-is_missing;
        }
    }
    return lists->list_size;
}

/* Returns how many card columns it filled. Padding may leave gaps in them. */
static size_t read_column(part_reader *self, const column_slice *slice,
                          hr_card (*cards)[BATCH_ROWS]) {
    const data_column *cells = slice->cells;
    const column_run run = {self, cells, slice->first + self->from, self->count, cards};
    if (is_plain_integers(cells)) {
        read_integers(&run, cells, run.first, 1, cards[0]);
        return 1;
    }
    if (cells->layout == LAYOUT_FIXED_LIST && cells->list_size <= MOST_CARDS &&
        is_plain_integers(cells->inner)) {
        return read_rows_of_integers(&run);
    }
    return kind_of_column(cells) == VALUE_TEXT ? read_text(&run) : read_numbers_or_lists(&run);
}

static bool is_full(const part_cards *part, size_t count) {
    uint8_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences |= part->sizes[i] ^ (uint8_t)part->room;
    }
    return differences == 0;
}

static void append_card_column(part_reader *self, const hr_card *restrict cards, part_cards *part) {
    const size_t count = self->count;
    uint8_t *restrict sizes = part->sizes;
    if (part->room < MOST_CARDS && is_full(part, count)) {
        memcpy(part->at[part->room++], cards, count);
        for (size_t i = 0; i < count; i++) {
            sizes[i] += cards[i] != HR_NO_CARD;
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (cards[i] != HR_NO_CARD && sizes[i] == MOST_CARDS) {
            self->is_unread[i] = true;
        } else if (cards[i] != HR_NO_CARD) {
            if (sizes[i] == part->room) {
                memset(part->at[part->room++], HR_NO_CARD, count);
            }
            part->at[sizes[i]++][i] = cards[i];
        }
    }
}

static void count_cards(part_cards *part, size_t count) {
    uint8_t *restrict sizes = part->sizes;
    for (size_t card = 0; card < part->room; card++) {
        const hr_card *restrict cards = part->at[card];
        for (size_t i = 0; i < count; i++) {
            sizes[i] += cards[i] != HR_NO_CARD;
        }
    }
}

void open_part_reader(part_reader *self, cell_reading reading, size_t from, size_t total) {
    *self = (part_reader){from, total - from < BATCH_ROWS ? total - from : BATCH_ROWS,
                          .reading = reading};
}

void read_part(part_reader *self, const slice_list *slices, unsigned part, part_cards *out) {
    out->room = 0;
    memset(out->sizes, 0, sizeof out->sizes);
    for (const column_slice *slice = slices->at; slice < slices->at + slices->count; slice++) {
        if (slice->part == part && out->room == 0 && slice->cells->layout != LAYOUT_FIXED_LIST) {
            out->room = read_column(self, slice, out->at);
            count_cards(out, self->count);
        } else if (slice->part == part) {
            _Alignas(64) hr_card later[MOST_CARDS][BATCH_ROWS];
            for (size_t card = 0, room = read_column(self, slice, later); card < room; card++) {
                append_card_column(self, later[card], out);
            }
        }
    }
}

void place_part(const part_cards *cards, size_t size, size_t place, batch *rows) {
    for (size_t card = 0; card < size; card++) {
        if (card < cards->room) {
            memcpy(column_at(rows, place + card), cards->at[card], rows->count);
        } else {
            memset(column_at(rows, place + card), HR_NO_CARD, rows->count);
        }
    }
}
