/* Reads the text of a range: its terms, their weights, and holdings that are spelled out. */
#include "lib/text/range_parser.h"

#include <stdlib.h>

/* Reads from p->at to p->end. */
static hr_status read_weight(hr_range_parser *p, bool in_percent, double *weight) {
    const size_t start = p->at;
    in_percent |= p->text[p->end - 1] == '%';
    const char *rule = in_percent ? "a weight is 0, or a percentage from 0.0000001 to 100"
                                  : "a weight is 0, or a decimal from 0.000000001 to 1";
    const bool has_number = hr_take_number(p, in_percent ? 100 : 1, weight);
    hr_take_text(p, "%");
    if (p->at < p->end) {
        return hr_fail_term(p, p->at, HR_ERROR_SYNTAX, rule);
    }
    if (has_number && !in_percent && *weight > 1 && *weight <= 100) {
        char advice[HR_TEXT_SIZE];
        hr_text text = hr_text_in(advice, sizeof advice);
        hr_text_format(&text, "a weight is at most 1; for a percentage, write %s%%",
                       hr_quote(p->text + p->start, p->end - p->start).text);
        return hr_fail_term(p, start, HR_ERROR_SYNTAX, advice);
    }
    const bool is_valid =
        has_number && (*weight == 0 || (*weight >= HR_LEAST_WEIGHT && *weight <= 1));
    return is_valid ? HR_OK : hr_fail_term(p, start, HR_ERROR_SYNTAX, rule);
}

/* The first term settles the size, and so where the holdings are kept. */
static hr_status expect_size(hr_range_parser *p, size_t size) {
    if (p->size == 0 && size <= HR_PATTERN_CARDS) {
        p->weights = calloc(hr_choose(HR_DECK, (unsigned)size), sizeof *p->weights);
        if (p->weights == NULL) {
            return hr_fail_memory(p->error);
        }
    }
    p->size = p->size == 0 ? (unsigned)size : p->size;
    return p->size == size
               ? HR_OK
               : hr_fail_term(
                     p, p->start, HR_ERROR_COUNT,
                     "all holdings have one size, and above four cards each is spelled out");
}

static hr_status list_holding(hr_range_parser *p, uint64_t cards) {
    if ((p->listed & (p->listed - 1)) == 0) {
        hr_listed_holding *grown = realloc(p->list, (2 * p->listed + 1) * sizeof *grown);
        if (grown == NULL) {
            return hr_fail_memory(p->error);
        }
        p->list = grown;
    }
    p->list[p->listed] = (hr_listed_holding){{cards, p->weight}, p->listed};
    p->listed++;
    return HR_OK;
}

static hr_status add_holding(hr_range_parser *p, const hr_spelled_card *cards, size_t count) {
    uint64_t dealt = 0;
    hr_status status = expect_size(p, count);
    for (size_t i = 0; status == HR_OK && i < count; i++) {
        status = hr_check_term_card(p, p->start + cards[i].start, cards[i].card, &dealt);
    }
    if (status != HR_OK || count > HR_PATTERN_CARDS) {
        return status != HR_OK ? status : list_holding(p, dealt);
    }
    hr_weigh_holding(p, dealt);
    return HR_OK;
}

static bool term_has(const hr_range_parser *p, char c) {
    return memchr(p->text + p->start, c, p->end - p->start) != NULL;
}

static hr_status read_many_holdings(hr_range_parser *p) {
    const bool has_two = p->size == 2;
    const size_t length = p->end - p->start;
    if (hr_take_text(p, "random") || (length == 1 && hr_take_text(p, "*")) ||
        (has_two && (hr_take_text(p, "any2") || (length == 2 && hr_take_text(p, "xx"))))) {
        const size_t after = p->at;
        const hr_status status = hr_read_pattern(p, true);
        p->at = after;
        return status;
    }
    if (!has_two || (length >= 4 && memcmp(p->text + p->end - 2, "Xx", 2) == 0)) {
        return hr_read_pattern(p, false);
    }
    return term_has(p, '%') ? hr_read_percentile(p) : hr_read_classes(p);
}

