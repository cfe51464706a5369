#include "rows/history/span.h"

bool skip_past(span *text, const char *words) {
    for (span rest = *text; (rest.at = find_byte(rest, words[0])) != NULL; rest.at++) {
        if (take(&rest, words)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

bool contains_in_any_case(span text, const char *words) {
    for (; !is_empty(text); text.at++) {
        if (take_in_any_case(&text, words)) {
            return true;
        }
    }
    return false;
}

bool has_digit(span text) {
    while (!is_empty(text) && !hr_is_digit(*text.at)) {
        text.at++;
    }
    return !is_empty(text);
}
