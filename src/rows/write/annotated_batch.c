/* The text from one row's added cells to the next row's is copied at once, and then the cells,
 * which were spelled in advance. Each copy takes too much, and the next one overwrites the surplus.
 */
#include "rows/write/annotated_batch.h"

#include "lib/core/tally.h"

enum { LONGEST_ROUGH_COPY = 16 * COPY_STEP };

HR_INLINE void copy_roughly(char *to, const char *from, size_t length) {
    HR_UNROLL
    for (size_t at = 0; at < LONGEST_ROUGH_COPY; at += COPY_STEP) {
        memcpy(to + at, from + at, COPY_STEP);
        if (at + COPY_STEP >= length) {
            return;
        }
    }
}

HR_INLINE char *fill_roughly(char *to, char byte, size_t length) {
    size_t at = 0;
    do {
        memset(to + at, byte, COPY_STEP);
        at += COPY_STEP;
    } while (at < length);
    return to + length;
}

/* Some rows of a batch, and how far they have been written. */
typedef struct {
    const annotator *self;
    const scored_rows *part;
    const uint16_t *slots[MAX_ADDED_COLUMNS];
    /* So much is copied of every row, however short. A branch on each row's own length would often
     * be guessed wrong. */
    size_t usual_bytes;
    size_t row;    /* from the part's first */
    size_t copied; /* of the batch's text */
} row_copier;

static char *make_room(const row_copier *job, buffer *out) {
    const annotator *self = job->self;
    const batch *rows = job->part->rows;
    const size_t for_a_row = self->keys.length + self->added.count * WORDS_BYTES +
                             (rows->has_short_rows ? full_width(self->plan) : 0);
    return buffer_reserve(out, rows->starts[job->part->to] - job->copied +
                                   (job->part->to - job->part->from - job->row) * for_a_row +
                                   LONGEST_ROUGH_COPY + WORDS_BYTES);
}

HR_INLINE char *put_key(const annotator *self, size_t column, char *at) {
    const size_t start = column > 0 ? self->key_ends[column - 1] : 0;
    const size_t length = self->key_ends[column] - start;
    size_t done = 0;
    do {
        memcpy(at + done, self->keys.bytes + start + done, COPY_STEP);
        done += COPY_STEP;
    } while (done < length);
    return at + length;
}

/* False if the value has no entry. */
HR_INLINE bool put_entry(const char *entry, char **at) {
    const size_t size = (uint8_t)entry[0];
    memcpy(*at, entry + 1, COPY_STEP);
    if (HR_UNLIKELY(size > COPY_STEP)) {
        if (size == NOT_SPELLED) {
            return false;
        }
        memcpy(*at + COPY_STEP, entry + 1 + COPY_STEP, WORDS_BYTES - COPY_STEP);
    }
    *at += size;
    return true;
}

/* Writes rows up to `end`, or up to one that is too long or has a value with no entry. It makes no
 * call, so that all it needs stays in registers. */
