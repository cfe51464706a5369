#include "rows/read/cell_columns.h"

#include "lib/core/tally.h"
#include "rows/read/ignored.h"

/* Row i ends at this mark. True at CR CR LF, after which the index has a spare, empty line. */
static inline bool end_row(const char *text, size_t length, size_t i, uint32_t end, batch *rows) {
    const size_t size = hr_line_end_length(text + end, length - end);
    rows->ends[i] = end;
    rows->starts[i + 1] = end + (uint32_t)size;
    return size == 3;
}

/* The same, but gives the number of marks to step over. A spare line is no row. */
static inline size_t end_row_and_spare(const char *text, size_t length, size_t i, uint32_t end,
                                       batch *rows) {
    if (end_row(text, length, i, end, rows) && i + 1 < rows->count) {
        rows->count--;
        return 1;
    }
    return 0;
}

/* The usual case, in fewer steps. False unless every row's last mark is a line feed. */
static bool place_rows_by_feeds(const uint16_t *last_mark, size_t cells, size_t count,
                                batch *rows) {
    const char *text = rows->text;
    char differences = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++, last_mark += cells) {
        differences |= text[*last_mark] ^ '\n';
        rows->ends[i] = *last_mark;
    }
    for (size_t i = 0; i < count; i++) {
        rows->starts[i + 1] = rows->ends[i] + 1;
    }
    return differences == 0;
}

/* Where all rows have one number of cells, their marks need not be searched for line ends. Returns
 * that number, or 0. */
static size_t place_even_rows(const hr_cell_index *index, size_t length, batch *rows) {
    const char *text = rows->text;
    size_t cells = 1;
    while (!hr_ends_line(text[index->marks[cells - 1]])) {
        cells++;
    }
    if (cells * index->lines != index->count) {
        return 0;
    }
    /* If every last mark ends a line, no line is left to end anywhere else. */
    const uint16_t *last_mark = index->marks + cells - 1;
    if (text[*last_mark] == '\n' && place_rows_by_feeds(last_mark, cells, index->lines, rows)) {
        return cells;
    }
    for (size_t i = 0, mark = cells - 1; i < index->lines; i++, mark += cells) {
        const uint32_t end = index->marks[mark];
        if (!hr_ends_line(text[end]) || end_row(text, length, i, end, rows)) {
            return 0;
        }
    }
    return cells;
}

/* A row must have as many cells as the header, or one more that is empty; without one, enough. */
static bool has_right_width(const read_plan *plan, size_t least, size_t cells, const uint16_t *last,
                            uint32_t *end) {
    if (plan->width != 0 && cells == least + 1 && last[-1] + 1 == last[0]) {
        --*end;
        return true;
    }
    return plan->width != 0 ? cells == least : cells >= least;
}

static void find_uneven_columns(const read_plan *plan, const hr_cell_index *index, size_t length,
                                buffer *ignored, batch *rows, cell_column *found) {
    const size_t least = full_width(plan);
    const uint16_t *first = index->marks;
    for (size_t i = 0; i < rows->count; i++) {
        const uint16_t *last = first;
        while (!hr_ends_line(rows->text[*last])) {
            last++;
        }
        const size_t spare = end_row_and_spare(rows->text, length, i, *last, rows);
        const bool fits =
            has_right_width(plan, least, (size_t)(last - first) + 1, last, &rows->ends[i]);
        rows->is_unread[i] = !fits;
        for (size_t k = 0; k < plan->chosen.count; k++) {
            const size_t at = plan->chosen.columns[k].at;
            found[k].starts[i] = (uint16_t)(!fits    ? 0
                                            : at > 0 ? first[at - 1] + 1U
                                                     : rows->starts[i]);
            found[k].ends[i] = fits ? first[at] : 0;
        }
        if (ignored != NULL) {
            find_ignored_columns(plan, first, (size_t)(last - first) + 1, i, 1, ignored, rows);
        }
        first = last + 1 + spare;
    }
}

