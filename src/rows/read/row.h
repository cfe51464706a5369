/* One row, read with care: the slow twin of every reader, and the only code that words its faults.
 */
#pragma once

#include "lib/text/tokenizer.h"
#include "rows/read/format.h"

typedef struct {
    hr_spelled_card spelled; /* offsets count from the start of the line */
    size_t group;
    bool follows_empty_cell;
    hr_label label;
} written_card;

/* The hands, then the board. */
typedef struct {
    size_t count;
    row_shape shape;
    hr_card cards[HR_MAX_ROW_CARDS];
    written_card written[HR_MAX_ROW_CARDS];
} row;

/* Reads, divides and checks a line. A blank line succeeds with no cards. */
hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_fault *fault);

/* The first steps of parse_row. They fill in `written` alone. */
hr_status read_row_words(const row_format *format, const char *text, size_t length, row *out,
                         hr_fault *fault);
hr_status divide_row(const row_format *format, row *dealt, hr_fault *fault);

/* How `count` cards divide when nothing on the line says. */
bool count_divides(const row_format *format, size_t count, row_shape *shape);
hr_status divide_count(const row_format *format, size_t count, row_shape *shape, hr_fault *fault);

/* Fails on a card outside the deck, or one dealt twice; hands may share a card unless the format
 * has one deck. The fault's offset is the card's index. */
hr_status check_deal(const row_format *format, const hr_card *cards, row_shape shape,
                     hr_fault *fault);

/* Where the card with this index starts; past the last card, where that one does. */
static inline size_t offset_of_card(const row *dealt, size_t index) {
    return dealt->written[index < dealt->count ? index : dealt->count - 1].spelled.start;
}
