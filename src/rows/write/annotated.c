#include "rows/write/annotated.h"

#include "lib/eval/winners.h"

#include "lib/core/tally.h"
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
               hr_whole_lines_length(rows->text + rows->ends[i], length) > 0 ? "" : self->line_end);
}

typedef struct {
    uint64_t winners[2][BATCH_ROWS]; /* by side, and row from the part's first */
    batch_fractions fractions;
} outcomes;

/* False if there is no memory. */
static bool find_outcomes(const annotator *self, const scored_rows *part, outcomes *found) {
    const hr_rank *ranks[2][MAX_HANDS];
    for (size_t seat = 0; seat < part->rows->shape.hands; seat++) {
        ranks[0][seat] = part->scores->high[seat] + part->from;
        ranks[1][seat] = part->scores->low[seat] + part->from;
    }
    for (size_t side = 0; side <= hr_games[part->game].hi_lo; side++) {
        hr_find_winners(ranks[side], part->rows->shape.hands, part->to - part->from,
                        found->winners[side]);
    }
    return self->solver == NULL ||
           find_fractions(self->solver, &self->wanted, part, &found->fractions) == HR_OK;
}

static void put_column(record *to, const added_column *which, const scored_rows *part, size_t i,
                       const outcomes *found) {
    if (is_fraction(which->kind)) {
        put_fixed(to, which->name, fraction_at(&found->fractions, which, i), 6);
        return;
    }
    const uint64_t *low = found->winners[hr_games[part->game].hi_lo];
    put_addition(to, which, part, i,
                 (const uint64_t[]){found->winners[0][i - part->from], low[i - part->from]});
}

void write_annotated_records(const annotator *self, const scored_rows *part, buffer *out) {
    outcomes found;
    if (!find_outcomes(self, part, &found)) {
        out->failed = true;
        return;
    }
    for (size_t i = part->from; i < part->to; i++) {
        record to = open_row(self, part->rows, i, out);
        for (size_t column = 0; column < self->added.count; column++) {
            put_column(&to, &self->added.at[column], part, i, &found);
        }
        close_row(self, part->rows, i, out);
    }
}

/* Copies in whole steps, so it reads and writes up to a step too much. */
static inline char *copy_roughly(char *to, const char *from, size_t length) {
    size_t at = 0;
    do {
        memcpy(to + at, from + at, COPY_STEP);
        at += COPY_STEP;
    } while (at < length);
    return to + length;
}

enum { NOT_SPELLED = UINT16_MAX };

/* A column's values for the rows of a batch, as entries of a list of spelled ones. */
typedef struct {
    const char *spelled;
    size_t entry_bytes;
    const uint16_t *entries;
    uint16_t room[BATCH_ROWS];
} column_values;

static void list_winners(const annotator *self, const uint64_t *seats, size_t count,
                         uint16_t *restrict entries) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t mask = (uint32_t)seats[i];
        entries[i] = mask < HR_COUNT_OF(self->seats) ? (uint16_t)mask : NOT_SPELLED;
    }
}

static void list_values(const annotator *self, const added_column *which, const scored_rows *part,
                        const outcomes *found, column_values *values) {
    const size_t from = part->from;
    const size_t to = part->to;
    const hr_rank *ranks =
        (which->kind == ADD_LOW_RANK ? part->scores->low : part->scores->high)[which->seat];
    const uint64_t *seats = found->winners[which->kind == ADD_LOW_WINNERS];
    const bool is_number =
        which->kind == ADD_RANK || which->kind == ADD_LOW_RANK || which->kind == ADD_ERROR;
    uint16_t *restrict entries = values->room;
    values->entries = which->kind == ADD_RANK ? ranks : entries;
    values->spelled = is_number                     ? self->numbers[0]
                      : which->kind == ADD_CATEGORY ? self->categories[0]
                                                    : self->seats[0];
    values->entry_bytes = is_number ? NUMBER_BYTES : WORDS_BYTES;
    if (which->kind == ADD_CATEGORY) {
        for (size_t i = from; i < to; i++) {
            entries[i] = self->classes[ranks[i]].category;
        }
    } else if (which->kind == ADD_LOW_RANK) {
        for (size_t i = from; i < to; i++) {
            entries[i] = ranks[i] != HR_NO_LOW ? ranks[i] : 0;
        }
    } else if (which->kind == ADD_WINNERS || which->kind == ADD_LOW_WINNERS) {
        list_winners(self, seats, to - from, entries + from);
    } else if (which->kind != ADD_RANK) {
        memset(entries, which->kind == ADD_ERROR ? 0 : UINT8_MAX, sizeof values->room);
    }
}

static char *make_room(const annotator *self, const scored_rows *part, size_t i, buffer *out) {
    const size_t for_a_row = self->keys.length + self->added.count * WORDS_BYTES;
    return buffer_reserve(out, part->rows->starts[part->to] - part->rows->starts[i] +
                                   (part->to - i) * for_a_row + (size_t)2 * COPY_STEP);
}

__attribute__((noinline)) static char *put_unspelled(const annotator *self, size_t column,
                                                     const scored_rows *part, size_t i,
                                                     const outcomes *found, const char *at,
                                                     buffer *out) {
    out->length = (size_t)(at - out->bytes);
    record to = continue_record(self, true, out);
    put_column(&to, &self->added.at[column], part, i, found);
    return make_room(self, part, i, out);
}

