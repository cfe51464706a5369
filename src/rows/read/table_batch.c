#include "rows/read/table_batch.h"

#include "lib/core/tally.h"
#include "lib/text/spelling.h"
#include "rows/read/cell_columns.h"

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

enum { BLANK = 1, QUOTE = 2, OPENING = 4, CLOSING = 8 };

/* Passes over bytes of these kinds. */
static inline void skip_kinds(const char *text, size_t length, unsigned wanted, size_t *at) {
    static const uint8_t kinds[256] = {
        [' '] = BLANK,   [','] = BLANK,   ['\''] = BLANK,  ['"'] = QUOTE,
        ['['] = OPENING, ['('] = OPENING, [']'] = CLOSING, [')'] = CLOSING};
    while (*at < length && (kinds[(uint8_t)text[*at]] & wanted) != 0) {
        ++*at;
    }
}

/* The ways in which a cell's cards can be spelled. Each gets a loop of its own. */
typedef enum { FACE_FIRST, SUIT_FIRST, NUMBERS } spelling;

HR_INLINE size_t read_one(spelling how, const char *text, size_t length, hr_card *card) {
    hr_spelled_card spelled = {0};
    unsigned number = 0;
    const size_t size = how == NUMBERS
                            ? read_small_number(text, length, 0, HR_DECK - 1, &number)
                            : hr_read_face_and_suit(text, length, how == FACE_FIRST, &spelled);
    *card = how == NUMBERS ? (hr_card)number : spelled.card;
    return size;
}

/* The length of what stands between the first two cards. A dash stands alone, and between text. */
HR_INLINE size_t measure_gap(spelling how, const char *text, size_t length) {
    size_t size = 0;
    skip_kinds(text, length, BLANK | QUOTE, &size);
    return size + (size == 0 && how != NUMBERS && length > 0 && text[0] == '-');
}

/* Reads cards from `*at` on, as long as the same stands between them. Returns their number. */
HR_INLINE size_t read_run(spelling how, const char *text, size_t length, size_t room, size_t *at,
                          hr_card *cards) {
    size_t end = *at;
    size_t size = room > 0 ? read_one(how, text + end, length - end, cards) : 0;
    if (size == 0) {
        return 0;
    }
    end += size;
    const char *gap = text + end;
    const size_t gap_size = measure_gap(how, gap, length - end);
    size_t count = 1;
    for (; count < room && end + gap_size < length && (how != NUMBERS || gap_size > 0); count++) {
        size_t same = 0;
        while (same < gap_size && text[end + same] == gap[same]) {
            same++;
        }
        size = read_one(how, text + end + same, length - end - same, &cards[count * BATCH_ROWS]);
        if (same < gap_size || size == 0) {
            break;
        }
        end += same + size;
    }
    *at = end;
    return count;
}

/* Reads a cell whose cards all have the same between them, so that it has no groups. False for any
 * other, and for more cards than there is room for. */
static inline bool read_plain_cell(input_kind input, const char *text, size_t length, size_t room,
                                   hr_card *cards) {
    size_t at = 0;
    skip_kinds(text, length, BLANK | QUOTE | OPENING, &at);
    const size_t count = input != INPUT_TEXT ? read_run(NUMBERS, text, length, room, &at, cards)
                         : at < length && hr_starts_with_face(text + at)
                             ? read_run(FACE_FIRST, text, length, room, &at, cards)
                             : read_run(SUIT_FIRST, text, length, room, &at, cards);
    for (size_t i = count; i < room; i++) {
        cards[i * BATCH_ROWS] = HR_NO_CARD;
    }
    skip_kinds(text, length, BLANK | QUOTE | CLOSING, &at);
    return at == length || (count == 0 && means_no_cards(text, length));
}

/* JSON's escapes, which Python writes for suit symbols, are replaced in a copy. */
static bool read_escaped_cell(const reader *self, const char *text, size_t length, size_t room,
                              hr_card *cards) {
    char copy[256];
    return self->table->delimiter == HR_JSON && length <= sizeof copy &&
           read_plain_cell(self->format->input, copy,
                           unescape_json(memcpy(copy, text, length), length), room, cards);
}

/* Returns how many rows the kernel took: it loads past a cell, so a chunk's last are left out. */
static size_t decode_letters(const hr_cell_decoder *decoder, cell_column *cells, size_t place,
                             size_t room, size_t readable, const batch *rows, uint8_t *undecoded) {
    const size_t count = rows->count;
    uint8_t lengths[BATCH_ROWS] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint16_t length = cells->ends[i] - cells->starts[i];
        lengths[i] = length < UINT8_MAX ? (uint8_t)length : UINT8_MAX;
    }
    size_t taken = count;
    while (taken > 0 && rows->starts[taken] + HR_CELL_BYTES > readable) {
        taken--;
    }
    taken = taken < count ? taken / 64 * 64 : count;
    memset(cells->starts + count, 0, (BATCH_ROWS - count) * sizeof cells->starts[0]);
    hr_columns columns;
    view_columns(rows, place, room, &columns);
    decoder->decode(rows->text, cells->starts, lengths, taken, room, &columns, undecoded);
    return taken;
}

/* Fills `room` card columns from `place` on. */
static void decode_column(const reader *self, cell_column *cells, size_t place, size_t room,
                          size_t readable, batch *rows) {
    const hr_cell_decoder *decoder = self->decoder->cells;
    const input_kind input = self->format->input;
    const size_t count = rows->count;
    uint8_t undecoded[BATCH_ROWS];
    const size_t taken =
        decoder->decode != NULL && input == INPUT_TEXT && room <= HR_CELL_CARDS
            ? decode_letters(decoder, cells, place, room, readable, rows, undecoded)
            : 0;
    memset(undecoded + taken, 1, count - taken);
    const uint8_t *first = memchr(undecoded, 1, count);
    uint16_t left[BATCH_ROWS];
    size_t left_count = 0;
    for (size_t i = first != NULL ? (size_t)(first - undecoded) : count; i < count; i++) {
        left[left_count] = (uint16_t)i;
        left_count += undecoded[i];
    }
    for (size_t next = 0; next < left_count; next++) {
        const size_t i =
            left[next]; // NOLINT(clang-analyzer-core.uninitialized.Assign): flags are 0 or 1
        const char *text = rows->text + cells->starts[i];
        const size_t length = (size_t)(cells->ends[i] - cells->starts[i]);
        hr_card *cards = column_at(rows, place) + i;
        if (!read_plain_cell(input, text, length, room, cards) &&
            !read_escaped_cell(self, text, length, room, cards)) {
            rows->is_unread[i] = true;
        }
    }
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
    size_t place = 0;
    for (size_t i = 0; i < chosen->count; place += sizes->cards[i++]) {
        place = start_of_column(&chosen->columns[i], place, rows);
        decode_column(self, &cells[i], place, sizes->cards[i], rest->length, rows);
    }
    start_of_column(NULL, place, rows);
    if (self->format->annotating) { /* elsewhere such a row has no rank, and is read again anyway */
        leave_blank_rows(rows);
    }
    rows->has_unread = memchr(rows->is_unread, 1, rows->count) != NULL;
}
