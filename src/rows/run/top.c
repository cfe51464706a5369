#include "rows/run/top.h"

#include "lib/core/error.h"

static bool fail_with(failure *why, const fault *what) {
    *why = (failure){.kind = FAILURE_DATA, .what = *what};
    return false;
}

static fault fault_at(const top_reader *top, const line *text, const hr_error *error) {
    fault what = fault_in_line(text->text, text->length, error);
    what.line = top->lines_skipped + 1;
    return what;
}

static bool skip_title(top_reader *top, const line *text, bool is_odd, const hr_error *error,
                       failure *why) {
    hr_error worded;
    if (is_odd ? !top->title_is_odd : top->titles == 0) {
        hr_fail_at(&worded, HR_ERROR_SYNTAX, error->column, "%s%s",
                   is_odd ? "" : "there is text but no hands: ", error->message);
        top->likely_cause = fault_at(top, text, &worded);
        top->title_is_odd = is_odd;
    }
    if (++top->titles <= MAX_TITLE_LINES) {
        return true;
    }
    hr_fail(&worded, HR_ERROR_SYNTAX,
            "no hands after %d lines of other text; to skip a longer header, use --header N",
            MAX_TITLE_LINES);
    const fault too_many = fault_at(top, text, &worded);
    return fail_with(why, top->title_is_odd ? &top->likely_cause : &too_many);
}

static top_line sort_line(const top_reader *top, const line *text, hr_error *error) {
    if (top->options->fixed_header) {
        return top->lines_skipped < top->options->header_lines ? TOP_BLANK : TOP_DATA;
    }
    if (top->options->every_line || top->job->classify == NULL || text->length > MAX_LINE_BYTES) {
        return TOP_DATA;
    }
    return top->job->classify(top->job->context, text, error);
}

static bool skip_to_data(top_reader *top, piece *rest, failure *why) {
    while (!top->in_data && rest->length > 0) {
        const line text = first_line_of(rest->text, rest->length);
        hr_error error = {0};
        const top_line kind = sort_line(top, &text, &error);
        if (kind == TOP_AMBIGUOUS) {
            const fault what = fault_at(top, &text, &error);
            return fail_with(why, &what);
        }
        if (kind == TOP_DATA) {
            top->in_data = true;
            if (top->titles > 0 && top->listener->titles != NULL) {
                top->listener->titles(top->listener->context, top->titles);
            }
        } else if (kind == TOP_BLANK ||
                   skip_title(top, &text, kind == TOP_ODD_TITLE, &error, why)) {
            top->lines_skipped++;
            advance_piece(rest, text.whole);
        } else {
            return false;
        }
    }
    return true;
}

bool read_top(top_reader *top, piece *text, failure *why) {
    if (!skip_to_data(top, text, why)) {
        return false;
    }
    top->settled = top->in_data && top->job->settle == NULL;
    for (size_t at = 0; !top->settled && at < text->length;) {
        const line next = first_line_of(text->text + at, text->length - at);
        top->settled = next.length <= MAX_LINE_BYTES && top->job->settle(top->job->context, &next);
        at += next.whole;
    }
    return true;
}

bool finish_top(const top_reader *top, failure *why) {
    return top->in_data || top->titles == 0 || fail_with(why, &top->likely_cause);
}
