/* The fast search of a batch of CSV for cards in the columns that were not chosen. */
#include "rows/read/cell_columns.h"
#include "rows/read/ignored.h"

/* A column's cell i starts at text[places[i * step]]. */
typedef struct {
    const char *text;
    const uint16_t *places;
    size_t step;
} cell_starts;

/* Whether each of the first cells starts with a digit and has no letter or symbol in its first four
 * bytes. Ids, dates and amounts are so, and cards are not. */
static bool are_all_numbers(cell_starts in, size_t count) {
    uint32_t digits;
    uint32_t telling_bits;
    memcpy(&digits, "0000", sizeof digits);
    memcpy(&telling_bits, "\xF0\xC0\xC0\xC0", sizeof telling_bits);
    uint32_t differences = 0;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
        uint32_t first_bytes;
        memcpy(&first_bytes, in.text + in.places[i * in.step], sizeof first_bytes);
        differences |= first_bytes ^ digits;
    }
    return (differences & telling_bits) == 0;
}

static size_t next_that_may_hold_cards(cell_starts in, size_t i, size_t count) {
    _Pragma("GCC unroll 4") for (; i < count; i++) {
        if (may_start_cards(in.text + in.places[i * in.step])) {
            break;
        }
    }
    return i;
}

/* Returns the first row that is not marked already and has cards here, or `count`. */
static size_t find_cards(const read_plan *plan, cell_starts in, const uint16_t *ends, size_t cells,
                         const batch *rows) {
    const char *text = rows->text;
    const size_t count = rows->count;
    /* The quick tests read four bytes, which the last rows may not have after them. */
    size_t quick = plan->format.input == INPUT_TEXT ? count : 0;
    while (quick > 0 && rows->starts[quick] + 4 > rows->starts[count]) {
        quick--;
    }
    const bool starts_with_digit = quick > 0 && hr_is_digit(in.text[in.places[0]]);
    size_t i = starts_with_digit && are_all_numbers(in, quick) ? quick : 0;
    for (; (i = next_that_may_hold_cards(in, i, quick)) < count; i++) {
        const cell value = {(size_t)(in.text - text) + in.places[i * in.step], ends[i * cells]};
        if (!rows->is_unread[i] && value.start < value.end &&
            (plan->format.input != INPUT_TEXT || may_hold_cards(text, value.start, value.end)) &&
            content_of_cell(plan, text, value, NULL) == CELL_CARDS) {
            break;
        }
    }
    return i;
}

void find_ignored_columns(const indexed_text *in, const uint16_t *marks, size_t cells,
                          batch *rows) {
    const read_plan *plan = in->plan;
    uint16_t row_starts[BATCH_ROWS];
    for (size_t i = 0; i < rows->count; i++) {
        row_starts[i] = (uint16_t)rows->starts[i];
    }
    const char *name = next_name(plan, NULL);
    for (size_t at = 0; at < cells; at++, name = name != NULL ? next_name(plan, name) : NULL) {
        const char *own_name = name != NULL ? name : "";
        if (is_chosen(plan, at) || !may_be_ignored(plan, own_name) ||
            is_ignored(in->ignored, at, own_name)) {
            continue;
        }
        const cell_starts starts = at > 0 ? (cell_starts){rows->text + 1, marks + at - 1, cells}
                                          : (cell_starts){rows->text, row_starts, 1};
        const size_t i = find_cards(plan, starts, marks + at, cells, rows);
        if (i < rows->count) {
            rows->is_unread[i] = true;
            list_as_ignored(in->ignored, at, own_name, 0);
        }
    }
}