static void find_even_column(const hr_cell_index *index, size_t cells, size_t at, const batch *rows,
                             cell_column *restrict found) {
    const size_t count = rows->count;
    const uint16_t *mark = index->marks + at;
    if (at == 0) {
        for (size_t i = 0; i < count; i++, mark += cells) {
            found->starts[i] = (uint16_t)rows->starts[i];
            found->ends[i] = *mark;
        }
        return;
    }
    uint16_t around[BATCH_ROWS][2]; /* one load takes both marks, and vectors then part them */
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++, mark += cells) {
        memcpy(around[i], mark - 1, sizeof around[i]);
    }
    for (size_t i = 0; i < count; i++) {
        found->starts[i] = around[i][0] + 1;
        found->ends[i] = around[i][1];
    }
}

/* Only where the first cell has quotes: others that do are read one by one, with them. */
static void drop_quotes(const batch *rows, cell_column *found) {
    if (rows->text[found->starts[0]] != '"') {
        return;
    }
    for (size_t i = 0; i < rows->count; i++) {
        const bool has_quotes = rows->text[found->starts[i]] == '"' && found->ends[i] != 0;
        found->starts[i] += has_quotes;
        found->ends[i] -= has_quotes;
    }
}

static void leave_comments(batch *rows) {
    const char *text = rows->text;
    _Pragma("GCC unroll 4") for (size_t i = 0, count = rows->count; i < count; i++) {
        if (text[rows->starts[i]] == '#') {
            rows->is_unread[i] |=
                starts_a_comment(text + rows->starts[i], rows->starts[i + 1] - rows->starts[i]);
        }
    }
}

static void find_csv_columns(const read_plan *plan, const hr_cell_index *index, size_t length,
                             buffer *ignored, batch *rows, cell_column *found) {
    const size_t cells = place_even_rows(index, length, rows);
    const size_t least = full_width(plan);
    if (cells == least || (cells > least && plan->width == 0)) {
        memset(rows->is_unread, 0, rows->count);
        for (size_t k = 0; k < plan->chosen.count; k++) {
            find_even_column(index, cells, plan->chosen.columns[k].at, rows, &found[k]);
        }
        if (ignored != NULL) {
            find_ignored_columns(plan, index->marks, cells, 0, rows->count, ignored, rows);
        }
    } else {
        find_uneven_columns(plan, index, length, ignored, rows, found);
    }
    for (size_t k = 0; k < plan->chosen.count; k++) {
        drop_quotes(rows, &found[k]);
    }
    leave_comments(rows);
}

enum { REMEMBERED_KEYS = 32, KEY_BYTES = 48 };

/* Objects nearly always list their keys alike, so each position remembers its last one. */
typedef struct {
    char spelling[KEY_BYTES];
    size_t length; /* 0 if none is remembered */
    size_t column; /* among the chosen, or one of these */
} known_key;

enum { OTHER_KEY = MAX_PLACES, KEY_OF_PATHS };

/* Keys are short, so a call to memcmp would cost more than this. */
static inline bool is_same_text(const char *one, const char *other, size_t length) {
    size_t at = 0;
    for (; at + 4 < length; at += 4) {
        if (memcmp(one + at, other + at, 4) != 0) {
            return false;
        }
    }
    return length >= 4 ? memcmp(one + length - 4, other + length - 4, 4) == 0
                       : memcmp(one, other, length) == 0;
}

static size_t look_up_key(const column_list *chosen, const char *text, cell key) {
    char name[MAX_NAME_BYTES];
    read_name(text, key, HR_JSON, name);
    size_t column = OTHER_KEY;
    for (size_t k = 0; k < chosen->count; k++) {
        const char *path = path_below_key(name, &chosen->columns[k]);
        if (path != NULL) {
            column = *path == '\0' && column == OTHER_KEY ? k : KEY_OF_PATHS;
        }
    }
    return column;
}

static inline size_t column_of_key(const column_list *chosen, const char *text, cell key,
                                   known_key *known) {
    const size_t length = key.end - key.start;
    if (length != known->length || !is_same_text(text + key.start, known->spelling, length)) {
        known->length = length <= KEY_BYTES ? length : 0;
        known->column = look_up_key(chosen, text, key);
        memcpy(known->spelling, text + key.start, known->length);
    }
    return known->column;
}

