/* From a table's line to the words of its chosen cells. */
#include "rows/read/cell_content.h"
#include "rows/read/json_values.h"
#include "rows/read/table.h"

const char *path_below_key(const char *key, const table_column *wanted) {
    if (key[0] != '\0' && (key[0] | 0x20) != (wanted->name[0] | 0x20)) { /* as most are */
        return NULL;
    }
    const size_t length = strlen(key);
    const char *rest = strncasecmp(key, wanted->name, length) == 0 ? wanted->name + length : "-";
    return *rest == '\0' ? rest : *rest == '.' && rest[1] != '\0' ? rest + 1 : NULL;
}

/* A key with a column's very name comes before a path to a nested value. */
static hr_status find_members(const read_plan *plan, cell_cursor *cursor, row_cells *cells,
                              hr_fault *fault) {
    const char *text = cursor->text->text;
    enum { MISSING, NESTED, OWN } found[MAX_PLACES] = {MISSING};
    for (cell key, value; next_cell(cursor, &key, &value); cells->count++) {
        char name[MAX_NAME_BYTES];
        read_name(text, key, HR_JSON, name);
        for (size_t i = 0; i < plan->chosen.count; i++) {
            const char *path = path_below_key(name, &plan->chosen.columns[i]);
            cell inner = value;
            if (path == NULL || !follow_path(text, path, &inner)) {
                continue;
            }
            const unsigned kind = *path == '\0' ? OWN : NESTED;
            if (found[i] == kind) {
                return hr_refuse(fault, HR_ERROR_SYNTAX, key.start,
                                 "the object has this key twice");
            }
            cells->at[i] = kind > found[i] ? inner : cells->at[i];
            found[i] = kind > found[i] ? kind : found[i];
        }
    }
    cells->table_end = cursor->json_end - 1;
    return cursor->flaw == NOWHERE ? HR_OK
                                   : hr_refuse(fault, HR_ERROR_SYNTAX, cursor->flaw,
                                               "this line is not one JSON object");
}

/* For each part, keeps the first alternative with cards, even mistyped ones, or else the first with
 * other text. */
static void drop_alternatives(const read_plan *plan, const line *text, row_cells *cells) {
    const column_list *chosen = &plan->chosen;
    struct {
        cell_content content;
        uint8_t alternative;
    } best[THE_BOARD + 1] = {0};
    for (size_t i = 0; i < chosen->count; i++) {
        const table_column *column = &chosen->columns[i];
        cell_content content = content_of_cell(plan, text->text, cells->at[i], NULL);
        if (content == CELL_TEXT && starts_like_cards(text->text, cells->at[i])) {
            content = CELL_CARDS;
        }
        if (content > best[column->part].content) {
            best[column->part].content = content;
            best[column->part].alternative = column->alternative;
        }
    }
    for (size_t i = 0; i < chosen->count; i++) {
        if (chosen->columns[i].alternative != best[chosen->columns[i].part].alternative) {
            cells->at[i] = (cell){text->length, text->length};
        }
    }
}

/* The first cell from this one on that is chosen, or has no more of the header after it. */
static size_t next_cell_needed(const read_plan *plan, size_t from) {
    size_t next = plan->width == 0 ? NOWHERE : plan->width > from ? plan->width - 1 : from;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const size_t at = plan->chosen.columns[i].at;
        next = at >= from && at < next ? at : next;
    }
    return next;
}

/* Keeps the cell if it is chosen. False for a comment, which may follow the header's cells, or end
 * the row where cards should be. */
static bool keep_csv_cell(const read_plan *plan, const line *text, cell value, row_cells *cells) {
    const size_t column = cells->count++;
    const cell trimmed = trim_cell(text->text, value);
    const bool may_be_comment =
        column > 0 && starts_a_comment(text->text + trimmed.start, trimmed.end - trimmed.start);
    for (size_t i = 0; i < plan->chosen.count; i++) {
        if (plan->chosen.columns[i].at == column) {
            if (may_be_comment && value.end == text->length) {
                return false;
            }
            cells->at[i] = value;
        }
    }
    return !may_be_comment || plan->width == 0 || column < plan->width;
}

static hr_status find_csv_cells(const read_plan *plan, cell_cursor *cursor, row_cells *cells,
                                hr_fault *fault) {
    enum { LONG_ROW_BYTES = 256 };
    const line *text = cursor->text;
    for (cell value;
         next_cell(cursor, &value, &value) && keep_csv_cell(plan, text, value, cells);) {
        const cell content = bare_cell(text->text, value);
        cells->filled = content.start < content.end ? cells->count : cells->filled;
        if (cells->count == plan->width) {
            cells->last_start = value.start;
            cells->table_end = value.end;
        }
        if (text->length - value.end > LONG_ROW_BYTES) {
            skip_plain_cells(cursor, next_cell_needed(plan, cells->count), &cells->count,
                             &cells->filled);
        }
    }
    if (cursor->flaw != NOWHERE) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, cursor->flaw,
                         "this quote spans several lines and closes in the middle of a cell; look "
                         "for a stray or missing quote");
    }
    /* Even an empty surplus shows that such quotes have moved the cells. */
    const size_t used =
        cells->count > plan->width && has_escaped_quote(text) ? cells->count : cells->filled;
    if (plan->width != 0 && used > plan->width) {
        return hr_refuse(fault, HR_ERROR_COUNT, cells->table_end + 1,
                         "this row has %zu cells, but the %s %zu", used,
                         plan->header.length > 0 ? "header has" : "first rows have", plan->width);
    }
    return HR_OK;
}

hr_status find_cells(const read_plan *plan, const line *text, row_cells *cells, hr_fault *fault) {
    for (size_t i = 0; i < plan->chosen.count; i++) {
        cells->at[i] = (cell){text->length, text->length};
    }
    cell_cursor cursor = cells_of(text, plan->delimiter);
    cells->count = cells->filled = 0;
    cells->last_start = cells->table_end = text->length;
    const hr_status status =
        (plan->delimiter == HR_JSON ? find_members : find_csv_cells)(plan, &cursor, cells, fault);
    if (plan->has_alternatives) {
        drop_alternatives(plan, text, cells);
    }
    return status;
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

hr_status list_words_of_cell(word_lister *lister, size_t place, cell value, hr_fault *fault) {
    word_list *list = lister->list;
    if (is_placeholder(lister->format, list->text + value.start, value.end - value.start)) {
        return HR_OK;
    }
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
        const bool is_kept = lister->keeps_folds && (is_fold || (start[0] | 0x20) == 'm');
        if (means_no_cards(start, word.length) && !is_kept) {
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
                           "this cell has both cards and 'fold'; keep only one of them")
               : HR_OK;
}

hr_status list_cell_words(const read_plan *plan, const line *text, const row_cells *cells,
                          word_lister lister, buffer *spare, hr_fault *fault) {
    word_list *list = lister.list;
    list->text = text->text;
    list->length = text->length;
    list->count = 0;
    list->are_chosen = true;
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < plan->chosen.count; i++) {
        cell value = cells->at[i];
        lister.keeps_folds = lister.as_seats && plan->chosen.columns[i].part != THE_BOARD;
        value.end = plan->delimiter == HR_JSON ? replace_escapes(list, value, spare) : value.end;
        status = list_words_of_cell(&lister, i, value, fault);
    }
    return status;
}
