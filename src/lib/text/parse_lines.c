/* Lines of nothing but cards. One is read with care, and those like it then go by its pattern. */
#include "lib/core/error.h"
#include "lib/core/tally.h"
#include "lib/text/patterns.h"

#include <handrank/cards.h>

enum { COLUMN_ROWS = 256 };

typedef struct {
    const hr_decoder *decoder;
    size_t cards_per_row;
    hr_attempt fixed_attempt, loose_attempt;
    hr_loose_pattern loose;
    hr_fixed_pattern fixed;
    _Alignas(64) hr_card columns[HR_MAX_ROW_CARDS][COLUMN_ROWS];
} line_parser;

static size_t take_matched(const line_parser *self, hr_matched matched, hr_attempt *attempt,
                           hr_card *restrict cards, size_t *bytes) {
    hr_note_outcome(attempt, matched.goes_on, matched.rows);
    const size_t width = self->cards_per_row;
    for (size_t place = 0; place < width; place++) {
        const hr_card *column = self->columns[place];
        HR_UNROLL for (size_t i = 0; i < matched.rows; i++) {
            cards[i * width + place] = column[i];
        }
    }
    *bytes = matched.bytes;
    return matched.rows;
}

/* Returns the rows taken. */
static size_t read_by_pattern(line_parser *self, const char *text, size_t length, size_t room,
                              hr_card *cards, size_t *bytes) {
    const hr_lines_to_match lines = {text, length, room < COLUMN_ROWS ? room : COLUMN_ROWS,
                                     (hr_card *)self->columns, COLUMN_ROWS};
    size_t rows = 0;
    if (self->fixed_attempt.is_known) {
        rows = take_matched(self, hr_match_fixed_pattern(self->decoder, &self->fixed, &lines),
                            &self->fixed_attempt, cards, bytes);
    }
    if (rows == 0 && self->loose_attempt.is_known &&
        !hr_deserves_another_try(&self->fixed_attempt)) {
        rows = take_matched(self, hr_match_loose_pattern(&self->loose, &lines),
                            &self->loose_attempt, cards, bytes);
    }
    return rows;
}

/* A line with no cards gives no row. */
static hr_status read_with_care(line_parser *self, const line *text, hr_card *cards, size_t *rows,
                                hr_fault *fault) {
    hr_sample_line sample;
    sample.text = text;
    if (hr_read_spelled_cards(text->text, text->length, cards, sample.cards, self->cards_per_row,
                              &sample.count, fault) != HR_OK) {
        return fault->status;
    }
    if (sample.count == 0) {
        return HR_OK;
    }
    if (sample.count < self->cards_per_row) {
        return hr_refuse(fault, HR_ERROR_COUNT, text->length, "only %zu of %zu cards", sample.count,
                         self->cards_per_row);
    }
    if (hr_is_due(&self->fixed_attempt)) {
        hr_note_outcome(&self->fixed_attempt, hr_learn_fixed_pattern(&sample, &self->fixed), 0);
    }
    if (hr_is_due(&self->loose_attempt)) {
        hr_note_outcome(&self->loose_attempt,
                        hr_learn_loose_pattern(INPUT_TEXT, &sample, &self->loose), 0);
    }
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
    hr_fault fault;
    if (cards_per_row < 1 || cards_per_row > HR_MAX_ROW_CARDS) {
        hr_refuse(&fault, HR_ERROR_ARGUMENT, 0, "a row holds 1 to %d cards", HR_MAX_ROW_CARDS);
        return hr_report_fault(&fault, NULL, error);
    }
    line_parser self; /* too large to clear for a few lines */
    self.decoder =
        hr_fastest_kernel()->decode != NULL ? hr_fastest_kernel()->decode : &hr_scalar_decoder;
    self.cards_per_row = cards_per_row;
    self.fixed_attempt = self.loose_attempt = (hr_attempt){0};
    self.fixed.shortening = false;
    while (*bytes < length && *rows < capacity) {
        const char *rest = text + *bytes;
        hr_card *next_row = cards + *rows * cards_per_row;
        size_t new_bytes = 0;
        size_t new_rows =
            read_by_pattern(&self, rest, length - *bytes, capacity - *rows, next_row, &new_bytes);
        if (new_rows == 0) {
            const line first = hr_first_line_of(rest, length - *bytes);
            if (read_with_care(&self, &first, next_row, &new_rows, &fault) != HR_OK) {
                return hr_report_fault(&fault, rest, error);
            }
            new_bytes = first.whole;
        }
        *rows += new_rows;
        *lines += new_rows > 0 ? new_rows : 1;
        *bytes += new_bytes;
    }
    return HR_OK;
}
