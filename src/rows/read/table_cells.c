/* From a table's line to the words of its chosen cells. */
#include "rows/read/table.h"

#include <string.h>
#include <strings.h>

size_t full_width(const table *layout) {
    size_t width = layout->width;
    for (size_t i = 0; i < layout->chosen.count; i++) {
        width = layout->chosen.columns[i].at < width ? width : layout->chosen.columns[i].at + 1;
    }
    return width;
}

bool key_is_named(const char *text, cell key, const table_column *wanted) {
    char name[MAX_NAME_BYTES];
    read_name(text, key, HR_JSON, name);
    return strcasecmp(name, wanted->name) == 0;
}

static hr_status refuse_flaw(const table *layout, size_t offset, hr_fault *fault) {
    return hr_refuse(fault, HR_ERROR_SYNTAX, offset, "%s",
                     layout->delimiter == HR_JSON
                         ? "this line is not one JSON object"
                         : "this quote takes in several lines, and ends in the middle of a cell");
}

enum { LONG_ROW_BYTES = 256 };

/* The first cell from this one on that is chosen, or has no more of the header after it. */
static size_t next_cell_to_heed(const table *layout, size_t from) {
    size_t next = layout->width == 0 ? NOWHERE : layout->width > from ? layout->width - 1 : from;
    for (size_t i = 0; i < layout->chosen.count; i++) {
        const size_t at = layout->chosen.columns[i].at;
        next = at >= from && at < next ? at : next;
    }
    return next;
}

/* A comment may follow the header's cells, or end the row where cards should be. */
static bool is_trailing_comment(const table *layout, const line *text, cell value, size_t column) {
    const cell trimmed = trim_cell(text->text, value);
    if (column == 0 || !starts_a_comment(text->text + trimmed.start, trimmed.end - trimmed.start)) {
        return false;
    }
    bool is_chosen = false;
    for (size_t i = 0; i < layout->chosen.count; i++) {
        is_chosen |= layout->chosen.columns[i].at == column;
    }
    return (is_chosen && value.end == text->length) ||
           (layout->width != 0 && column >= layout->width);
}

/* False if its column has a cell already. */
static bool keep_if_chosen(const table *layout, const line *text, cell key, cell value,
                           row_cells *cells) {
    for (size_t i = 0; i < layout->chosen.count; i++) {
        const table_column *wanted = &layout->chosen.columns[i];
        if (layout->delimiter == HR_JSON ? !key_is_named(text->text, key, wanted)
                                         : wanted->at != cells->count) {
            continue;
        }
        if (cells->at[i].start != text->length) {
            return false;
        }
        cells->at[i] = value;
    }
    return true;
}

hr_status find_cells(const table *layout, const line *text, row_cells *cells, hr_fault *fault) {
    const bool is_json = layout->delimiter == HR_JSON;
    for (size_t i = 0; i < layout->chosen.count; i++) {
        cells->at[i] = (cell){text->length, text->length};
    }
    cell_cursor cursor = cells_of(text, layout->delimiter);
    cells->count = cells->filled = 0;
    cells->table_end = is_json ? cursor.json_end - 1 : text->length;
    for (cell key, value; next_cell(&cursor, &key, &value);) {
        if (!is_json && is_trailing_comment(layout, text, value, cells->count)) {
            cells->count++;
            break;
        }
        if (!keep_if_chosen(layout, text, key, value, cells)) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, key.start, "the object has this key twice");
        }
        const cell content = trim_cell(text->text, content_of(text->text, value));
        cells->filled = content.start < content.end ? cells->count + 1 : cells->filled;
        cells->table_end = ++cells->count == layout->width ? value.end : cells->table_end;
        if (!is_json && text->length - value.end > LONG_ROW_BYTES) {
            skip_plain_cells(&cursor, next_cell_to_heed(layout, cells->count), &cells->count,
                             &cells->filled);
        }
    }
    if (cursor.flaw != NOWHERE) {
        return refuse_flaw(layout, cursor.flaw, fault);
    }
    if (layout->width != 0 && cells->filled > layout->width) {
        return hr_refuse(fault, HR_ERROR_COUNT, cells->table_end + 1,
                         "this row has %zu cells, but the %s has %zu", cells->filled,
                         layout->header.length > 0 ? "header" : "first", layout->width);
    }
    return HR_OK;
}

