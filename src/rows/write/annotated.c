#include "rows/write/annotated.h"

#include "lib/eval/winners.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

static record continue_record(const annotator *self, bool has_field, buffer *out) {
    const bool is_json = self->delimiter == HR_JSON;
    return (record){.out = out,
                    .format = is_json ? FORMAT_JSONL : FORMAT_CSV,
                    .delimiter = is_json ? ',' : self->delimiter,
                    .has_field = has_field};
}

/* Copies the row up to where cells are added. */
static record open_row(const annotator *self, const batch *rows, size_t i, buffer *out) {
    const cell copied = {rows->starts[i], rows->ends[i]};
    buffer_add_bytes(out, rows->text + copied.start, copied.end - copied.start);
    for (size_t missing = 0; missing < rows->missing_cells; missing++) {
        buffer_add_bytes(out, &self->delimiter, 1);
    }
    const cell trimmed = trim_cell(rows->text, copied);
    return continue_record(self, self->delimiter != HR_JSON || trimmed.end - trimmed.start > 1,
                           out);
}

/* The last line gets a line end if it has none, so that outputs can be joined. */
static void close_row(const annotator *self, const batch *rows, size_t i, buffer *out) {
    const size_t length = rows->starts[i + 1] - rows->ends[i];
    buffer_add_bytes(out, rows->text + rows->ends[i], length);
    buffer_add(out,
               whole_lines_length(rows->text + rows->ends[i], length) > 0 ? "" : self->line_end);
}

typedef struct {
    uint64_t of[2][BATCH_ROWS]; /* by side, and row from the part's first */
} winner_masks;

static void find_winners(const scored_rows *part, winner_masks *winners) {
    const hr_rank *ranks[2][MAX_HANDS];
    for (size_t seat = 0; seat < part->rows->shape.hands; seat++) {
        ranks[0][seat] = part->scores->high[seat] + part->from;
        ranks[1][seat] = part->scores->low[seat] + part->from;
    }
    for (size_t side = 0; side <= hr_games[part->game].hi_lo; side++) {
        hr_find_winners(ranks[side], part->rows->shape.hands, part->to - part->from,
                        winners->of[side]);
    }
}

static void put_column(record *to, const added_column *which, const scored_rows *part, size_t i,
                       const winner_masks *winners) {
    const uint64_t *low = winners->of[hr_games[part->game].hi_lo];
    put_addition(to, which, part, i,
                 (const uint64_t[]){winners->of[0][i - part->from], low[i - part->from]});
}

void write_annotated_records(const annotator *self, const scored_rows *part, buffer *out) {
    winner_masks winners;
    find_winners(part, &winners);
    for (size_t i = part->from; i < part->to; i++) {
        record to = open_row(self, part->rows, i, out);
        for (size_t column = 0; column < self->added.count; column++) {
            put_column(&to, &self->added.at[column], part, i, &winners);
        }
        close_row(self, part->rows, i, out);
    }
}

enum { COPY_STEP = 32 };

/* Copies in whole steps, so it reads and writes up to a step too much. */
static inline char *copy_roughly(char *to, const char *from, size_t length) {
    size_t at = 0;
    do {
        memcpy(to + at, from + at, COPY_STEP);
        at += COPY_STEP;
    } while (at < length);
    return to + length;
}

static inline char *put_short(char *at, const short_value *value) {
    const size_t length = value->length;
    memcpy(at, value, sizeof *value);
    return at + length;
}

static inline char *put_long(char *at, const long_value *value) {
    const size_t length = value->length;
    memcpy(at, value, sizeof *value);
    return at + length;
}

/* A column's prefix and value, or NULL if its text is not ready. */
static inline char *put_ready_text(const annotator *self, size_t column, const scored_rows *part,
                                   size_t i, const winner_masks *winners, char *at) {
    const added_column *which = &self->added.at[column];
    const size_t prefix = column > 0 ? self->prefix_ends[column - 1] : 0;
    at = copy_roughly(at, self->prefixes.bytes + prefix, self->prefix_ends[column] - prefix);
    switch (which->kind) {
    case ADD_RANK:
        return put_short(at, &self->numbers[part->scores->high[which->seat][i]]);
    case ADD_CATEGORY:
        return put_long(
            at, &self->categories[self->classes[part->scores->high[which->seat][i]].category]);
    case ADD_LOW_RANK: {
        const hr_rank low = part->scores->low[which->seat][i];
        return put_short(at, &self->numbers[low != HR_NO_LOW ? low : 0]);
    }
    case ADD_WINNERS:
    case ADD_LOW_WINNERS: {
        const uint64_t seats = winners->of[which->kind == ADD_LOW_WINNERS][i - part->from];
        return seats < HR_COUNT_OF(self->seats) ? put_long(at, &self->seats[seats]) : NULL;
    }
    case ADD_ERROR:
        return put_short(at, &self->numbers[0]);
    default:
        return NULL;
    }
}

