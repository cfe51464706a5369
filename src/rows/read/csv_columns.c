/* The chosen cells in a batch of CSV. Its marks become a matrix, with a row for each row. */
#include "rows/read/cell_columns.h"

static bool is_at_every_end(const char *text, const batch *rows, size_t count, char byte) {
    char differences = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
        differences |= text[rows->ends[i]] ^ byte;
    }
    return differences == 0;
}

/* The usual case, in few steps: all rows have one number of cells, and one line end, LF or CRLF.
 * Returns that number, or 0. */
static size_t place_even_rows(const indexed_text *in, batch *rows) {
    const hr_cell_index *index = &in->index;
    const char *text = rows->text;
    const size_t count = index->lines;
    size_t cells = 1;
    while (!hr_ends_line(text[index->marks[cells - 1]])) {
        cells++;
    }
    if (cells * count != index->count) {
        return 0;
    }
    /* If every last mark ends a line, no line is left to end anywhere else. */
    const uint16_t *last_mark = index->marks + cells - 1;
    const char first_byte = text[*last_mark];
    char differences = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++, last_mark += cells) {
        differences |= text[*last_mark] ^ first_byte;
        rows->ends[i] = *last_mark;
    }
    const uint32_t end_bytes = first_byte == '\r' ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        rows->starts[i + 1] = rows->ends[i] + end_bytes;
    }
    return differences == 0 && rows->starts[count] <= in->length &&
                   (end_bytes == 1 || is_at_every_end(text + 1, rows, count, '\n'))
               ? cells
               : 0;
}

/* Counts each row's cells, and notes its first mark. Returns the most cells that a row has. */
static size_t place_uneven_rows(const indexed_text *in, batch *rows, uint16_t *first_marks,
                                uint16_t *cells) {
    const uint16_t *marks = in->index.marks;
    const char *text = rows->text;
    const char delimiter = in->plan->delimiter;
    uint16_t last_marks[HR_INDEX_ROWS + 1] = {0};
    size_t lines = 0;
    _Pragma("GCC unroll 4") for (size_t at = 0, count = in->index.count; at < count; at++) {
        last_marks[lines] = (uint16_t)at; /* no branch, as line ends are unpredictable */
        lines += text[marks[at]] != delimiter;
    }
    size_t most = 0;
    for (size_t i = 0, next = 0, first = 0; i < rows->count && next < lines; i++) {
        const size_t last = last_marks[next];
        first_marks[i] = (uint16_t)first;
        cells[i] = (uint16_t)(last - first + 1);
        most = cells[i] > most ? cells[i] : most;
        const size_t taken = end_row(in, i, marks[last], rows);
        first = last + taken;
        next += taken;
    }
    return most;
}

/* A row may go on past the header only with empty cells. The added cells then come before those. */
static bool drop_empty_surplus(const uint16_t *marks, size_t cells, size_t width, size_t i,
                               batch *rows) {
    const line text = {rows->text + rows->starts[i], .length = rows->ends[i] - rows->starts[i]};
    rows->ends[i] = marks[width - 1];
    return (size_t)(marks[cells - 1] - marks[width - 1]) == cells - width &&
           !has_escaped_quote(&text);
}

/* Copies a step of marks, with `last` in place of those that lie beyond it. */
static inline void copy_marks_up_to(uint16_t *to, const uint16_t *from, uint16_t last) {
    int16_t marks[MARKS_A_STEP]; /* signed, for which every processor has a vector minimum */
    memcpy(marks, from, sizeof marks);
    for (size_t i = 0; i < MARKS_A_STEP; i++) {
        marks[i] = marks[i] < (int16_t)last ? marks[i] : (int16_t)last;
    }
    memcpy(to, marks, sizeof marks);
}

/* Copies the marks so that all rows have as many, and returns that number. A short row repeats its
 * last. The batch is cut to the rows that fit. */
static size_t even_out_rows(indexed_text *in, batch *rows) {
    uint16_t first_marks[BATCH_ROWS];
    uint16_t cells[BATCH_ROWS];
    const size_t least = full_width(in->plan);
    const size_t most = place_uneven_rows(in, rows, first_marks, cells);
    const bool has_width = in->plan->width != 0;
    const size_t width = has_width || most < least ? least : most;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a table has a chosen column
    const size_t fitting = HR_INDEX_BYTES / width;
    rows->count = rows->count < fitting ? rows->count : fitting;
    rows->has_short_rows = true;
    for (size_t at = 0; at < MARKS_A_STEP; at++) {
        in->index.marks[in->index.count + at] = INT16_MAX;
    }
    uint16_t *evened = in->evened_marks;
    for (size_t i = 0; i < rows->count; i++, evened += width) {
        const uint16_t *marks = in->index.marks + first_marks[i];
        const size_t own = cells[i];
        for (size_t at = 0; at < width; at += MARKS_A_STEP) {
            copy_marks_up_to(evened + at, marks + (at < own ? at : own), marks[own - 1]);
        }
        rows->missing_cells[i] = (uint32_t)(own < least ? least - own : 0);
        rows->is_unread[i] = own > width && !drop_empty_surplus(marks, own, width, i, rows);
    }
    return width;
}

static void find_column(const uint16_t *marks, size_t cells, size_t at, const batch *rows,
                        cell_column *restrict found) {
    const size_t count = rows->count;
    const uint16_t *mark = marks + at;
    if (at == 0) {
        for (size_t i = 0; i < count; i++, mark += cells) {
            found->starts[i] = (uint16_t)rows->starts[i];
            found->ends[i] = *mark;
        }
        return;
    }
    uint16_t around[BATCH_ROWS]
                   [2]; /* one load takes both marks, and vector code then separates them */
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++, mark += cells) {
        memcpy(around[i], mark - 1, sizeof around[i]);
    }
    for (size_t i = 0; i < count; i++) {
        found->starts[i] = around[i][0] + (around[i][0] != around[i][1]);
        found->ends[i] = around[i][1];
    }
}

static void mark_comments_unread(batch *rows) {
    const char *text = rows->text;
    _Pragma("GCC unroll 4") for (size_t i = 0, count = rows->count; i < count; i++) {
        if (text[rows->starts[i]] == '#') {
            rows->is_unread[i] |=
                starts_a_comment(text + rows->starts[i], rows->starts[i + 1] - rows->starts[i]);
        }
    }
}

void find_csv_columns(indexed_text *in, batch *rows, cell_column *found) {
    const read_plan *plan = in->plan;
    const size_t least = full_width(plan);
    const uint16_t *marks = in->index.marks;
    size_t cells = place_even_rows(in, rows);
    if (cells == least || (cells > least && plan->width == 0)) {
        memset(rows->is_unread, 0, rows->count);
    } else {
        cells = even_out_rows(in, rows);
        marks = in->evened_marks;
    }
    for (size_t k = 0; k < plan->chosen.count; k++) {
        find_column(marks, cells, plan->chosen.columns[k].at, rows, &found[k]);
    }
    if (in->ignored != NULL) {
        find_ignored_columns(in, marks, cells, rows);
    }
    mark_comments_unread(rows);
}