/* Returns where the cell now ends, in a copy of the line if it had to change. */
static size_t replace_escapes(word_list *list, cell value, buffer *spare) {
    if (memchr(list->text + value.start, '\\', value.end - value.start) == NULL) {
        return value.end;
    }
    if (spare->length == 0) {
        buffer_add_bytes(spare, list->text, list->length);
    }
    if (spare->failed) {
        return value.end; /* and the escape is no card */
    }
    list->text = spare->bytes;
    return value.start + unescape_json(spare->bytes + value.start, value.end - value.start);
}

typedef struct {
    word_list *list;
    bool as_seats;
    hr_label label;
    size_t group;
} word_lister;

static hr_status list_words_of_cell(word_lister *lister, size_t place, cell value,
                                    hr_fault *fault) {
    word_list *list = lister->list;
    hr_scanner scanner = hr_scan(list->text, value.end);
    scanner.at = value.start;
    scanner.hash_is_text = true; /* until there is a word for a comment to follow */
    const size_t first = list->count;
    size_t folds = NOWHERE;
    size_t group_before = 0;
    for (hr_word word; hr_next_word(&scanner, &word); scanner.hash_is_text = false) {
        const char *start = list->text + word.start;
        lister->label = word.label != HR_LABEL_NONE ? word.label : lister->label;
        const bool is_fold = (start[0] | 0x20) == 'f';
        if (means_no_cards(start, word.length) && !(is_fold && lister->as_seats)) {
            folds = is_fold ? word.start : folds;
        } else if (list->count == MOST_WORDS) {
            return refuse_too_many_cards(word.start, fault);
        } else if (word.label == HR_LABEL_NONE || lister->as_seats) {
            lister->group += list->count > first && word.group != group_before;
            group_before = word.group;
            word.group = lister->group;
            word.cell = place;
            word.label = lister->as_seats ? word.label : lister->label;
            list->words[list->count++] = word;
        }
    }
    return folds != NOWHERE && list->count > first
               ? hr_refuse(fault, HR_ERROR_SYNTAX, folds,
                           "a cell has either cards or 'fold', not both")
               : HR_OK;
}

hr_status list_cell_words(const table *layout, const line *text, const row_cells *cells,
                          bool as_seats, word_list *list, buffer *spare, hr_fault *fault) {
    list->text = text->text;
    list->length = text->length;
    list->count = 0;
    list->are_chosen = true;
    word_lister lister = {.list = list, .as_seats = as_seats};
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < layout->chosen.count; i++) {
        cell value = cells->at[i];
        value.end = layout->delimiter == HR_JSON ? replace_escapes(list, value, spare) : value.end;
        status = list_words_of_cell(&lister, i, value, fault);
    }
    return status;
}

/* Files that were joined keep their byte order marks. */
static bool repeats_header(const table *layout, const line *text) {
    const size_t mark = text->length > 3 && memcmp(text->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return layout->header.length > 0 && text->length - mark == layout->header.length &&
           memcmp(text->text + mark, layout->header.text, layout->header.length) == 0;
}

bool is_passed_over(const table *layout, const line *text) {
    if (starts_a_comment(text->text, text->length)) {
        return true;
    }
    hr_scanner scanner = hr_scan(text->text, text->length);
    scanner.hash_is_text = true;
    if (layout->delimiter == HR_JSON) {
        return !hr_next_word(&scanner, &(hr_word){0}) && scanner.groups == 0;
    }
    for (hr_word word; hr_next_word(&scanner, &word);) {
        for (size_t at = word.start; at < word.start + word.length; at++) {
            if (text->text[at] != layout->delimiter) {
                return repeats_header(layout, text);
            }
        }
    }
    return true;
}

bool may_fall_back(const table *layout, const line *text) {
    if (layout->falls_back == NO_FALLBACK || layout->falls_back == FALLBACK_ALWAYS) {
        return layout->falls_back == FALLBACK_ALWAYS;
    }
    row_cells cells;
    find_cells(layout, text, &cells, &(hr_fault){0});
    return hr_first_line_of(text->text, text->length).length == text->length &&
           (layout->falls_back == FALLBACK_IF_ONE_CELL ? cells.count == 1
                                                       : cells.count != layout->width);
}

bool is_a_comment_after_all(const line *text) {
    const size_t start = trim_cell(text->text, (cell){0, text->length}).start;
    return start < text->length && text->text[start] == '#' &&
           !hr_is_hash_value(text->text + start, text->length - start);
}