static char *make_room(const annotator *self, const scored_rows *part, size_t i, buffer *out) {
    const size_t for_a_row = self->prefixes.length + self->added.count * sizeof(long_value);
    return buffer_reserve(out, part->rows->starts[part->to] - part->rows->starts[i] +
                                   (part->to - i) * for_a_row + (size_t)2 * COPY_STEP);
}

/* The text from one row's added cells to the next row's is copied at once. */
static void write_rows(void *context, const scored_rows *part, buffer *out) {
    const annotator *self = context;
    const batch *rows = part->rows;
    if (rows->count == 1 || part->from == part->to) {
        write_annotated_records(self, part, out);
        return;
    }
    winner_masks winners;
    find_winners(part, &winners);
    size_t copied = rows->starts[part->from];
    char *at = make_room(self, part, part->from, out);
    for (size_t i = part->from; at != NULL && i < part->to; copied = rows->ends[i++]) {
        const size_t length = rows->ends[i] - copied;
        at = rows->ends[i] + COPY_STEP <= rows->bytes
                 ? copy_roughly(at, rows->text + copied, length)
                 : (char *)memcpy(at, rows->text + copied, length) + length;
        for (size_t column = 0; at != NULL && column < self->added.count; column++) {
            char *after = put_ready_text(self, column, part, i, &winners, at);
            if (after == NULL) {
                out->length = (size_t)(at - out->bytes);
                record to = continue_record(self, true, out);
                put_column(&to, &self->added.at[column], part, i, &winners);
                after = make_room(self, part, i, out);
            }
            at = after;
        }
    }
    if (at != NULL) {
        out->length = (size_t)(at - out->bytes);
        close_row(self, rows, part->to - 1, out);
    }
}

/* A line that is no JSON object becomes one, with its text under "input". */
static record wrap_line(const batch *bad, buffer *out) {
    buffer text = {0};
    buffer_add_bytes(&text, bad->text, first_line_of(bad->text, bad->bytes).length);
    buffer_add_bytes(&text, "", 1);
    record to = start_record(out, FORMAT_JSONL);
    put_text(&to, "input", text.failed ? NULL : text.bytes);
    out->failed |= text.failed;
    buffer_free(&text);
    return to;
}

static void mark(void *context, const batch *bad, uint64_t line_number, const hr_fault *fault,
                 buffer *out) {
    (void)line_number;
    const annotator *self = context;
    record to = bad->has_places ? open_row(self, bad, 0, out) : wrap_line(bad, out);
    for (const added_column *c = self->added.at; c < self->added.at + self->added.count; c++) {
        put_text(&to, c->name, c->kind == ADD_ERROR ? fault->message : NULL);
    }
    if (bad->has_places) {
        close_row(self, bad, 0, out);
    } else {
        buffer_format(out, "}%s", self->line_end);
    }
}

/* Keeps what the record writer has put, which is a value with no name. */
static uint8_t keep_value(record *from, char *text, size_t size) {
    const size_t length = from->out->length <= size ? from->out->length : 0;
    memcpy(text, from->out->bytes, from->out->failed ? 0 : length);
    from->out->length = 0;
    from->has_field = false;
    return (uint8_t)length;
}

