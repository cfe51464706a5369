/* The portable decoder. It also takes the vector kernels' tails and finds their first bad line. */
#include "lib/kernel/kernel.h"
#include "lib/text/tokenizer.h"

#include <string.h>

hr_line_pattern hr_pattern_of(const char *line, size_t width) {
    hr_line_pattern pattern = {.width = width};
    memcpy(pattern.expected, line, width);
    memset(pattern.compared, UINT8_MAX, width);
    return pattern;
}

/* Every face is ASCII, and every suit is from 0x40 to 0x7F. */
void hr_add_pattern_card(hr_line_pattern *pattern, size_t face_at, size_t suit_at) {
    pattern->face_at[pattern->cards] = (uint8_t)face_at;
    pattern->suit_at[pattern->cards++] = (uint8_t)suit_at;
    pattern->expected[face_at] = 0x00;
    pattern->compared[face_at] = 0x80;
    pattern->expected[suit_at] = 0x40;
    pattern->compared[suit_at] = 0xC0;
}

static size_t decode_lines(const hr_line_pattern *pattern, const char *text, size_t length,
                           size_t most, const hr_columns *columns) {
    const size_t lines = length / pattern->width < most ? length / pattern->width : most;
    for (size_t line = 0; line < lines; line++, text += pattern->width) {
        uint8_t differences = 0;
        for (size_t i = 0; i < pattern->width; i++) {
            differences |= ((uint8_t)text[i] ^ pattern->expected[i]) & pattern->compared[i];
        }
        bool fits = differences == 0;
        for (size_t i = 0; i < pattern->cards; i++) {
            const unsigned face = hr_face_letters[(uint8_t)text[pattern->face_at[i]]];
            const unsigned suit = hr_suit_letters[(uint8_t)text[pattern->suit_at[i]]];
            fits &= (face != 0) & (suit != 0);
            columns->at[i][line] = hr_make_card(face - 1, suit - 1);
        }
        if (!fits) {
            return line;
        }
    }
    return lines;
}

static size_t shorten_tens(const char *text, size_t length, char *out) {
    size_t written = 0;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '1' && at + 1 < length && text[at + 1] == '0') {
            out[written++] = 'T';
            at++;
        } else {
            out[written++] = text[at];
        }
    }
    return written;
}

static void split_rows(const uint8_t *rows, size_t length, size_t stride, size_t count,
                       size_t row_count, const hr_columns *columns) {
    (void)length;
    for (size_t position = 0; position < count; position++) {
        hr_card *column = columns->at[position];
        for (size_t row = 0; row < row_count; row++) {
            column[row] = rows[row * stride + position];
        }
    }
}

static size_t count_shared(const hr_columns *columns, size_t hand, size_t rows) {
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        uint64_t first = 0;
        uint64_t second = 0;
        for (size_t i = 0; i < hand; i++) {
            first |= UINT64_C(1) << columns->at[i][row] % 64;
            second |= UINT64_C(1) << columns->at[hand + i][row] % 64;
        }
        count += (first & second) != 0;
    }
    return count;
}

const hr_decoder hr_scalar_decoder = {decode_lines, shorten_tens, split_rows, count_shared,
                                      &hr_scalar_cells};
