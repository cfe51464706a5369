#include "rows/write/annotated.h"

#include "lib/core/tally.h"
#include "lib/eval/winners.h"

#include <ctype.h>
#include <string.h>

/* Copies the row up to where cells are added. */
static record open_row(const annotator *self, const batch *rows, size_t i, buffer *out) {
    const cell copied = {rows->starts[i], rows->ends[i]};
    buffer_add_bytes(out, rows->text + copied.start, copied.end - copied.start);
    for (size_t missing = 0; missing < rows->missing_cells; missing++) {
        buffer_add_bytes(out, &self->delimiter, 1);
    }
    const cell trimmed = trim_cell(rows->text, copied);
    return continue_record(self->delimiter,
                           self->delimiter != HR_JSON || trimmed.end - trimmed.start > 1, out);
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

/* The slow twin of write_spelled_rows. */
static void write_records(const annotator *self, const scored_rows *part, const outcomes *found,
                          buffer *out) {
    for (size_t i = part->from; i < part->to; i++) {
        record to = open_row(self, part->rows, i, out);
        for (size_t column = 0; column < self->added.count; column++) {
            put_column(&to, &self->added.at[column], part, i, found);
        }
        close_row(self, part->rows, i, out);
    }
}

enum { COPY_STEP = 16, LOOK_AHEAD = 8 };

/* Copies in whole steps, so it reads and writes up to a step too much. */
static inline void copy_roughly(char *to, const char *from, size_t length) {
    size_t at = 0;
    do {
        memcpy(to + at, from + at, COPY_STEP);
        at += COPY_STEP;
    } while (at < length);
}

/* So much is copied of every row, however short. A branch on each row's own length would often be
 * guessed wrong. */
static size_t usual_row_bytes(const scored_rows *part) {
    const uint32_t *starts = part->rows->starts;
    return (starts[part->to] - starts[part->from]) / (part->to - part->from) * 5 / 4;
}

static char *make_room(const annotator *self, const scored_rows *part, size_t i, buffer *out) {
    const size_t for_a_row = self->keys.length + self->added.count * WORDS_BYTES;
    return buffer_reserve(out, part->rows->starts[part->to] - part->rows->starts[i] +
                                   (part->to - i) * for_a_row + usual_row_bytes(part) +
                                   WORDS_BYTES + COPY_STEP);
}

__attribute__((noinline)) static char *put_unspelled(const annotator *self, size_t column,
                                                     const scored_rows *part, size_t i,
                                                     const outcomes *found, const char *at,
                                                     buffer *out) {
    out->length = (size_t)(at - out->bytes);
    record to = continue_record(self->delimiter, true, out);
    put_column(&to, &self->added.at[column], part, i, found);
    return make_room(self, part, i, out);
}

/* The text from one row's added cells to the next row's is copied at once. What is copied too much
 * is then overwritten. */
HR_INLINE void write_spelled_rows(const annotator *self, bool is_json, const scored_rows *part,
                                  const outcomes *found, const uint16_t *const *slots,
                                  buffer *out) {
    const batch *rows = part->rows;
    const char *text = rows->text;
    const uint32_t *ends = rows->ends + part->from;
    const size_t bytes = rows->bytes;
    const size_t usual = usual_row_bytes(part);
    const size_t columns = self->added.count;
    size_t copied = rows->starts[part->from];
    char *at = make_room(self, part, part->from, out);
    for (size_t i = 0, count = part->to - part->from; at != NULL && i < count; i++) {
        const size_t length = ends[i] - copied;
        const size_t rough_length = length > usual ? length : usual;
        if (HR_UNLIKELY(copied + rough_length + COPY_STEP > bytes)) {
            memcpy(at, text + copied, length);
        } else {
            copy_roughly(at, text + copied, rough_length);
        }
        at += length;
        /* The entries do not stay in the first-level cache. */
        const size_t later = i + LOOK_AHEAD < count ? i + LOOK_AHEAD : i;
        copied += length;
        for (size_t column = 0; column < columns; column++) {
            __builtin_prefetch(entry_at(&self->spelled, slots[column][later]));
            const char *entry = entry_at(&self->spelled, slots[column][i]);
            const size_t size = (uint8_t)entry[0];
            if (is_json && size != NOT_SPELLED) {
                const size_t start = column > 0 ? self->key_ends[column - 1] : 0;
                const size_t key_bytes = self->key_ends[column] - start;
                copy_roughly(at, self->keys.bytes + start, key_bytes);
                at += key_bytes;
            }
            if (!HR_UNLIKELY(size > COPY_STEP)) {
                at = (char *)memcpy(at, entry + 1, COPY_STEP) + size;
            } else if (size != NOT_SPELLED) {
                at = (char *)memcpy(at, entry + 1, WORDS_BYTES) + size;
            } else if ((at = put_unspelled(self, column, part, part->from + i, found, at, out)) ==
                       NULL) {
                return;
            }
        }
    }
    if (at != NULL) {
        out->length = (size_t)(at - out->bytes);
        close_row(self, rows, part->to - 1, out);
    }
}

static void write_rows(void *context, const scored_rows *part, buffer *out) {
    const annotator *self = context;
    outcomes found;
    if (!find_outcomes(self, part, &found)) {
        out->failed = true;
        return;
    }
    if (part->rows->is_checked || part->from == part->to) {
        write_records(self, part, &found, out);
        return;
    }
    uint16_t room[MAX_ADDED_COLUMNS][BATCH_ROWS];
    const uint16_t *slots[MAX_ADDED_COLUMNS];
    for (size_t i = 0; i < self->added.count; i++) {
        const added_column *which = &self->added.at[i];
        slots[i] = list_slots(which, part, found.winners[which->kind == ADD_LOW_WINNERS], room[i]);
    }
    if (self->delimiter == HR_JSON) {
        write_spelled_rows(self, true, part, &found, slots, out);
    } else {
        write_spelled_rows(self, false, part, &found, slots, out);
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

static bool spell_keys(annotator *self) {
    for (size_t i = 0; self->delimiter == HR_JSON && i < self->added.count; i++) {
        record key = continue_record(self->delimiter, true, &self->keys);
        start_field(&key, self->added.at[i].name);
        self->key_ends[i] = self->keys.length;
    }
    return buffer_reserve(&self->keys, COPY_STEP) != NULL;
}

static void write_header(const annotator *self, const text_layout *layout) {
    const line *header = &layout->table.header;
    const size_t mark = layout->preamble.length > 0 && layout->preamble.bytes[0] == '\xEF' ? 3 : 0;
    buffer text = {0};
    buffer_add_bytes(&text, layout->preamble.bytes, layout->preamble.length);
    buffer_add(&text, layout->preamble.length > mark ? self->line_end : "");
    if (header->length > 0 && self->delimiter != HR_JSON) {
        buffer_add_bytes(&text, header->text, header->length);
        record to = continue_record(self->delimiter, true, &text);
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
        end_bytes == 3   ? "\r\r\n"
        : end_bytes == 2 ? "\r\n"
        : end_bytes == 1 && self->delimiter != HR_JSON && header->text[header->length] == '\r'
            ? "\r"
            : "\n";
    describe_header(layout, &self->header_names);
    if (!spell_values(&self->spelled, self->delimiter) || !spell_keys(self) ||
        self->header_names.failed ||
        !open_solver_for(&layout->format, &self->wanted, self->kernel, &self->solver)) {
        return fail_no_memory(why);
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
