#include "rows/read/top.h"

#include "rows/read/titles.h"

static bool skip_titles(source *input, const row_format *format, unsigned *titles, failure *why) {
    failure likely_cause = {0}; /* if there turns out to be no data */
    bool cause_is_odd = false;
    for (line text; source_peek_line(input, 0, MAX_LINE_BYTES, &text, why);) {
        hr_fault fault;
        const top_line kind =
            text.length > MAX_LINE_BYTES ? TOP_DATA : classify_top_line(format, &text, &fault);
        if (kind == TOP_DATA || (text.whole == 0 && *titles == 0)) {
            return true;
        }
        if (kind == TOP_AMBIGUOUS) {
            return fail_in_text(why, &fault, text.text, text.length, input->lines + 1);
        }
        if (kind == TOP_ODD_TITLE ? !cause_is_odd : kind == TOP_TITLE && *titles == 0) {
            fail_in_text(&likely_cause, &fault, text.text, text.length, input->lines + 1);
            cause_is_odd = kind == TOP_ODD_TITLE;
        }
        *titles += kind != TOP_BLANK;
        if (*titles > MAX_TITLE_LINES && !cause_is_odd) {
            hr_refuse(&fault, HR_ERROR_SYNTAX, 0, "no hands after %d lines of other text",
                      MAX_TITLE_LINES);
            hr_advise(&fault, HR_HINT_SKIP_TITLES);
            return fail_in_text(why, &fault, text.text, text.length, input->lines + 1);
        }
        if (*titles > MAX_TITLE_LINES || text.whole == 0) {
            *why = likely_cause;
            return false;
        }
        if (!source_skip_line(input, why)) {
            return false;
        }
    }
    return false;
}

bool skip_top(source *input, const row_format *format, unsigned *titles, failure *why) {
    *titles = 0;
    if (input->is_array) {
        return fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                          "this is a .npy array, and this command reads text");
    }
    if (!format->fixed_header) {
        return format->every_line || skip_titles(input, format, titles, why);
    }
    for (uint64_t before = UINT64_MAX;
         input->lines < format->header_lines && input->position != before;) {
        before = input->position;
        if (!source_skip_line(input, why)) {
            return false;
        }
    }
    return true;
}