/* The text from one row's added cells to the next row's is copied at once. */
HR_INLINE void write_spelled_rows(const annotator *self, bool is_json, const scored_rows *part,
                                  const outcomes *found, const column_values *values, buffer *out) {
    const batch *rows = part->rows;
    const char *text = rows->text;
    const size_t bytes = rows->bytes;
    const column_values *after_last = values + self->added.count;
    size_t copied = rows->starts[part->from];
    char *at = make_room(self, part, part->from, out);
    for (size_t i = part->from, to = part->to; at != NULL && i < to; i++) {
        const size_t end = rows->ends[i];
        at = end + COPY_STEP <= bytes
                 ? copy_roughly(at, text + copied, end - copied)
                 : (char *)memcpy(at, text + copied, end - copied) + (end - copied);
        copied = end;
        for (const column_values *column = values; column < after_last; column++) {
            const size_t entry = column->entries[i];
            if (HR_UNLIKELY(entry == NOT_SPELLED)) {
                if ((at = put_unspelled(self, (size_t)(column - values), part, i, found, at,
                                        out)) == NULL) {
                    return;
                }
                continue;
            }
            if (is_json) {
                const size_t start = column > values ? self->key_ends[column - values - 1] : 0;
                at = copy_roughly(at, self->keys.bytes + start,
                                  self->key_ends[column - values] - start);
            }
            const char *value = column->spelled + entry * column->entry_bytes;
            const size_t length = (uint8_t)value[0];
            at = (char *)memcpy(at, value + 1, COPY_STEP) + length;
        }
    }
    if (at != NULL) {
        out->length = (size_t)(at - out->bytes);
        close_row(self, rows, part->to - 1, out);
    }
}

static void write_rows(void *context, const scored_rows *part, buffer *out) {
    const annotator *self = context;
    if (part->rows->is_checked || part->from == part->to) {
        write_annotated_records(self, part, out);
        return;
    }
    outcomes found;
    if (!find_outcomes(self, part, &found)) {
        out->failed = true;
        return;
    }
    column_values values[MAX_ADDED_COLUMNS];
    for (size_t i = 0; i < self->added.count; i++) {
        list_values(self, &self->added.at[i], part, &found, &values[i]);
    }
    if (self->delimiter == HR_JSON) {
        write_spelled_rows(self, true, part, &found, values, out);
    } else {
        write_spelled_rows(self, false, part, &found, values, out);
    }
}

/* A line that is no JSON object becomes one, with its text under "input". */
static record wrap_line(const batch *bad, buffer *out) {
    buffer text = {0};
    buffer_add_bytes(&text, bad->text, hr_first_line_of(bad->text, bad->bytes).length);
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
static void keep_value(record *from, char *entry, size_t size) {
    buffer *text = from->out;
    text->failed |= text->length >= size;
    if (!text->failed) {
        entry[0] = (char)text->length;
        memcpy(entry + 1, text->bytes, text->length);
    }
    text->length = 0;
    from->has_field = from->format == FORMAT_CSV;
}

static bool spell_values(annotator *self, hr_game game) {
    buffer scratch = {0};
    record to = continue_record(self, self->delimiter != HR_JSON, &scratch);
    put_text(&to, NULL, NULL);
    keep_value(&to, self->numbers[0], NUMBER_BYTES);
    for (size_t rank = 1; rank <= HR_MOST_RANKS; rank++) {
        put_number(&to, NULL, rank);
        keep_value(&to, self->numbers[rank], NUMBER_BYTES);
    }
    for (size_t i = 0; i < HR_CATEGORY_COUNT; i++) {
        put_text(&to, NULL, i != HR_CATEGORY_INVALID ? hr_category_name((hr_category)i) : NULL);
        keep_value(&to, self->categories[i], WORDS_BYTES);
    }
    for (size_t seats = 0; seats < HR_COUNT_OF(self->seats); seats++) {
        put_seat_list(&to, NULL, seats);
        keep_value(&to, self->seats[seats], WORDS_BYTES);
    }
    self->classes = hr_orders[hr_games[game].order].classes;
    for (size_t i = 0; self->delimiter == HR_JSON && i < self->added.count; i++) {
        record key = continue_record(self, true, &self->keys);
        start_field(&key, self->added.at[i].name);
        self->key_ends[i] = self->keys.length;
    }
    const bool has_room = !scratch.failed && buffer_reserve(&self->keys, COPY_STEP) != NULL;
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
    if (!spell_values(self, layout->format.game) || self->header_names.failed ||
        !open_solver_for(&layout->format, &self->wanted, self->kernel, NULL, &self->solver)) {
        return fail_system(why, "cannot go on", ENOMEM);
    }
    if (self->write_header != NULL) {
        write_header(self, layout);
    }
    return true;
}

enum { CHUNK_OF_SLOW_ROWS = 4096 }; /* so that threads share a short table, and progress shows */

row_writer annotating_writer(annotator *self) {
    return (row_writer){.context = self,
                        .write = write_rows,
                        .mark = mark,
                        .start = start,
                        .largest_chunk =
                            is_wanted(&self->wanted, ADD_EQUITY) ? CHUNK_OF_SLOW_ROWS : 0};
}

void close_annotator(annotator *self) {
    buffer_free(&self->header_names);
    buffer_free(&self->keys);
    hr_free_solver(self->solver);
}
