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
    size_t end = at + first_line_of(text + at, length - at).length;
    for (const char *quote; (quote = memchr(text + at, '"', end - at)) != NULL;) {
        const size_t start = (size_t)(quote - text);
        at = starts_a_cell(text, start, delimiter) ? end_of_quotes(text, length, start + 1)
                                                   : start + 1;
        if (at == NOWHERE) {
            *open_quote = start;
            return length;
        }
        end = at > end ? at + first_line_of(text + at, length - at).length : end;
    }
    return end;
}

static size_t within_reach(size_t length) {
    return length > MAX_TABLE_LINE_BYTES ? MAX_TABLE_LINE_BYTES + 1 : length;
}

line first_table_line(const char *text, size_t length, char delimiter, size_t *open_quote) {
    *open_quote = NOWHERE;
    if (delimiter == 0 || starts_a_comment(text, length)) {
        return first_line_of(text, length);
    }
    const size_t end = end_of_line(text, within_reach(length), 0, delimiter, open_quote);
    return (line){
        .text = text, .length = end, .whole = end + first_line_of(text + end, length - end).whole};
}

bool fail_open_quote(failure *why, const line *text, size_t open_quote, uint64_t line_number) {
    hr_fault fault;
    hr_refuse(&fault, HR_ERROR_SYNTAX, open_quote, "this quote is %s",
              text->length > MAX_TABLE_LINE_BYTES
                  ? "not closed within 1 MiB, the most that a row may be"
                  : "never closed");
    return fail_in_text(why, &fault, text->text, text->length, line_number);
}

bool peek_table_line(source *input, size_t skipped, char delimiter, line *next, failure *why) {
    if (!source_peek_line(input, skipped, MAX_TABLE_LINE_BYTES, next, why)) {
        return false;
    }
    const uint64_t offset = next->offset;
    const size_t start = (size_t)(offset - input->position);
    for (size_t wanted = start + next->whole, length = 0;; wanted = length + 1) {
        const char *text = source_peek(input, wanted, &length, why);
        if (text == NULL) {
            return false;
        }
        size_t open_quote = NOWHERE;
        *next = first_table_line(text + start, length - start, delimiter, &open_quote);
        next->offset = offset;
        if (length < wanted || next->length > MAX_TABLE_LINE_BYTES ||
            (open_quote == NOWHERE && next->whole > next->length)) {
            if (open_quote != NOWHERE) {
                next->whole = next->length = 0;
            }
            return true;
        }
    }
}

/* Walks lines from `at` to the one that spans `target`. NOWHERE if a quote stays open, which in a
 * file that can be read shows that the walk began in the wrong state. */
static size_t walk_to(const char *text, size_t length, size_t at, size_t target, char delimiter,
                      bool quoted) {
    while (at < target) {
        size_t open_quote = NOWHERE;
        const size_t reach = within_reach(length - at);
        const size_t closed = quoted ? end_of_quotes(text + at, reach, 0) : 0;
        if (closed == NOWHERE) {
            return NOWHERE;
        }
        const size_t end = quoted
                               ? end_of_line(text + at, reach, closed, delimiter, &open_quote)
                               : first_table_line(text + at, reach, delimiter, &open_quote).length;
        if (open_quote != NOWHERE) {
            return NOWHERE;
        }
        const size_t next = at + end + first_line_of(text + at + end, length - at - end).whole;
        if (next >= target) {
            return next_line_start(text, length, target) == next ? target : next;
        }
        at = next;
        quoted = false;
    }
    return target;
}

/* No quote stays open for longer than a line may be. So a walk from that far back starts either
 * inside quotes or outside, and the two nearly always meet, or one of them fails. */
bool leave_quotes(const source *input, uint64_t data_start, char delimiter, uint64_t *offset,
                  failure *why) {
    const uint64_t reach = MAX_TABLE_LINE_BYTES + 3;
    const bool from_the_top = *offset - data_start <= 2 * reach;
    const uint64_t from = from_the_top ? data_start : *offset - 2 * reach;
    const size_t length =
        (size_t)((input->size - *offset < reach ? input->size : *offset + reach) - from);
    buffer spare = {0};
    const char *text = source_view(input, from, length, &spare, why);
    if (text == NULL) {
        buffer_free(&spare);
        return false;
    }
    const size_t target = (size_t)(*offset - from);
    const size_t start = from_the_top ? 0 : next_line_start(text, target, 1);
    const size_t outside = walk_to(text, length, start, target, delimiter, false);
    const size_t inside =
        from_the_top ? NOWHERE : walk_to(text, length, start, target, delimiter, true);
    buffer_free(&spare);
    const size_t found = outside != NOWHERE ? outside : inside;
    *offset = from + found;
    return (found != NOWHERE && (inside == NOWHERE || inside == found)) ||
           fail_input(why, FAILURE_DATA, HR_HINT_UNDIVIDED,
                      "the table's quotes do not show where this part's rows start or end");
}