static bool spell_values(annotator *self, hr_game game) {
    buffer scratch = {0};
    record to = continue_record(self, false, &scratch);
    buffer_reserve(&scratch, sizeof(long_value));
    for (size_t rank = 0; rank <= HR_MOST_RANKS; rank++) {
        rank > 0 ? put_number(&to, NULL, rank) : put_text(&to, NULL, NULL);
        self->numbers[rank].length =
            keep_value(&to, self->numbers[rank].text, sizeof self->numbers[0].text);
    }
    for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
        put_text(&to, NULL, i != HR_CATEGORY_INVALID ? hr_category_name((hr_category)i) : NULL);
        self->categories[i].length =
            keep_value(&to, self->categories[i].text, sizeof self->categories[0].text);
    }
    for (size_t seats = 0; seats < HR_COUNT_OF(self->seats); seats++) {
        put_seat_list(&to, NULL, seats);
        self->seats[seats].length =
            keep_value(&to, self->seats[seats].text, sizeof self->seats[0].text);
    }
    self->classes = hr_orders[hr_games[game].order].classes;
    for (size_t i = 0; i < self->added.count; i++) {
        record prefix = continue_record(self, true, &self->prefixes);
        start_field(&prefix, self->added.at[i].name);
        self->prefix_ends[i] = self->prefixes.length;
    }
    const bool has_room = !scratch.failed && buffer_reserve(&self->prefixes, COPY_STEP) != NULL;
    buffer_free(&scratch);
    return has_room;
}

static void write_header(const annotator *self, const text_layout *layout) {
    const line *header = &layout->table.header;
    const size_t mark = layout->preamble.length > 0 && layout->preamble.bytes[0] == '\xEF' ? 3 : 0;
    buffer text = {0};
    buffer_add_bytes(&text, layout->preamble.bytes, layout->preamble.length);
    buffer_add(&text, layout->preamble.length > mark ? self->line_end : "");
    if (header->length > 0 && self->delimiter != HR_JSON) {
        buffer_add_bytes(&text, header->text, header->length);
        record to = continue_record(self, true, &text);
        to.names_only = true;
        for (size_t i = 0; i < self->added.count; i++) {
            put_text(&to, self->added.at[i].name, NULL);
        }
        buffer_add(&text, self->line_end);
    }
    self->write_header(&text);
}

/* What makes two inputs one table, whatever their quotes and letter case. */
static void describe_header(const text_layout *layout, buffer *names) {
    const table *own = &layout->table;
    buffer_format(names, "%d %d %u", own->delimiter, layout->format.game, layout->format.hands);
    cell_cursor cursor = cells_of(&own->header, own->delimiter);
    for (cell key, value;
         own->delimiter != HR_JSON && own->header.length > 0 && next_cell(&cursor, &key, &value);) {
        char name[MAX_NAME_BYTES];
        read_name(own->header.text, key, own->delimiter, name);
        for (char *c = name; *c != '\0'; c++) {
            *c = (char)tolower((uint8_t)*c);
        }
        buffer_add_bytes(names, name, strlen(name) + 1);
    }
}

static bool continue_table(const annotator *self, const text_layout *layout, failure *why) {
    buffer names = {0};
    describe_header(layout, &names);
    const bool is_same = names.length == self->header_names.length && !names.failed &&
                         memcmp(names.bytes, self->header_names.bytes, names.length) == 0;
    buffer_free(&names);
    return is_same || fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                                 "its header or its delimiter is not that of the first file");
}

static bool start(void *context, const text_layout *layout, failure *why) {
    annotator *self = context;
    if (!layout->is_table) { /* and so is empty */
        return true;
    }
    if (self->has_started) {
        return continue_table(self, layout, why);
    }
    hr_fault fault;
    if (list_added_columns(layout, &self->wanted, self->marks,
                           (const char(*)[MAX_NAME_BYTES])self->hand_names, &self->added,
                           &fault) != HR_OK) {
        return fail_input(why, FAILURE_USAGE, fault.hint, "%s", fault.message);
    }
    const line *header = &layout->table.header;
    const size_t end_bytes = header->whole - header->length;
    self->has_started = true;
    self->delimiter = layout->table.delimiter;
    self->line_end =
        end_bytes == 2 ? "\r\n"
        : end_bytes == 1 && self->delimiter != HR_JSON && header->text[header->length] == '\r'
            ? "\r"
            : "\n";
    describe_header(layout, &self->header_names);
    if (!spell_values(self, layout->format.game) || self->header_names.failed) {
        return fail_system(why, "cannot go on", ENOMEM);
    }
    if (self->has_header) {
        write_header(self, layout);
    }
    return true;
}

row_writer annotating_writer(annotator *self) {
    return (row_writer){.context = self, .write = write_rows, .mark = mark, .start = start};
}

void close_annotator(annotator *self) {
    buffer_free(&self->header_names);
    buffer_free(&self->prefixes);
}
