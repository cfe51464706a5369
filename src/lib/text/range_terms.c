/* Divides the text of a range into terms, and gives each its weight. */
#include "lib/core/random.h"
#include "lib/text/range_parser.h"

#include <stdlib.h>

/* Reads from p->at to p->end. */
static hr_status read_weight(hr_range_parser *p, bool in_percent, double *weight) {
    const size_t start = p->at;
    in_percent |= p->text[p->end - 1] == '%';
    const char *rule = in_percent ? "a weight must be 0, or a percentage from 0.0000001 to 100"
                                  : "a weight must be 0, or a decimal from 0.000000001 to 1";
    const bool has_number = hr_take_number(p, in_percent ? 100 : 1, weight);
    hr_take_text(p, "%");
    if (p->at < p->end) {
        return hr_fail_term(p, p->at, HR_ERROR_SYNTAX, rule);
    }
    if (has_number && !in_percent && *weight > 1 && *weight <= 100) {
        char advice[HR_TEXT_SIZE];
        hr_text text = hr_text_in(advice, sizeof advice);
        hr_text_format(&text, "a weight must be at most 1; for a percentage, write %s%%",
                       hr_quote(p->text + p->start, p->end - p->start).text);
        return hr_fail_term(p, start, HR_ERROR_SYNTAX, advice);
    }
    const bool is_valid =
        has_number && (*weight == 0 || (*weight >= HR_LEAST_WEIGHT && *weight <= 1));
    return is_valid ? HR_OK : hr_fail_term(p, start, HR_ERROR_SYNTAX, rule);
}

static size_t find_any(const hr_range_parser *p, size_t from, char one, char other) {
    while (from < p->end && p->text[from] != one && p->text[from] != other) {
        from++;
    }
    return from;
}

static size_t skip_spaces(const hr_range_parser *p, size_t from) {
    while (from < p->end && p->text[from] == ' ') {
        from++;
    }
    return from;
}

/* Whether this part of the text is a number, with or without a percent sign. */
static bool is_number(const hr_range_parser *p, size_t from, size_t to) {
    hr_range_parser part = {.text = p->text, .at = from, .end = to};
    const bool has_digits = hr_take_number(&part, 1, &(double){0});
    hr_take_text(&part, "%");
    return has_digits && part.at == to;
}

/* Whether this part is digits that are also faces, as in "75". */
static bool is_hand_of_digits(const hr_range_parser *p, size_t from, size_t to) {
    size_t at = from;
    while (at < to && p->text[at] >= '2' && p->text[at] <= '9') {
        at++;
    }
    return at == to && to - from >= 2;
}

/* "40:AJo" has a percentage in front, and "55:0.5" is a pair with its weight. No weight looks like
 * the "22" of "55:22". */
static bool starts_with_weight(const hr_range_parser *p, size_t colon) {
    if (colon == p->end || p->text[colon] != ':' || !is_number(p, p->start, colon)) {
        return false;
    }
    const size_t rest = skip_spaces(p, colon + 1);
    return rest < p->end && (!is_number(p, rest, p->end) || is_hand_of_digits(p, rest, p->end));
}

/* "37,5:AJo" would otherwise add the hand 73, and give AJo 5%. Equilab writes 73s or 73o. */
static bool follows_whole_percentage(const hr_range_parser *p) {
    const size_t comma = p->start - 1;
    return p->start >= 3 && p->text[comma] == ',' && is_hand_of_digits(p, comma - 2, comma) &&
           p->text[comma - 2] != p->text[comma - 1] &&
           (comma == 2 || hr_is_range_separator(p->text[comma - 3]) || p->text[comma - 3] == '{');
}

static hr_status fail_decimal_comma(const hr_range_parser *p) {
    return hr_fail_term(p, p->start - 1, HR_ERROR_SYNTAX,
                        "this looks like a decimal comma; write a weight with a point, or put a "
                        "space after the comma if it separates terms");
}