HR_INLINE char *copy_usual_rows(row_copier *job, bool is_json, bool has_short_rows, size_t columns,
                                size_t end, char *at) {
    const annotator *self = job->self;
    const batch *rows = job->part->rows;
    const spelled_values spelled = {
        .entries = self->spelled.entries}; /* a local copy, which stores cannot alias */
    const uint32_t *ends = rows->ends + job->part->from;
    const uint32_t *missing = rows->missing_cells + job->part->from;
    const char *text = rows->text;
    const char *from = text + job->copied;
    const size_t usual = job->usual_bytes;
    size_t i = job->row;
    for (; i < end; i++) {
        const size_t length = (size_t)(text + ends[i] - from);
        if (HR_UNLIKELY(length > usual)) {
            break;
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the next batch, which may not exist
        __builtin_prefetch((const void *)((uintptr_t)from + HR_INDEX_BYTES), 0, 2);
        copy_roughly(at, from, usual);
        char *cell = at + length;
        cell = has_short_rows ? fill_roughly(cell, self->plan->delimiter, missing[i]) : cell;
        size_t column = 0;
        _Pragma("GCC unroll 5") for (; column < columns; column++) {
            cell = is_json ? put_key(self, column, cell) : cell;
            if (!put_entry(entry_at(&spelled, job->slots[column][i]), &cell)) {
                break;
            }
        }
        if (column < columns) {
            break;
        }
        at = cell;
        from += length;
    }
    job->row = i;
    job->copied = (size_t)(from - text);
    return at;
}

__attribute__((noinline)) static char *copy_rows(row_copier *job, size_t end, char *at) {
    const size_t columns = job->self->added.count;
    const bool has_short_rows = job->part->rows->has_short_rows;
    if (job->self->plan->delimiter == HR_JSON) {
        return copy_usual_rows(job, true, false, columns, end, at);
    }
    switch (has_short_rows ? 0 : columns) { /* the usual numbers, unrolled */
    case 2:
        return copy_usual_rows(job, false, false, 2, end, at);
    case 3:
        return copy_usual_rows(job, false, false, 3, end, at);
    case 5:
        return copy_usual_rows(job, false, false, 5, end, at);
    default:
        return copy_usual_rows(job, false, has_short_rows, columns, end, at);
    }
}

/* For a row that copy_rows has stopped at. NULL if there is no memory. */
static char *write_any_row(row_copier *job, char *at, buffer *out) {
    const annotator *self = job->self;
    const scored_rows *part = job->part;
    const char delimiter = self->plan->delimiter;
    const size_t i = part->from + job->row;
    const size_t length = part->rows->ends[i] - job->copied;
    at = (char *)memcpy(at, part->rows->text + job->copied, length) + length;
    at = fill_roughly(at, delimiter, part->rows->has_short_rows ? part->rows->missing_cells[i] : 0);
    job->copied += length;
    for (size_t k = 0; at != NULL && k < self->added.count; k++) {
        char *cell = delimiter == HR_JSON ? put_key(self, k, at) : at;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every column has its slots
        if (put_entry(entry_at(&self->spelled, job->slots[k][job->row]), &cell)) {
            at = cell;
            continue;
        }
        const added_column *column = &self->added.at[k];
        out->length = (size_t)(at - out->bytes);
        record to = continue_record(delimiter, true, out);
        put_value(&to, column->name, part->game, column->kind, value_in(part->results, column, i));
        at = make_room(job, out);
    }
    job->row++;
    return at;
}

static void write_listed_rows(row_copier *job, buffer *out) {
    const scored_rows *part = job->part;
    const batch *rows = part->rows;
    const uint32_t *starts = rows->starts + part->from;
    const size_t count = part->to - part->from;
    const size_t usual = (starts[count] - starts[0]) / count * 5 / 4;
    job->usual_bytes = usual < LONGEST_ROUGH_COPY ? (usual + COPY_STEP - 1) / COPY_STEP * COPY_STEP
                                                  : LONGEST_ROUGH_COPY;
    job->row = 0;
    job->copied = starts[0];
    size_t rough_rows = count; /* those that have enough text after them */
    while (rough_rows > 0 && starts[rough_rows - 1] + job->usual_bytes > rows->bytes) {
        rough_rows--;
    }
    char *at = make_room(job, out);
    while (at != NULL && job->row < count) {
        at = job->row < rough_rows ? copy_rows(job, rough_rows, at) : at;
        at = job->row < count ? write_any_row(job, at, out) : at;
    }
    if (at != NULL) {
        out->length = (size_t)(at - out->bytes);
        close_row(job->self, rows->text + job->copied, starts[count] - job->copied, out);
    }
}

void write_batch_rows(const annotator *self, const scored_rows *part, buffer *out) {
    /* The slots of so many rows fit, and one step takes all of a usual batch. */
    uint16_t room[16 * BATCH_ROWS];
    const size_t step = HR_COUNT_OF(room) / self->added.count;
    scored_rows some = *part;
    row_copier job; /* too large to clear for a few rows */
    job.self = self;
    job.part = &some;
    for (; some.from < part->to; some.from = some.to) {
        some.to = part->to - some.from < step ? part->to : some.from + step;
        for (size_t i = 0; i < self->added.count; i++) {
            job.slots[i] = list_slots(&self->spelled, &self->added.at[i], &some,
                                      room + i * (some.to - some.from));
        }
        write_listed_rows(&job, out);
    }
}