static hr_status read_hands(hr_range_parser *p) {
    hr_spelled_card cards[HR_MAX_HAND];
    /* In a range a dash spans hands, and joins no cards. */
    const size_t count =
        term_has(p, '-') ? 0
                         : hr_word_cards(p->text + p->start, p->end - p->start, cards, HR_MAX_HAND);
    if (hr_sizes_allow(p->rules->with_board, count)) {
        return add_holding(p, cards, count);
    }
    if (count != 0) {
        return hr_fail_term(
            p, p->start, HR_ERROR_SYNTAX,
            p->rules->takes_ranges
                ? "a holding is two cards, as in AsKs"
                : "a holding is four to six cards; an x stands for any, as in AsKsxx");
    }
    hr_status status = expect_size(p, p->rules->with_board.least);
    status = status != HR_OK ? status : read_many_holdings(p);
    if (status == HR_OK && p->at < p->end) {
        return hr_fail_term(p, p->at, HR_ERROR_SYNTAX,
                            "expected a comma, a space or a weight here");
    }
    return status;
}

static size_t find_any(const hr_range_parser *p, size_t from, const char *marks) {
    while (from < p->end && (p->text[from] == '\0' || strchr(marks, p->text[from]) == NULL)) {
        from++;
    }
    return from;
}

static hr_status read_weighted_hands(hr_range_parser *p) {
    const size_t mark = find_any(p, p->start, ":@");
    p->weight = p->in_brackets ? p->bracket_weight : 1;
    if (mark < p->end) {
        for (p->at = mark + 1; hr_take_text(p, " ");) {
        }
        const hr_status status = read_weight(p, p->text[mark] == '@', &p->weight);
        if (status != HR_OK) {
            return status;
        }
        p->end = mark;
    }
    p->at = p->start;
    return read_hands(p);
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
        return hr_fail_term(p, p->start, HR_ERROR_SYNTAX,
                            "brackets come in pairs, as in [50]AA,KK[/50]");
    }
    p->in_brackets = !closes;
    p->bracket_weight = weight;
    p->bracket_start = p->start;
    return status;
}

/* Brackets need no comma to set them apart. */
static hr_status read_term(hr_range_parser *p) {
    hr_status status = HR_OK;
    for (const size_t end = p->end; status == HR_OK && p->start < end;) {
        const bool is_bracket = p->text[p->start] == '[';
        p->end = end;
        const size_t stop = find_any(p, p->start, is_bracket ? "]" : "[");
        const size_t next = p->end = stop + (is_bracket && stop < end);
        status = is_bracket ? read_bracket(p) : read_weighted_hands(p);
        p->start = next;
    }
    return status;
}

static bool is_separator(char c) {
    return c == ',' || c == ' ' || (c >= '\t' && c <= '\r');
}

/* Moves to the first term from `*next` on, and `*next` past it. */
static bool find_term(hr_range_parser *p, size_t length, size_t *next) {
    for (p->start = *next; p->start < length && is_separator(p->text[p->start]);) {
        p->start++;
    }
    for (p->end = p->start; p->end < length && !is_separator(p->text[p->end]);) {
        /* A weight may stand apart from its colon. */
        for (const bool is_colon = p->text[p->end++] == ':';
             is_colon && p->end < length && p->text[p->end] == ' ';) {
            p->end++;
        }
    }
    *next = p->end;
    return p->start < p->end;
}

/* Whether the whole text is two cards set apart, as in "As Ks". If so, they become the term. */
static bool find_lone_holding(hr_range_parser *p, size_t length, hr_spelled_card cards[2]) {
    size_t next = 0;
    for (size_t i = 0; i < 2; i++) {
        if (!find_term(p, length, &next) ||
            hr_word_cards(p->text + p->start, p->end - p->start, &cards[i], 1) != 1) {
            return false;
        }
        cards[i].start = p->start;
    }
    const bool is_all = !find_term(p, length, &next);
    p->start = 0;
    return is_all;
}