/* False if the column has a value already, which the slow path must look into. */
static inline bool keep_value(const char *text, cell value, size_t i, cell_column *found) {
    const bool is_first = found->ends[i] == 0;
    value = content_of(text, value);
    found->starts[i] = (uint16_t)value.start;
    found->ends[i] = (uint16_t)value.end;
    found->is_present = true;
    return is_first;
}

/* For a member that is no column as a whole. False if its row needs the slow path. */
static bool search_member(const read_plan *plan, const char *text, cell key, cell value, size_t i,
                          buffer *ignored, cell_column *found) {
    char name[MAX_NAME_BYTES];
    cell chosen[MAX_PLACES];
    bool is_sound = true;
    read_name(text, key, HR_JSON, name);
    for (size_t k = 0; k < plan->chosen.count; k++) {
        const char *path = found != NULL ? path_below_key(name, &plan->chosen.columns[k]) : NULL;
        chosen[k] = value;
        if (path != NULL && follow_path(text, path, &chosen[k])) {
            is_sound &= keep_value(text, chosen[k], i, &found[k]);
        } else {
            chosen[k] = (cell){0, 0};
        }
    }
    return is_sound &&
           (ignored == NULL || !find_ignored_value(plan, text, name, value, chosen, ignored));
}

HR_INLINE void find_json_columns(const read_plan *plan, const hr_cell_index *index, size_t length,
                                 buffer *ignored, batch *rows, cell_column *found) {
    const column_list *chosen = &plan->chosen;
    known_key known[REMEMBERED_KEYS] = {0};
    memset(found, 0, chosen->count * sizeof *found);
    const char *text = rows->text;
    const uint16_t *mark = index->marks;
    for (size_t i = 0; i < rows->count; i++, mark++) {
        json_walker walker = {0};
        bool is_sound = text[rows->starts[i]] == '{';
        for (size_t member = 0; !hr_ends_line(text[*mark]); mark++) {
            cell key;
            cell value;
            if (!json_step(&walker, text, *mark, &key, &value)) {
                is_sound &= walker.closed == 0; /* or a comma ends the object */
                continue;
            }
            const size_t k = column_of_key(chosen, text, key, &known[member++ % REMEMBERED_KEYS]);
            if (k < OTHER_KEY) {
                is_sound &= keep_value(text, value, i, &found[k]);
            } else if (k == KEY_OF_PATHS) {
                is_sound &= search_member(plan, text, key, value, i, ignored, found);
            } else if (ignored != NULL) {
                const size_t start = value.start + (text[value.start] == ' ');
                is_sound &= (plan->format.input == INPUT_TEXT && (uint8_t)text[start] > ' ' &&
                             !may_hold_cards(text, start, value.end)) ||
                            search_member(plan, text, key, value, i, ignored, NULL);
            }
        }
        rows->is_unread[i] = !is_sound || !json_is_whole(&walker, *mark);
        mark += end_row_and_spare(text, length, i, *mark, rows);
        rows->ends[i] = (uint32_t)walker.closed - 1;
    }
}

void find_cell_columns(const reader *self, const chunk *rest, buffer *ignored, hr_cell_index *index,
                       batch *rows, cell_column *found) {
    const read_plan *plan = self->plan;
    const size_t length = rest->length < HR_INDEX_BYTES ? rest->length : HR_INDEX_BYTES;
    self->decoder->cells->index(rest->text, length, plan->delimiter, index);
    enum { BLOCK = 32 }; /* rankers take what is over one by one */
    rows->count = index->lines > 4 * BLOCK && length < rest->length ? index->lines / BLOCK * BLOCK
                                                                    : index->lines;
    rows->has_places = true;
    rows->starts[0] = 0;
    /* What is listed here only marks a row. The slow path lists it for good, in the rows' order. */
    const size_t listed = ignored->length;
    buffer *wanted = reports_ignored(plan) ? ignored : NULL;
    if (rows->count > 0 && plan->delimiter == HR_JSON) {
        find_json_columns(plan, index, rest->length, wanted, rows, found);
    } else if (rows->count > 0) {
        find_csv_columns(plan, index, rest->length, wanted, rows, found);
    }
    ignored->length = listed;
    rows->bytes = rows->starts[rows->count];
}
