/* Which lines of a table are rows, and which are read as free-form text or passed over. */
#include "rows/read/table.h"

/* Files that were joined keep their byte order marks. */
static bool repeats_header(const read_plan *plan, const line *text) {
    const size_t mark = text->length > 3 && memcmp(text->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return plan->delimiter != HR_JSON && plan->header.length > 0 &&
           text->length - mark == plan->header.length &&
           memcmp(text->text + mark, plan->header.text, plan->header.length) == 0;
}

bool is_passed_over(const read_plan *plan, const line *text) {
    if (starts_a_comment(text->text, text->length)) {
        return true;
    }
    hr_scanner scanner = hr_scan(text->text, text->length);
    scanner.hash_is_text = true;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        for (size_t at = word.start; at < word.start + word.length; at++) {
            if (text->text[at] != plan->delimiter || plan->delimiter == HR_JSON) {
                return repeats_header(plan, text);
            }
        }
    }
    /* Brackets are empty lists, and so the cells of a row. */
    for (const char *bracket = "[]{}()"; scanner.groups > 0 && *bracket != '\0'; bracket++) {
        if (memchr(text->text, *bracket, text->length) != NULL) {
            return false;
        }
    }
    return true;
}

bool may_be_a_comment(const line *text) {
    const size_t start = trim_cell(text->text, (cell){0, text->length}).start;
    return start < text->length && text->text[start] == '#' &&
           !hr_is_hash_value(text->text + start, text->length - start);
}

static size_t count_cells(const read_plan *plan, const line *text) {
    row_cells cells;
    find_cells(plan, text, &cells, &(hr_fault){0});
    return cells.count;
}

bool may_be_a_lost_row(const read_plan *plan, const line *text) {
    hr_scanner scanner = hr_scan(text->text, text->length);
    scanner.hash_is_text = true;
    size_t cards = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const size_t hash = text->text[word.start] == '#';
        cards += hr_word_cards(text->text + word.start + hash, word.length - hash, NULL, 0);
    }
    if (cards >= 2 || !plan->is_table || !may_be_a_comment(text) || repeats_header(plan, text)) {
        return cards >= 2;
    }
    const size_t cells = count_cells(plan, text);
    return starts_a_comment(text->text, text->length) ? cells > 1 && cells == plan->width
                                                      : cells > 1 || plan->width == 1;
}

static bool may_fall_back(const read_plan *plan, const line *text, const hr_fault *fault) {
    if (plan->falls_back == NO_FALLBACK || fault->hint == HR_HINT_MISSING_STREET) {
        return false;
    }
    return plan->falls_back == FALLBACK_ALWAYS ||
           (hr_first_line_of(text->text, text->length).length == text->length &&
            (plan->falls_back == FALLBACK_IF_ONE_CELL ? count_cells(plan, text) == 1
                                                      : count_cells(plan, text) != plan->width));
}

/* Improves the message if the cause is how the file was exported: escaped quotes, or cards as JSON
 * objects. */
static void explain_export_fault(const read_plan *plan, const line *text, hr_fault *fault) {
    row_cells cells;
    const bool has_cells = find_cells(plan, text, &cells, &(hr_fault){0}) == HR_OK;
    if (plan->delimiter != HR_JSON) {
        const bool has_moved = fault->status == HR_ERROR_SYNTAX || cells.count != plan->width;
        fault->hint = has_moved && has_escaped_quote(text) ? HR_HINT_BACKSLASH_QUOTES : fault->hint;
        return;
    }
    for (const cell *c = cells.at; has_cells && c < cells.at + plan->chosen.count; c++) {
        const char *brace = memchr(text->text + c->start, '{', c->end - c->start);
        if (brace != NULL && c->start <= fault->offset && fault->offset < c->end &&
            text->text[trim_cell(text->text, *c).start] != '"') {
            hr_refuse(fault, HR_ERROR_CARD, (size_t)(brace - text->text),
                      "this is a JSON object, but cards must be a string such as \"As\", or an "
                      "array of strings");
            hr_advise(fault, HR_HINT_OBJECTS);
        }
    }
}

hr_status read_planned_line(const read_plan *plan, line_parser *parse, const line *text, void *out,
                            hr_fault *fault) {
    if (!plan->is_table) {
        return parse(plan, false, text, out, fault);
    }
    if (plan->is_json_array && text->text[0] != '{') { /* an element is never passed over */
        return parse(plan, true, text, out, fault);
    }
    if (!is_passed_over(plan, text)) {
        const hr_status status = parse(plan, true, text, out, fault);
        if (status == HR_OK || (may_fall_back(plan, text, fault) &&
                                parse(plan, false, text, out, &(hr_fault){0}) == HR_OK)) {
            return HR_OK;
        }
        if (!may_be_a_comment(text)) {
            explain_export_fault(plan, text, fault);
            return fault->status;
        }
    }
    return parse(plan, false, &(line){.text = ""}, out, fault);
}
