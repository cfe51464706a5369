#include "rows/read/table_batch.h"

#include "lib/core/tally.h"
#include "rows/read/patterns.h"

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

/* One column's cells, without their quotes. */
typedef struct {
    uint16_t starts[BATCH_ROWS], ends[BATCH_ROWS];
} cell_column;

static size_t first_mark(const hr_cell_index *index, size_t row_number) {
    return row_number > 0 ? index->line_ends[row_number - 1] + 1U : 0;
}

static void place_lines(const hr_cell_index *index, size_t length, batch *rows) {
    const char *text = rows->text;
    rows->starts[0] = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const uint32_t end = index->marks[index->line_ends[i]];
        rows->ends[i] = end;
        rows->starts[i + 1] =
            end + 1 + (text[end] == '\r' && end + 1 < length && text[end + 1] == '\n');
    }
    rows->bytes = rows->starts[rows->count];
}

/* A row must have as many cells as the header, or one more that is empty; without a header, enough.
 */
static void check_widths(const table *layout, const hr_cell_index *index, uint16_t *first_marks,
                         batch *rows) {
    const size_t least = full_width(layout);
    const size_t most = layout->width != 0 ? least : SIZE_MAX;
    for (size_t i = 0, first = 0; i < rows->count; first = index->line_ends[i++] + 1U) {
        const size_t last = index->line_ends[i];
        size_t cells = last - first + 1;
        if (HR_UNLIKELY(cells - 1 == most) && index->marks[last - 1] + 1 == index->marks[last]) {
            cells--;
            rows->ends[i]--;
        }
        const bool fits = cells >= least && cells <= most;
        rows->is_unread[i] = !fits || starts_a_comment(rows->text + rows->starts[i],
                                                       rows->ends[i] - rows->starts[i]);
        first_marks[i] = fits ? (uint16_t)first : 0;
    }
}

static void find_csv_column(const hr_cell_index *index, const uint16_t *first_marks, size_t at,
                            const batch *rows, cell_column *found) {
    const uint16_t *marks = index->marks + at;
    for (size_t i = 0; i < rows->count; i++) {
        const bool is_read = !rows->is_unread[i];
        const unsigned start = !is_read ? 0
                               : at > 0 ? marks[first_marks[i] - 1] + 1U
                                        : rows->starts[i];
        const unsigned has_quotes = is_read && rows->text[start] == '"';
        found->starts[i] = (uint16_t)(start + has_quotes);
        found->ends[i] = (uint16_t)(is_read ? marks[first_marks[i]] - has_quotes : 0);
    }
}

enum { REMEMBERED_KEYS = 32, KEY_BYTES = 48 };

/* Objects nearly always list their keys alike, so each position remembers its last one. */
typedef struct {
    char spelling[KEY_BYTES];
    size_t length; /* 0 if none is remembered */
    size_t column; /* among the chosen; their count if it is none of them */
} known_key;

static size_t column_of_key(const column_list *chosen, const char *text, cell key,
                            known_key *known) {
    const size_t length = key.end - key.start;
    if (length == known->length && memcmp(text + key.start, known->spelling, length) == 0) {
        return known->column;
    }
    size_t column = 0;
    while (column < chosen->count && !key_is_named(text, key, &chosen->columns[column])) {
        column++;
    }
    known->length = length <= KEY_BYTES ? length : 0;
    known->column = column;
    memcpy(known->spelling, text + key.start, known->length);
    return column;
}

/* False if the line is not one object, or has a chosen key twice. */
static bool find_members(const column_list *chosen, const hr_cell_index *index, size_t i,
                         batch *rows, known_key *known, cell_column *found) {
    const char *text = rows->text;
    const size_t start = rows->starts[i];
    json_walker walker = {.end = --rows->ends[i]};
    if (walker.end + 1 == start || text[start] != '{' || text[walker.end] != '}') {
        return false;
    }
    size_t member = 0;
    for (size_t mark = first_mark(index, i); mark < index->line_ends[i]; mark++) {
        cell key;
        cell value;
        if (!json_step(&walker, text, index->marks[mark], &key, &value)) {
            continue;
        }
        const size_t column = column_of_key(chosen, text, key, &known[member++ % REMEMBERED_KEYS]);
        if (column < chosen->count) {
            value = content_of(text, value);
            walker.is_broken |= found[column].ends[i] != 0;
            found[column].starts[i] = (uint16_t)value.start;
            found[column].ends[i] = (uint16_t)value.end;
        }
    }
    return !walker.is_broken && walker.depth == 0;
}

