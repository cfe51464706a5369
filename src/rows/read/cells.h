/* The cells of one line of a table: CSV with any delimiter, or the members of a JSON object. */
#pragma once

#include "rows/plan/format.h"
#include "rows/source/quotes.h"

/* Offsets in its line. It includes its quotes. */
typedef struct {
    size_t start, end;
} cell;

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline cell trim_cell(const char *text, cell whole) {
    while (whole.start < whole.end && is_blank(text[whole.start])) {
        whole.start++;
    }
    while (whole.start < whole.end && is_blank(text[whole.end - 1])) {
        whole.end--;
    }
    return whole;
}

static inline bool has_no_text(cell which) {
    return which.start == which.end;
}

static inline bool is_quoted(const char *text, cell trimmed) {
    return trimmed.end - trimmed.start >= 2 && text[trimmed.start] == '"' &&
           text[trimmed.end - 1] == '"';
}

/* Without its outer quotes and the blanks around them. */
static inline cell content_of(const char *text, cell whole) {
    const cell trimmed = trim_cell(text, whole);
    return is_quoted(text, trimmed) ? (cell){trimmed.start + 1, trimmed.end - 1} : trimmed;
}

/* The same without the blanks inside the quotes. */
static inline cell bare_cell(const char *text, cell whole) {
    return trim_cell(text, content_of(text, whole));
}

/* Follows an object's structure, without recursion, and checks no more than it must to find the
 * members. Start it at zero, on a line that starts with a brace. */
typedef struct {
    size_t depth, member_start, colon;
    size_t closed; /* the offset past the object's end, once it has one */
    bool is_broken;
} json_walker;

typedef struct {
    const line *text;
    char delimiter; /* or HR_JSON */
    size_t at;      /* past the line's length once all are read */
    json_walker json;
    size_t json_end; /* past the last byte that is not blank */
    size_t flaw;     /* where the line stops making sense, or NOWHERE */
} cell_cursor;

cell_cursor cells_of(const line *text, char delimiter);

/* In CSV, `key` is the cell too. */
bool next_cell(cell_cursor *cursor, cell *key, cell *value);

/* In CSV, passes over cells as far as that is quick, until `count` is at most `until`. `filled`
 * counts up to the last one that is not empty. */
void skip_plain_cells(cell_cursor *cursor, size_t until, size_t *count, size_t *filled);

/* A header's cell or a key, as a person would type it. */
void read_name(const char *text, cell raw, char delimiter, char name[MAX_NAME_BYTES]);

/* Replaces JSON's escapes in place, and returns the new length. */
size_t unescape_json(char *text, size_t length);
