#include "rows/read/line_traits.h"

#include "lib/core/random.h"
#include "rows/read/seats.h"

static reading digest_of(const hr_card *cards, size_t count) {
    reading read = {.is_valid = true, .cards = count};
    for (size_t i = 0; i < count; i++) {
        read.digest = hr_mix(read.digest + cards[i] + 1);
    }
    return read;
}

/* As a row of the table, or with NULL as free-form text. */
static reading read_as(const row_format *format, const table *layout, const line *text) {
    hr_fault fault;
    if (format->hands == 0) {
        written_showdown written;
        return read_showdown(format, layout, text, &written, &fault) == HR_OK &&
                       written.card_count > 0
                   ? digest_of(written.cards, written.card_count)
                   : (reading){0};
    }
    row dealt;
    const hr_status status = layout != NULL
                                 ? parse_table_row(format, layout, text, &dealt, &fault)
                                 : parse_row(format, text->text, text->length, &dealt, &fault);
    if (status != HR_OK || dealt.is_blank) {
        return (reading){0};
    }
    reading read = digest_of(dealt.cards, cards_in_row(dealt.shape));
    for (size_t i = 0; i < dealt.count; i++) {
        read.has_labels |= dealt.written[i].label != HR_LABEL_NONE;
    }
    return read;
}

reading read_as_free_form(const row_format *format, const line *text) {
    return read_as(format, NULL, text);
}

reading read_as_row(text_layout *layout, const line *text) {
    const fallback usual = layout->table.falls_back;
    layout->table.falls_back = NO_FALLBACK;
    const reading read = read_as(&layout->format, &layout->table, text);
    layout->table.falls_back = usual;
    return read;
}

/* Names show that a line is the header. Without them it must not be data, and must look the part.
 */
bool may_be_header(const text_layout *layout, column_choice choice, top_line kind,
                   const line *text) {
    const row_format *format = &layout->format;
    if (choice == CHOICE_ROLES || has_names(format->columns)) {
        return choice != CHOICE_NONE;
    }
    if (choice == CHOICE_NONE || kind == TOP_BLANK) {
        return false;
    }
    const cell_census census = take_cell_census(format, &layout->table, text);
    cell_cursor cursor = cells_of(text, layout->table.delimiter);
    cell first;
    next_cell(&cursor, &first, &first);
    first = content_of(text->text, first);
    const bool has_index = first.start == first.end;
    if (kind == TOP_DATA) { /* "id,c1,c2,c3" reads as cards */
        return choice == CHOICE_ALL && !has_index && format->delimiter == 0 && !census.has_number &&
               !read_as(format, &layout->table, text).is_valid;
    }
    const bool counts_up = kind == TOP_AMBIGUOUS || kind == TOP_ODD_TITLE;
    const bool is_a_title = census.filled < 2 && (census.cells > 2 || !must_be_a_table(format));
    return !is_a_title && census.missing == 0 && census.empty <= (size_t)has_index &&
           (format->fixed_header || !census.has_number ||
            (counts_up && (has_index || kind != TOP_AMBIGUOUS)));
}

static bool has_digit(const line *text) {
    bool found = false;
    for (size_t at = 0; at < text->length; at++) {
        found |= hr_is_digit(text->text[at]);
    }
    return found;
}

/* Units or explanations under the names. Where rows are not copied, a title may stand there too. */
bool may_be_second_header(const text_layout *layout, const line *text, const cell_census *census) {
    const row_format *format = &layout->format;
    const bool is_a_title = census->cells == 1 && layout->table.width > 1 && !format->annotating;
    return census->with_cards == 0 && census->missing == 0 && (is_a_title || !has_digit(text)) &&
           classify_top_line(format, text, &(hr_fault){0}) != TOP_DATA;
}

/* A row without cards is no title if a word says that it has none, or if it may be annotated. */
bool is_a_row_without_cards(const text_layout *layout, const line *text) {
    const cell_census census = take_cell_census(&layout->format, &layout->table, text);
    return census.with_text == 0 && census.cells > 1 &&
           (census.missing > 0 ||
            (layout->format.annotating && census.has_number && census.filled > 1));
}