static void find_json_columns(const column_list *chosen, const hr_cell_index *index, batch *rows,
                              cell_column *found) {
    known_key known[REMEMBERED_KEYS] = {0};
    memset(found, 0, chosen->count * sizeof *found);
    for (size_t i = 0; i < rows->count; i++) {
        rows->is_unread[i] = !find_members(chosen, index, i, rows, known, found);
    }
}

enum { BLANK = 1, QUOTE = 2, OPENING = 4, CLOSING = 8, DASH = 16 };

/* Passes over bytes of these kinds, and returns which it met. */
static inline unsigned skip_kinds(const char *text, size_t length, unsigned wanted, size_t *at) {
    static const uint8_t kinds[256] = {
        [' '] = BLANK,   [','] = BLANK,   ['\''] = BLANK,  ['"'] = QUOTE, ['['] = OPENING,
        ['('] = OPENING, [']'] = CLOSING, [')'] = CLOSING, ['-'] = DASH};
    unsigned met = 0;
    for (; *at < length && (kinds[(uint8_t)text[*at]] & wanted) != 0; ++*at) {
        met |= kinds[(uint8_t)text[*at]];
    }
    return met;
}

static inline size_t read_one(input_kind input, const char *text, size_t length, bool face_first,
                              hr_card *card) {
    hr_spelled_card spelled = {0};
    unsigned number = 0;
    const size_t size = input == INPUT_TEXT
                            ? hr_read_card(text, length, face_first, &spelled)
                            : read_small_number(text, length, 0, HR_DECK - 1, &number);
    *card = input == INPUT_TEXT ? spelled.card : (hr_card)number;
    return size;
}

/* Reads a cell whose cards all have the same between them, so that it has no groups. False for any
 * other, and for more cards than there is room for. */
static bool read_plain_cell(input_kind input, const char *text, size_t length, size_t room,
                            hr_card *cards, size_t stride) {
    size_t at = 0;
    size_t count = 0;
    skip_kinds(text, length, BLANK | QUOTE | OPENING, &at);
    const bool face_first = at < length && hr_starts_with_face(text + at);
    unsigned usual_gap = 0;
    for (size_t size = 1; count < room && size > 0;) {
        size_t start = at;
        const unsigned gap = count > 0 ? skip_kinds(text, length, BLANK | QUOTE | DASH, &start) : 0;
        const bool is_sound = (gap & DASH) == 0 || (input == INPUT_TEXT && start == at + 1);
        const bool is_usual =
            count < 2 ? count == 0 || input == INPUT_TEXT || gap != 0 : gap == usual_gap;
        size = is_sound && is_usual ? read_one(input, text + start, length - start, face_first,
                                               &cards[count * stride])
                                    : 0;
        at = size > 0 ? start + size : at;
        count += size > 0;
        usual_gap = gap;
    }
    for (size_t i = count; i < room; i++) {
        cards[i * stride] = HR_NO_CARD;
    }
    skip_kinds(text, length, BLANK | QUOTE | CLOSING, &at);
    return at == length || (count == 0 && means_no_cards(text, length));
}

/* JSON's escapes, which Python writes for suit symbols, are replaced in a copy. */
static bool read_cell(const reader *self, const char *text, size_t length, size_t room,
                      hr_card *cards) {
    char copy[256];
    if (self->table->delimiter == HR_JSON && length <= sizeof copy &&
        memchr(text, '\\', length) != NULL) {
        length = unescape_json(memcpy(copy, text, length), length);
        text = copy;
    }
    return read_plain_cell(self->format->input, text, length, room, cards, BATCH_ROWS);
}

