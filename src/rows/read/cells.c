#include "rows/read/cells.h"

#include "rows/source/utf16.h"

#include <stdlib.h>

cell_cursor cells_of(const line *text, char delimiter) {
    cell_cursor cursor = {.text = text, .delimiter = delimiter, .flaw = NOWHERE};
    if (delimiter == HR_JSON) {
        const cell object = trim_cell(text->text, (cell){0, text->length});
        cursor.json_end = object.end;
        if (object.start == object.end || text->text[object.start] != '{' ||
            text->text[object.end - 1] != '}') {
            cursor.flaw = object.start < object.end && text->text[object.start] == '{'
                              ? object.end
                              : object.start;
            cursor.at = text->length + 1;
        }
    }
    return cursor;
}

/* The offset past the string whose text starts at `at`. */
static inline size_t skip_json_string(const char *text, size_t length, size_t at) {
    while (at < length && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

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

static bool next_member(cell_cursor *cursor, cell *key, cell *value) {
    const char *text = cursor->text->text;
    const size_t length = cursor->text->length;
    for (size_t at = cursor->at; at < length && !cursor->json.is_broken;) {
        const char c = text[at++];
        if (c == '"') {
            at = skip_json_string(text, length, at);
        } else if (c == ',' || c == ':' || (c | 0x20) == '{' || (c | 0x20) == '}') {
            cursor->at = at;
            if (json_step(&cursor->json, text, at - 1, key, value)) {
                return true;
            }
        }
    }
    cursor->at = cursor->json.is_broken ? cursor->at : length + 1;
    if (cursor->flaw == NOWHERE && !json_is_whole(&cursor->json, cursor->json_end)) {
        cursor->flaw = cursor->json.is_broken ? cursor->at - 1 : length;
    }
    return false;
}

static bool next_csv_cell(cell_cursor *cursor, cell *key, cell *value) {
    const char *text = cursor->text->text;
    const size_t length = cursor->text->length;
    if (cursor->at > length) {
        return false;
    }
    size_t start = cursor->at;
    while (start < length && text[start] == ' ' && cursor->delimiter != ' ') {
        start++;
    }
    size_t closed =
        start < length && text[start] == '"' ? end_of_quotes(text, length, start + 1) : start;
    closed = closed != NOWHERE ? closed : length;
    /* Several quoted lists with spaces between them are one cell, as in "As,Ks" "2c,3d,4h". */
    for (size_t at = closed;
         closed > start && cursor->delimiter != ' ' && at + 1 < length && text[at] == ' ';) {
        const size_t end = text[++at] == '"' ? end_of_quotes(text, length, at + 1) : NOWHERE;
        closed = end != NOWHERE ? at = end : closed;
    }
    const char *next = memchr(text + closed, cursor->delimiter, length - closed);
    *key = *value = (cell){cursor->at, next != NULL ? (size_t)(next - text) : length};
    cursor->at = value->end + 1;
    /* A stray quote that took in other rows nearly always ends at one that opens a cell. */
    if (closed > start && closed < value->end &&
        !has_no_text(trim_cell(text, (cell){closed, value->end})) &&
        hr_whole_lines_length(text + start, closed - start) > 0) {
        cursor->flaw = start;
    }
    return true;
}

bool next_cell(cell_cursor *cursor, cell *key, cell *value) {
    return cursor->delimiter == HR_JSON ? next_member(cursor, key, value)
                                        : next_csv_cell(cursor, key, value);
}

void skip_plain_cells(cell_cursor *cursor, size_t until, size_t *count, size_t *filled) {
    enum { RUN = 128 }; /* short enough for a byte to count it, which compilers vectorise well */
    const char delimiter = cursor->delimiter;
    while (until - *count >= RUN && cursor->at + RUN <= cursor->text->length) {
        const char *run = cursor->text->text + cursor->at;
        uint8_t cells = 0;
        uint8_t quotes = 0;
        for (size_t i = 0; i < RUN; i++) {
            cells += run[i] == delimiter;
            quotes += run[i] == '"';
        }
        if (quotes > 0 || cells == 0) {
            return;
        }
        size_t end = RUN;
        while (run[end - 1] != delimiter) {
            end--;
        }
        cursor->at += end;
        *count += cells;
        size_t empty = 0;
        for (end--; end > 0 && (run[end - 1] == delimiter || is_blank(run[end - 1])); end--) {
            empty += run[end - 1] == delimiter;
        }
        *filled = end > 0 ? *count - empty : *filled;
    }
}

/* The four digits of the \u escape at `at`, or 0. */
static uint32_t escaped_unit(const char *text, size_t length, size_t at) {
    char digits[5] = {0};
    if (length - at < 6 || text[at] != '\\' || text[at + 1] != 'u') {
        return 0;
    }
    memcpy(digits, text + at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

size_t unescape_json(char *text, size_t length) {
    enum { HIGH = 0xD800, LOW = 0xDC00, SURROGATES = 0x400 };
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *first = memchr(text, '\\', length);
    size_t written = first != NULL ? (size_t)(first - text) : length;
    for (size_t at = written; at < length;) {
        uint32_t c = escaped_unit(text, length, at);
        const char *letter = text[at] == '\\' && at + 1 < length
                                 ? memchr(letters, text[at + 1], sizeof letters - 1)
                                 : NULL;
        if (c == 0) {
            text[written++] = letter != NULL ? meanings[letter - letters] : text[at];
            at += letter != NULL ? 2 : 1;
            continue;
        }
        at += 6;
        if (c - HIGH < SURROGATES && escaped_unit(text, length, at) - LOW < SURROGATES) {
            c = 0x10000 + (c - HIGH) * SURROGATES + (escaped_unit(text, length, at) - LOW);
            at += 6;
        }
        written += put_utf8(c, text + written);
    }
    return written;
}

void read_name(const char *text, cell raw, char delimiter, char name[MAX_NAME_BYTES]) {
    /* NumPy writes its header as a comment. */
    raw.start += raw.start == 0 && starts_a_comment(text, raw.end) ? 2 : 0;
    const bool has_doubled_quotes = delimiter != HR_JSON && is_quoted(text, trim_cell(text, raw));
    const cell content = bare_cell(text, raw);
    size_t length = 0;
    for (size_t at = content.start; at < content.end && length + 1 < MAX_NAME_BYTES; at++) {
        name[length++] = text[at];
        at += has_doubled_quotes && text[at] == '"';
    }
    name[delimiter == HR_JSON ? unescape_json(name, length) : length] = '\0';
}