/* Takes Equilab's percentage off the front of the term. */
static hr_status read_leading_weight(hr_range_parser *p, size_t colon) {
    const size_t end = p->end;
    if (p->in_brackets) {
        return hr_fail_term(
            p, p->start, HR_ERROR_SYNTAX,
            "a weight prefix such as '40:' cannot be used between tags such as [50] and [/50]");
    }
    if (follows_whole_percentage(p)) {
        return fail_decimal_comma(p);
    }
    p->at = p->start;
    p->end = colon;
    const hr_status status = read_weight(p, true, &p->leading_weight);
    p->end = end;
    if (status != HR_OK) {
        return status;
    }
    const size_t rest = skip_spaces(p, colon + 1);
    if (is_hand_of_digits(p, p->start, colon) && is_hand_of_digits(p, rest, end)) {
        hr_remark_once(p, HR_NOTE_TWO_NUMBERS,
                       "55:75 gives the hand 75, and the terms after it, a weight of 55%, as in "
                       "Equilab; for the hand 55 at 75%, write 55@75");
    } else if (p->leading_weight > 0 && p->leading_weight < 0.01 && p->text[colon - 1] != '%') {
        hr_remark_once(p, HR_NOTE_SMALL_PERCENTAGE,
                       "a weight prefix is a percentage, as in Equilab, so 0.5:AA is AA at 0.5%; "
                       "for half weight, write 50:AA");
    }
    p->start = rest;
    return HR_OK;
}

static hr_status list_term(hr_range_parser *p, double weight) {
    _Static_assert(HR_MOST_TERMS == 3000000, "the message says so");
    if (p->term_count == HR_MOST_TERMS) {
        return hr_fail_term(p, p->start, HR_ERROR_COUNT,
                            "a range can have at most 3,000,000 terms");
    }
    if ((p->term_count & (p->term_count - 1)) == 0) {
        hr_term *grown = realloc(p->terms, (2 * p->term_count + 1) * sizeof *grown);
        if (grown == NULL) {
            return hr_fail_memory(p->error);
        }
        p->terms = grown;
    }
    p->terms[p->term_count++] = (hr_term){.start = p->start, .end = p->end, .weight = weight};
    return HR_OK;
}

static hr_status read_weighted_hands(hr_range_parser *p) {
    size_t mark = find_any(p, p->start, ':', '@');
    if (starts_with_weight(p, mark)) {
        const hr_status status = read_leading_weight(p, mark);
        if (status != HR_OK) {
            return status;
        }
        mark = find_any(p, p->start, ':', '@');
    }
    double weight = p->in_brackets ? p->bracket_weight : p->leading_weight;
    if (mark < p->end) {
        p->at = skip_spaces(p, mark + 1);
        const hr_status status = read_weight(p, p->text[mark] == '@', &weight);
        if (status != HR_OK) {
            return status;
        }
        if (p->text[mark] == ':' && p->text[p->end - 1] == '%') {
            hr_remark_once(p, HR_NOTE_PERCENT_AFTER_COLON,
                           "KK:15% is KK at a weight of 15%, but ProPokerTools reads it as KK "
                           "within the best 15% of hands; KK@15 avoids this note");
        }
        p->end = mark;
    }
    return list_term(p, weight);
}

/* Reads "[50]" or "[/50]", which reaches from p->start to p->end. */
static hr_status read_bracket(hr_range_parser *p) {
    p->at = p->start + 1;
    const bool closes = hr_take_text(p, "/");
    const bool is_whole = p->text[p->end - 1] == ']';
    double weight = 0;
    p->end -= is_whole;
    const hr_status status = read_weight(p, true, &weight);
    p->end += is_whole;
    if (status == HR_OK &&
        (!is_whole || closes != p->in_brackets || (closes && weight != p->bracket_weight))) {
        return hr_fail_term(
            p, p->start, HR_ERROR_SYNTAX,
            "weight tags must come in matching pairs and cannot be nested, as in [50]AA,KK[/50]");
    }
    p->in_brackets = !closes;
    p->bracket_weight = weight;
    p->bracket_start = p->start;
    return status;
}

/* A tag such as [50] needs no comma around it. */
static hr_status read_word(hr_range_parser *p) {
    hr_status status = HR_OK;
    for (const size_t end = p->end; status == HR_OK && p->start < end;) {
        const bool is_bracket = p->text[p->start] == '[';
        const char last = is_bracket ? ']' : '[';
        p->end = end;
        const size_t stop = find_any(p, p->start, last, last);
        const size_t next = p->end = stop + (is_bracket && stop < end);
        status = is_bracket ? read_bracket(p) : read_weighted_hands(p);
        p->start = next;
    }
    return status;
}

