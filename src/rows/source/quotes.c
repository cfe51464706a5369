#include "rows/source/quotes.h"

#include <string.h>

size_t end_of_quotes(const char *text, size_t length, size_t from) {
    for (const char *quote; (quote = memchr(text + from, '"', length - from)) != NULL; from++) {
        from = (size_t)(quote - text) + 1;
        if (from == length || text[from] != '"') {
            return from;
        }
    }
    return NOWHERE;
}

static bool starts_a_cell(const char *text, size_t at, char delimiter) {
    while (at > 0 && text[at - 1] == ' ' && delimiter != ' ') {
        at--;
    }
    return at == 0 || text[at - 1] == delimiter;
}

/* Where the line ends, from a place in it that is outside quotes. */
static size_t end_of_line(const char *text, size_t length, size_t at, char delimiter,
                          size_t *open_quote) {
    size_t end = at + hr_first_line_of(text + at, length - at).length;
    for (const char *quote; (quote = memchr(text + at, '"', end - at)) != NULL;) {
        const size_t start = (size_t)(quote - text);
        at = starts_a_cell(text, start, delimiter) ? end_of_quotes(text, length, start + 1)
                                                   : start + 1;
        if (at == NOWHERE) {
            *open_quote = start;
            return length;
        }
        end = at > end ? at + hr_first_line_of(text + at, length - at).length : end;
    }
    return end;
}

static size_t within_reach(size_t length) {
    return length > MAX_TABLE_LINE_BYTES ? MAX_TABLE_LINE_BYTES + 1 : length;
}

line first_table_line(const char *text, size_t length, char delimiter, size_t *open_quote) {
    *open_quote = NOWHERE;
    if (delimiter == 0 || starts_a_comment(text, length)) {
        return hr_first_line_of(text, length);
    }
    const size_t end = end_of_line(text, within_reach(length), 0, delimiter, open_quote);
    return (line){.text = text,
                  .length = end,
                  .whole = end + hr_first_line_of(text + end, length - end).whole};
}

bool has_escaped_quote(const line *text) {
    const char *end = text->text + text->length;
    for (const char *at = text->text; (at = memchr(at, '\\', (size_t)(end - at))) != NULL;) {
        if (++at < end && *at == '"') {
            return true;
        }
    }
    return false;
}

bool fail_open_quote(failure *why, const line *text, size_t open_quote, uint64_t line_number) {
    hr_fault fault;
    hr_refuse(&fault, HR_ERROR_SYNTAX, open_quote, "this quote is %s%s",
              text->length > MAX_TABLE_LINE_BYTES
                  ? "not closed within 1 MiB, which is the limit for a row"
                  : "never closed",
              has_escaped_quote(text) ? ESCAPED_QUOTES_ADVICE : "");
    return fail_in_text(why, &fault, text->text, text->length, line_number);
}

/* Walks lines from `at`, and returns where the first one from `target` on starts. NOWHERE if a
 * quote stays open, which in a file that can be read shows that the walk began in the wrong state.
 */
static size_t walk_to(const char *text, size_t length, size_t at, size_t target, char delimiter,
                      bool quoted) {
    for (; at < target; quoted = false) {
        size_t open_quote = NOWHERE;
        const size_t reach = within_reach(length - at);
        const size_t closed = quoted ? end_of_quotes(text + at, reach, 0) : 0;
        if (closed == NOWHERE) {
            return NOWHERE;
        }
        at += quoted ? end_of_line(text + at, reach, closed, delimiter, &open_quote)
                     : first_table_line(text + at, reach, delimiter, &open_quote).length;
        if (open_quote != NOWHERE) {
            return NOWHERE;
        }
        at += hr_first_line_of(text + at, length - at).whole;
    }
    return at;
}

enum { REACH = MAX_TABLE_LINE_BYTES + 3 };

typedef struct {
    const source *input;
    char delimiter;
    buffer spare;
    failure *why;
} walker;

/* The first line from `target` on, or NOWHERE if the text from `from` on does not show it. Unless
 * that is known to start a line, the walk may start inside quotes or outside. The two ways nearly
 * always meet, or one of them fails. */
static uint64_t find_line(walker *self, uint64_t from, bool is_known, uint64_t target) {
    const uint64_t size = self->input->size;
    const size_t length = (size_t)((size - target < REACH ? size : target + REACH) - from);
    const char *text = source_view(self->input, from, length, &self->spare, self->why);
    if (text == NULL) {
        return NOWHERE;
    }
    const size_t goal = (size_t)(target - from);
    const size_t start = is_known ? 0 : hr_next_line_start(text, goal, 1);
    const size_t outside = walk_to(text, length, start, goal, self->delimiter, false);
    const size_t inside =
        is_known ? NOWHERE : walk_to(text, length, start, goal, self->delimiter, true);
    const size_t found = outside != NOWHERE ? outside : inside;
    source_release(self->input, from / MAX_TABLE_LINE_BYTES * MAX_TABLE_LINE_BYTES,
                   target / MAX_TABLE_LINE_BYTES * MAX_TABLE_LINE_BYTES);
    return found != NOWHERE && (inside == NOWHERE || inside == found) ? from + found : NOWHERE;
}

bool move_to_row_start(const source *input, uint64_t data_start, char delimiter, uint64_t *offset,
                       failure *why) {
    /* No quote stays open for longer than a line may be. */
    const uint64_t look_back = (uint64_t)2 * REACH;
    walker self = {.input = input, .delimiter = delimiter, .why = why};
    why->kind = FAILURE_NONE;
    uint64_t found = *offset - data_start > look_back
                         ? find_line(&self, *offset - look_back, false, *offset)
                         : NOWHERE;
    if (found == NOWHERE) {
        for (found = data_start; found < *offset;) {
            found = find_line(&self, found, true,
                              *offset - found > look_back ? found + look_back : *offset);
        }
    }
    buffer_free(&self.spare);
    *offset = found;
    return why->kind == FAILURE_NONE &&
           (found != NOWHERE || fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                                           "a quote is not closed before the end of this shard; "
                                           "read the whole file to find its line"));
}
