/* Lines of nothing but cards. One takes the slow path, and those like it then go by its pattern. */
#include "lib/core/error.h"
#include "lib/core/tally.h"
#include "lib/text/patterns.h"

#include <handrank/cards.h>

/* The library does not allocate, and a thread's stack may be small. */
enum { COLUMN_BYTES = 4096, SPARE_BYTES = 7680, MOST_ROWS = 256, BLOCK_ROWS = 64 };

typedef struct {
    size_t cards_per_row;
    hr_patterns patterns;
    _Alignas(64) hr_card columns[COLUMN_BYTES];
} line_parser;

__attribute__((noinline)) static hr_matched read_by_pattern(line_parser *self, const char *text,
                                                            size_t length, size_t room,
                                                            hr_card *restrict cards) {
    const size_t width = self->cards_per_row;
    const size_t fitting = COLUMN_BYTES / width / BLOCK_ROWS * BLOCK_ROWS;
    const size_t stride = fitting < MOST_ROWS ? fitting : MOST_ROWS;
    char spare[SPARE_BYTES];
    const hr_lines_to_match lines = {
        text, length, room < stride ? room : stride, self->columns, stride, spare, sizeof spare};
    hr_matched matched;
    hr_match_patterns(&self->patterns, hr_fastest_kernel()->decode, &lines, &matched);
    for (size_t place = 0, rows = matched.rows; place < width; place++) {
        const hr_card *column = self->columns + place * stride;
        HR_UNROLL for (size_t i = 0; i < rows; i++) {
            cards[i * width + place] = column[i];
        }
    }
    return matched;
}

/* A line with no cards gives no row. */
static hr_status read_by_slow_path(line_parser *self, const line *text, hr_card *cards,
                                   size_t *rows, hr_fault *fault) {
    hr_sample_line sample;
    sample.text = text;
    if (hr_read_spelled_cards(HR_GAME_HIGH, text->text, text->length, cards, sample.cards,
                              self->cards_per_row, &sample.count, fault) != HR_OK) {
        return fault->status;
    }
    if (sample.count == 0) {
        return HR_OK;
    }
    if (sample.count < self->cards_per_row) {
        return hr_refuse(fault, HR_ERROR_COUNT, text->length, "this line has only %zu of %zu cards",
                         sample.count, self->cards_per_row);
    }
    hr_learn_patterns(&self->patterns, HR_FIXED_PATTERN | HR_LOOSE_PATTERN, INPUT_TEXT, &sample);
    *rows = 1;
    return HR_OK;
}

hr_status hr_parse_lines(const char *text, size_t length, size_t cards_per_row, hr_card *cards,
                         size_t capacity, size_t *rows, size_t *lines, size_t *bytes,
                         hr_error *error) {
    if ((text == NULL && length > 0) || (cards == NULL && capacity > 0) || rows == NULL ||
        lines == NULL || bytes == NULL) {
        return hr_fail_null(error);
    }
    *rows = *lines = *bytes = 0;
    if (cards_per_row < 1 || cards_per_row > HR_DECK) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "the number of cards per row must be from 1 to %d",
                       HR_DECK);
    }
    line_parser self; /* too large to clear for a few lines */
    self.cards_per_row = cards_per_row;
    hr_open_patterns(&self.patterns);
    while (*bytes < length && *rows < capacity) {
        const char *rest = text + *bytes;
        hr_card *next_row = cards + *rows * cards_per_row;
        hr_matched taken =
            read_by_pattern(&self, rest, length - *bytes, capacity - *rows, next_row);
        if (taken.rows == 0) {
            const line first = hr_first_line_of(rest, length - *bytes);
            hr_fault fault;
            if (read_by_slow_path(&self, &first, next_row, &taken.rows, &fault) != HR_OK) {
                return hr_report_fault(&fault, rest, error);
            }
            taken.bytes = first.whole;
        }
        *rows += taken.rows;
        *lines += taken.rows > 0 ? taken.rows : 1;
        *bytes += taken.bytes;
    }
    return HR_OK;
}