bool hr_find_range_word(hr_range_parser *p, size_t *next) {
    for (p->start = *next; p->start < p->length && hr_is_range_separator(p->text[p->start]);) {
        p->start++;
    }
    for (p->end = p->start; p->end < p->length && !hr_is_range_separator(p->text[p->end]);) {
        /* A weight may stand apart from its colon. */
        for (const bool is_colon = p->text[p->end++] == ':';
             is_colon && p->end < p->length && p->text[p->end] == ' ';) {
            p->end++;
        }
    }
    *next = p->end;
    return p->start < p->end;
}

/* "AK:0,75" would otherwise drop AK and add the hand 75. */
static bool follows_decimal_comma(const hr_range_parser *p) {
    const char *term = p->text + p->start;
    uint64_t digits = 0;
    return ((p->start >= 3 && memcmp(term - 3, ":0,", 3) == 0) ||
            (p->start >= 4 && memcmp(term - 4, ": 0,", 4) == 0)) &&
           hr_word_number(p->text + p->start, p->end - p->start, &digits) != HR_NOT_A_NUMBER;
}

/* As the "50%" of "AQo 50%". */
static bool looks_like_a_weight(const hr_range_parser *p) {
    return p->rules->takes_ranges && p->term_count > 0 && p->text[p->end - 1] == '%' &&
           skip_spaces(p, p->terms[p->term_count - 1].end) == p->start &&
           is_number(p, p->start, p->end);
}

hr_status hr_list_terms(hr_range_parser *p, size_t next) {
    p->leading_weight = 1;
    if (!hr_find_range_word(p, &next)) {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX, 1, "the range is empty");
    }
    hr_status status = HR_OK;
    do {
        if (looks_like_a_weight(p)) {
            hr_remark_once(p, HR_NOTE_PERCENT_AFTER_SPACE,
                           "AQo 50% is AQo and the best 50% of all hands; for AQo at a weight of "
                           "50%, write AQo@50");
        }
        status = follows_decimal_comma(p) ? fail_decimal_comma(p) : read_word(p);
    } while (status == HR_OK && hr_find_range_word(p, &next));
    if (status == HR_OK && p->in_brackets) {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX,
                          hr_count_characters(p->text, p->bracket_start) + 1,
                          "this weight tag is never closed; close it as in [50]AA,KK[/50]");
    }
    return status;
}

static uint64_t hash_of(const hr_range_parser *p, const hr_term *term) {
    uint64_t hash = 0;
    for (size_t at = term->start; at < term->end; at++) {
        hash = (hash + (uint8_t)p->text[at]) * HR_GOLDEN_RATIO;
    }
    return hr_mix(hash);
}

static bool have_one_text(const hr_range_parser *p, const hr_term *one, const hr_term *other) {
    const size_t length = one->end - one->start;
    return length == other->end - other->start &&
           memcmp(p->text + one->start, p->text + other->start, length) == 0;
}

hr_status hr_mark_overridden_terms(hr_range_parser *p) {
    size_t slots = 2;
    while (slots < 2 * p->term_count) {
        slots *= 2;
    }
    uint32_t *latest = calloc(slots, sizeof *latest); /* the term's number from 1, for each text */
    if (latest == NULL) {
        return hr_fail_memory(p->error);
    }
    for (size_t i = 0; i < p->term_count; i++) {
        hr_term *term = &p->terms[i];
        size_t slot = (size_t)hash_of(p, term) & (slots - 1);
        while (latest[slot] != 0 && !have_one_text(p, &p->terms[latest[slot] - 1], term)) {
            slot = (slot + 1) & (slots - 1);
        }
        term->is_repeat = latest[slot] != 0;
        if (term->is_repeat) {
            p->terms[latest[slot] - 1].is_overridden = true;
        }
        latest[slot] = (uint32_t)i + 1;
    }
    free(latest);
    return HR_OK;
}
