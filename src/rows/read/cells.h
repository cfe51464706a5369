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

static inline bool json_is_whole(const json_walker *walker, size_t end) {
    return !walker->is_broken && walker->depth == 0 && walker->closed == end;
}

/* Takes the next of {}[],: outside strings. True if it ends a member of the outer object. */
static inline bool json_step(json_walker *walker, const char *text, size_t at, cell *key,
                             cell *value) {
    const char c = text[at];
    if (c == ':') {
        walker->is_broken |= walker->depth == 1 && walker->colon != 0;
        walker->colon = walker->depth == 1 ? at : walker->colon;
        return false;
    }
    if ((c | 0x20) == '{') {
        walker->member_start = walker->depth++ == 0 ? at + 1 : walker->member_start;
        return false;
    }
    const bool is_outer = walker->depth == 1;
    walker->depth -= c != ',';
    if (!is_outer) {
        return false;
    }
    const size_t colon = walker->colon;
    *key = trim_cell(text, (cell){walker->member_start, colon != 0 ? colon : at});
    *value = (cell){colon + 1, at};
    walker->is_broken |= c == ']' || walker->closed != 0 ||
                         (colon != 0 ? !is_quoted(text, *key) : key->start != key->end);
    walker->closed = c != ',' ? at + 1 : 0;
    walker->member_start = at + 1;
    walker->colon = 0;
    return colon != 0 && !walker->is_broken;
}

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

/* Narrows a JSON value to the one within it that a path such as "seats.0" names. False if there is
 * none. */
bool follow_path(const char *text, const char *path, cell *value);

/* Goes through the items of an array or the members of an object, whose brackets `rest` includes at
 * first. An item's key is empty. */
bool next_nested(const char *text, cell *rest, cell *key, cell *value);

/* A member's key, or an item's index. */
void name_nested(const char *text, cell key, size_t index, char name[MAX_NAME_BYTES]);

/* In any letter case. */
bool is_among(const char *word, size_t length, const char *const *words, size_t count);

/* NA, NaN, null, None, fold or muck, in any case. */
bool means_no_cards(const char *word, size_t length);

/* Whether a cell's whole text is a placeholder such as "-" or "N/A", or one of the user's. */
bool is_placeholder(const row_format *format, const char *text, size_t length);
