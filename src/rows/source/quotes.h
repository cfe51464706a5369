/* Quotes in CSV, as RFC 4180 has them. A quote opens only at the start of a cell, after any spaces;
 * elsewhere it is text. A line of a table goes on past the line ends within its quotes. */
#pragma once

#include "rows/source/source.h"

#define NOWHERE SIZE_MAX

/* The offset past the quote that closes those open at `from`, or NOWHERE. */
size_t end_of_quotes(const char *text, size_t length, size_t from);

/* A line that starts with "# " is a comment, whatever it holds. */
static inline bool starts_a_comment(const char *text, size_t length) {
    return length >= 2 && text[0] == '#' && text[1] == ' ';
}

/* The table's line that starts this text. If a quote is still open at the end of the text, or of
 * the longest line, stores its offset, and otherwise NOWHERE. With a delimiter of 0, quotes are
 * ordinary text. */
line first_table_line(const char *text, size_t length, char delimiter, size_t *open_quote);

/* What to add to a message about a line for which has_escaped_quote holds. */
#define ESCAPED_QUOTES_ADVICE                                                                      \
    "; quotes seem to have backslashes, as Spark writes them: export with doubled quotes"
bool has_escaped_quote(const line *text);

/* Fails, because of that open quote in text that starts on this line. */
bool fail_open_quote(failure *why, const line *text, size_t open_quote, uint64_t line_number);

/* Moves an offset in a file's data on to the start of a table's line. The text around it nearly
 * always proves where that is; if not, this reads from the start of the data. */
bool move_to_row_start(const source *input, uint64_t data_start, char delimiter, uint64_t *offset,
                       failure *why);