/* "AK:0,75" would otherwise drop AK and add the hand 75. */
static bool follows_decimal_comma(const hr_range_parser *p) {
    const char *term = p->text + p->start;
    uint64_t digits = 0;
    return ((p->start >= 3 && memcmp(term - 3, ":0,", 3) == 0) ||
            (p->start >= 4 && memcmp(term - 4, ": 0,", 4) == 0)) &&
           hr_word_number(p->text + p->start, p->end - p->start, &digits) != HR_NOT_A_NUMBER;
}

static hr_status read_terms(hr_range_parser *p, size_t length) {
    hr_spelled_card cards[2];
    if (p->rules->takes_ranges && find_lone_holding(p, length, cards)) {
        return add_holding(p, cards, 2);
    }
    size_t next = 0;
    if (!find_term(p, length, &next)) {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX, 1, "the range is empty");
    }
    hr_status status = HR_OK;
    do {
        status = follows_decimal_comma(p)
                     ? hr_fail_term(
                           p, p->start - 1, HR_ERROR_SYNTAX,
                           "write a weight with a point; if this is a hand, put a space before it")
                     : read_term(p);
    } while (status == HR_OK && find_term(p, length, &next));
    if (status == HR_OK && p->in_brackets) {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX,
                          hr_count_characters(p->text, p->bracket_start) + 1,
                          "this bracket is never closed, as in [50]AA,KK[/50]");
    }
    return status;
}

/* Highest cards first, and of the same cards the last to come. */
static int compare_listed(const void *one, const void *other) {
    const hr_listed_holding *a = one;
    const hr_listed_holding *b = other;
    if (a->holding.cards != b->holding.cards) {
        return a->holding.cards > b->holding.cards ? -1 : 1;
    }
    return (a->order < b->order) - (a->order > b->order);
}

static hr_status collect_list(const hr_range_parser *p, hr_range *range) {
    range->at = malloc((p->listed + 1) * sizeof *range->at);
    if (range->at == NULL) {
        return hr_fail_memory(p->error);
    }
    if (p->listed > 0) {
        qsort(p->list, p->listed, sizeof *p->list, compare_listed);
    }
    for (size_t i = 0; i < p->listed; i++) {
        const hr_holding held = p->list[i].holding;
        if (held.weight > 0 && (i == 0 || held.cards != p->list[i - 1].holding.cards)) {
            range->at[range->count++] = held;
        }
    }
    return HR_OK;
}

hr_status hr_read_range(const hr_rules *rules, const char *text, size_t length,
                        hr_range_remark *remark, void *context, hr_range *range, hr_error *error) {
    hr_range_parser p = {.rules = rules,
                         .text = text,
                         .weight = 1,
                         .remark = remark,
                         .context = context,
                         .error = error};
    hr_status status = read_terms(&p, length);
    *range = (hr_range){0};
    if (status == HR_OK) {
        status = p.weights != NULL ? hr_collect_range(p.weights, p.size, range, error)
                                   : collect_list(&p, range);
    }
    free(p.weights);
    free(p.list);
    return status;
}

hr_status hr_parse_range(hr_game game, const char *text, size_t length, hr_combo *combos,
                         size_t capacity, size_t *count, hr_error *error) {
    if ((text == NULL && length > 0) || (combos == NULL && capacity > 0) || count == NULL) {
        return hr_fail_null(error);
    }
    *count = 0;
    hr_range range = {0};
    hr_status status = hr_check_range_game(game, error);
    if (status == HR_OK) {
        status = hr_read_range(&hr_games[game], text, length, NULL, NULL, &range, error);
    }
    if (range.count > capacity) {
        status = hr_fail(error, HR_ERROR_COUNT, "%zu combinations, but room for %zu", range.count,
                         capacity);
    }
    for (; status == HR_OK && range.count <= capacity && *count < range.count; ++*count) {
        const hr_holding held = range.at[*count];
        combos[*count] =
            (hr_combo){{hr_top_card(held.cards), hr_bottom_card(held.cards)}, held.weight};
    }
    hr_free_range(&range);
    return status;
}