/* Fills `room` card columns from `place` on, and notes the rows whose cell has any cards. */
static void decode_column(const reader *self, cell_column *cells, size_t place, size_t room,
                          size_t readable, uint8_t *has_cards, batch *rows) {
    const size_t count = rows->count;
    uint8_t lengths[BATCH_ROWS] = {0};
    uint8_t undecoded[BATCH_ROWS];
    for (size_t i = 0; i < count; i++) {
        const uint16_t length = cells->ends[i] - cells->starts[i];
        lengths[i] = length < UINT8_MAX ? (uint8_t)length : UINT8_MAX;
    }
    const hr_cell_decoder *decoder = self->decoder->cells;
    size_t decoded = 0;
    if (decoder->decode != NULL && self->format->input == INPUT_TEXT && room <= HR_CELL_CARDS) {
        /* Loads run past a cell, so the last rows of a chunk are left out. */
        for (decoded = count; decoded > 0 && rows->starts[decoded] + HR_CELL_BYTES > readable;) {
            decoded--;
        }
        memset(cells->starts + count, 0, (BATCH_ROWS - count) * sizeof cells->starts[0]);
        decoded = decoded < count ? decoded / 64 * 64 : count;
        hr_columns columns;
        view_columns(rows, place, room, &columns);
        decoder->decode(rows->text, cells->starts, lengths, decoded, room, &columns, undecoded);
    }
    memset(undecoded + decoded, 1, count - decoded);
    for (const uint8_t *at = undecoded;
         (at = memchr(at, 1, count - (size_t)(at - undecoded))) != NULL; at++) {
        const size_t i = (size_t)(at - undecoded);
        rows->is_unread[i] |=
            !read_cell(self, rows->text + cells->starts[i], cells->ends[i] - cells->starts[i], room,
                       column_at(rows, place) + i);
    }
    for (size_t i = 0; room > 0 && i < count; i++) {
        has_cards[i] |= column_at(rows, place)[i] != HR_NO_CARD;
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

static size_t index_lines(const reader *self, const chunk *rest, hr_cell_index *index) {
    enum { WHOLE_BLOCKS = 64 }; /* rankers take what is over one by one */
    const size_t most = rest->length < HR_INDEX_BYTES ? rest->length : HR_INDEX_BYTES;
    const size_t length = most < rest->length ? whole_lines_length(rest->text, most) : most;
    const size_t count =
        self->decoder->cells->index(rest->text, length, self->table->delimiter, index);
    return count > 2 * WHOLE_BLOCKS && length < rest->length ? count / WHOLE_BLOCKS * WHOLE_BLOCKS
                                                             : count;
}

void read_table_batch(const reader *self, const cell_sizes *sizes, const chunk *rest, batch *rows) {
    const column_list *chosen = &self->table->chosen;
    const bool is_json = self->table->delimiter == HR_JSON;
    hr_cell_index index;
    rows->count = index_lines(self, rest, &index);
    rows->shape = sizes->shape;
    rows->is_ragged = allows_ragged_rows(self);
    rows->has_places = true;
    place_lines(&index, rest->length, rows);

    cell_column cells[MAX_PLACES]; /* CSV needs only one at a time */
    uint16_t first_marks[BATCH_ROWS];
    if (is_json) {
        find_json_columns(chosen, &index, rows, cells);
    } else {
        check_widths(self->table, &index, first_marks, rows);
    }
    uint8_t has_cards[BATCH_ROWS] = {0};
    size_t place = 0;
    for (size_t i = 0; i < chosen->count; place += sizes->cards[i++]) {
        if (!is_json) {
            find_csv_column(&index, first_marks, chosen->columns[i].at, rows, cells);
        }
        place = start_of_column(&chosen->columns[i], place, rows);
        decode_column(self, &cells[is_json ? i : 0], place, sizes->cards[i], rest->length,
                      has_cards, rows);
    }
    start_of_column(NULL, place, rows);

    /* A row without cards may be blank, unless it starts with a letter or a digit. */
    for (const uint8_t *at = has_cards;
         (at = memchr(at, 0, rows->count - (size_t)(at - has_cards))) != NULL; at++) {
        const char first = rows->text[rows->starts[at - has_cards]];
        rows->is_unread[at - has_cards] |=
            !hr_is_digit(first) && (unsigned)((first | 0x20) - 'a') >= 26;
    }
    rows->has_unread = memchr(rows->is_unread, 1, rows->count) != NULL;
}
