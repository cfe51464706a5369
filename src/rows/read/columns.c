#include "lib/core/error.h"
#include "rows/read/row.h"

#include <string.h>

enum { LAST_COLUMN = 65536 }; /* no line that is allowed has more */

static bool read_column(const char *text, size_t length, uint64_t *column) {
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    return hr_next_word(&scanner, &word) &&
           hr_word_number(text + word.start, word.length, column) == HR_NUMBER && *column >= 1 &&
           *column <= LAST_COLUMN && !hr_next_word(&scanner, &word);
}

static hr_status add_column(column_list *columns, size_t column, hr_error *error) {
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->at[i] == column - 1) {
            return hr_fail(error, HR_ERROR_ARGUMENT, "column %zu is listed twice", column);
        }
    }
    if (columns->count == MAX_COLUMNS) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "more than %d columns", MAX_COLUMNS);
    }
    columns->at[columns->count++] = column - 1;
    return HR_OK;
}

hr_status parse_columns(const char *text, column_list *columns, hr_error *error) {
    columns->count = 0;
    for (const char *item = text;; item++) {
        const size_t length = strcspn(item, ",");
        const size_t dash = strcspn(item, ",-");
        const size_t last_start = dash < length ? dash + 1 : 0;
        uint64_t first = 0;
        uint64_t last = 0;
        if (!read_column(item, dash, &first) ||
            !read_column(item + last_start, length - last_start, &last) || last < first) {
            return hr_fail(
                error, HR_ERROR_ARGUMENT,
                "'%s' is not a column or a rising range; write them from 1, as in 6-9,1-5",
                hr_quote(item, length).text);
        }
        for (uint64_t column = first; column <= last; column++) {
            if (add_column(columns, (size_t)column, error) != HR_OK) {
                return HR_ERROR_ARGUMENT;
            }
        }
        item += length;
        if (*item == '\0') {
            return HR_OK;
        }
    }
}
