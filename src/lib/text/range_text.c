/* Reads the text of a range: the holdings that its terms stand for. */
#include "lib/text/range_parser.h"

#include <stdlib.h>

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
               : hr_fail_term(p, p->start, HR_ERROR_COUNT,
                              "all hands in a range must have the same size, and hands of five or "
                              "six cards must be written in full, as in AsKsQdJd9h");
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
    if (p->has_suit_brackets && term_has(p, '(')) {
        return hr_read_suit_brackets(p);
    }
    if (!has_two || (length >= 4 && memcmp(p->text + p->end - 2, "Xx", 2) == 0)) {
        return hr_read_pattern(p, false);
    }
    return term_has(p, '%') ? hr_read_percentile(p) : hr_read_classes(p);
}

#define EXPECTED_END "expected a comma, a space or a weight here"
#define FOR_LARGER_HANDS "; for four cards or more, choose the game omaha"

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
            !p->rules->takes_ranges
                ? "a hand must be four to six cards; write x for an unknown card, as in AsKsxx"
            : count < HR_PATTERN_CARDS ? "a hand must be two cards, as in AsKs"
                                       : "a hand must be two cards, as in AsKs" FOR_LARGER_HANDS);
    }
    hr_status status = expect_size(p, p->rules->with_board.least);
    status = status != HR_OK ? status : read_many_holdings(p);
    if (status == HR_OK && p->at < p->end) {
        /* Hold'em stops after two faces of AAxx or JT98ds. */
        const bool may_be_omaha =
            p->at == p->start + 2 && p->end >= p->start + HR_PATTERN_CARDS && p->size == 2;
        return hr_fail_term(p, p->at, HR_ERROR_SYNTAX,
                            may_be_omaha ? EXPECTED_END FOR_LARGER_HANDS : EXPECTED_END);
    }
    return status;
}

/* Whether the whole text is two cards set apart, as in "As Ks". If so, they become the term. */
static bool find_lone_holding(hr_range_parser *p, size_t next, hr_spelled_card cards[2]) {
    for (size_t i = 0; i < 2; i++) {
        if (!hr_find_range_word(p, &next) ||
            hr_word_cards(p->text + p->start, p->end - p->start, &cards[i], 1) != 1) {
            return false;
        }
        cards[i].start = p->start;
    }
    const bool is_all = !hr_find_range_word(p, &next);
    p->start = 0;
    return is_all;
}

/* Leaves out any braces round the whole range, and gives the offset at which its terms start. */
static hr_status skip_braces(hr_range_parser *p, size_t *first) {
    if (!hr_find_range_word(p, &(size_t){0}) || p->text[p->start] != '{') {
        return HR_OK;
    }
    while (hr_is_range_separator(p->text[p->length - 1])) {
        p->length--;
    }
    if (p->text[--p->length] != '}') {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX, hr_count_characters(p->text, p->start) + 1,
                          "braces must enclose the whole range, as in { TT+, AQ+ }");
    }
    *first = p->start + 1;
    return HR_OK;
}

/* One term can stand for 270,725 holdings. Of the terms with one text, only the first and the last
 * are read: one shows any mistake where it first stands, and the other sets the weight. */
static hr_status read_listed_terms(hr_range_parser *p) {
    hr_status status = p->term_count > 2 ? hr_mark_overridden_terms(p) : HR_OK;
    for (size_t i = 0; status == HR_OK && i < p->term_count; i++) {
        const hr_term term = p->terms[i];
        p->start = p->at = term.start;
        p->end = term.end;
        p->weight = term.weight;
        status = term.is_repeat && term.is_overridden ? HR_OK : read_hands(p);
    }
    return status;
}

static hr_status read_terms(hr_range_parser *p) {
    size_t first = 0;
    if (skip_braces(p, &first) != HR_OK) {
        return HR_ERROR_SYNTAX;
    }
    hr_spelled_card cards[2];
    if (p->rules->takes_ranges && find_lone_holding(p, first, cards)) {
        return add_holding(p, cards, 2);
    }
    /* An error in a listed term is earlier in the text than one that ended the list, so it wins. */
    const hr_status listed = hr_list_terms(p, first);
    const hr_status read = read_listed_terms(p);
    return read != HR_OK ? read : listed;
}

/* Highest cards first, and among equal cards the latest term first. */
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
                         .length = length,
                         .has_suit_brackets = !rules->takes_ranges && length > 0 &&
                                              memchr(text, '(', length) != NULL,
                         .weight = 1,
                         .remark = remark,
                         .context = context,
                         .error = error};
    hr_status status = read_terms(&p);
    *range = (hr_range){0};
    if (status == HR_OK) {
        status = p.weights != NULL ? hr_collect_range(p.weights, p.size, range, error)
                                   : collect_list(&p, range);
    }
    free(p.terms);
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
        status = hr_fail(error, HR_ERROR_COUNT,
                         "the range has %zu combinations, but the output has room for only %zu",
                         range.count, capacity);
    }
    for (; status == HR_OK && range.count <= capacity && *count < range.count; ++*count) {
        const hr_holding held = range.at[*count];
        combos[*count] =
            (hr_combo){{hr_top_card(held.cards), hr_bottom_card(held.cards)}, held.weight};
    }
    hr_free_range(&range);
    return status;
}
