/* Reads the text of a range. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/range.h"
#include "lib/text/tokenizer.h"

#include <string.h>
#include <strings.h>

typedef enum { ANY_SUITS, SUITED, OFFSUIT } suitedness;

/* As in "AKs". */
typedef struct {
    unsigned higher, lower;
    suitedness suits;
} hand_class;

typedef struct {
    const hr_rules *rules;
    const char *text;
    size_t start, at, end; /* of the term in hand; `end` stops short of its weight */
    double weight;
    double weights[HR_MAX_COMBOS]; /* by combo_index */
    hr_range_remark *remark;
    void *context;
    hr_error *error;
} parser;

static size_t combo_index(hr_card a, hr_card b) {
    return a > b ? (size_t)a * (a - 1) / 2 + b : (size_t)b * (b - 1) / 2 + a;
}

static hr_status fail(const parser *p, size_t at, hr_status status, const char *why) {
    return hr_fail_at(p->error, status, hr_count_characters(p->text, at) + 1, "'%s': %s",
                      hr_quote(p->text + p->start, p->end - p->start).text, why);
}

static bool take(parser *p, const char *word) {
    const size_t length = strlen(word);
    const bool found = p->end - p->at >= length && strncasecmp(p->text + p->at, word, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static hr_status check_card(const parser *p, size_t at, hr_card card, uint64_t *dealt) {
    hr_fault why;
    const hr_status status = hr_take_card(p->rules, card, dealt, &why);
    return status == HR_OK ? HR_OK : fail(p, at, status, why.message);
}

static hr_status take_face(parser *p, unsigned *face) {
    const size_t at = p->at;
    if (take(p, "10")) {
        *face = HR_TEN;
    } else if (at < p->end && hr_face_letters[(uint8_t)p->text[at]] != 0) {
        *face = hr_face_letters[(uint8_t)p->text[p->at++]] - 1U;
    } else {
        if (at < p->end && hr_suit_letters[(uint8_t)p->text[at]] != 0) {
            return fail(p, at, HR_ERROR_SYNTAX,
                        "with suits, a term is exactly two cards, as in AsKs");
        }
        return fail(p, at, HR_ERROR_SYNTAX,
                    "expected a face; terms look like AsKs, AK, AKs, QQ+, A5s-A2s or random");
    }
    if (*face < hr_face(hr_lowest_card(p->rules))) {
        return fail(p, at, HR_ERROR_CARD, "this face is not in the game's deck");
    }
    return HR_OK;
}

static hr_status take_class(parser *p, hand_class *hands) {
    unsigned first = 0;
    unsigned second = 0;
    hr_status status = take_face(p, &first);
    if (status == HR_OK) {
        status = take_face(p, &second);
    }
    if (status != HR_OK) {
        return status;
    }
    hands->higher = first > second ? first : second;
    hands->lower = first > second ? second : first;
    hands->suits = take(p, "s") ? SUITED : ANY_SUITS;
    if (hands->suits == ANY_SUITS && take(p, "o")) {
        hands->suits = OFFSUIT;
    }
    if (first == second && hands->suits != ANY_SUITS) {
        return fail(p, p->at - 1, HR_ERROR_SYNTAX, "a pair is neither suited nor offsuit");
    }
    return HR_OK;
}

static void add_class(parser *p, hand_class hands) {
    for (unsigned first = 0; first < HR_SUITS; first++) {
        for (unsigned second = 0; second < HR_SUITS; second++) {
            const hr_card a = hr_make_card(hands.higher, first);
            const hr_card b = hr_make_card(hands.lower, second);
            if (a != b && hands.suits != (first == second ? OFFSUIT : SUITED)) {
                p->weights[combo_index(a, b)] = p->weight;
            }
        }
    }
}

/* The lower face climbs from one end to the other. The higher climbs too, if the ends' differ. */
static void add_span(parser *p, hand_class one, hand_class other) {
    const hand_class top = one.lower > other.lower ? one : other;
    for (hand_class hands = one.lower > other.lower ? other : one; hands.lower <= top.lower;
         hands.lower++) {
        add_class(p, hands);
        hands.higher += hands.higher < top.higher;
    }
}

static void remark_on_connector(const parser *p, hand_class hands) {
    static const char *const suffixes[] = {[ANY_SUITS] = "", [SUITED] = "s", [OFFSUIT] = "o"};
    const char *suffix = suffixes[hands.suits];
    const char name[] = {HR_FACE_LETTERS[hands.higher], HR_FACE_LETTERS[hands.lower], *suffix, 0};
    char message[HR_TEXT_SIZE];
    hr_text text = hr_text_in(message, sizeof message);
    hr_text_format(&text,
                   "%s+ is %s alone, as a plus raises only the lower card; for the connectors "
                   "from there up, write AK%s-%s",
                   name, name, suffix, name);
    p->remark(p->context, message);
}

static void add_upwards(parser *p, hand_class from) {
    if (from.higher == from.lower) {
        add_span(p, from, (hand_class){HR_ACE, HR_ACE, ANY_SUITS});
        return;
    }
    add_span(p, from, (hand_class){from.higher, from.higher - 1, from.suits});
    if (from.lower + 1 == from.higher && from.higher != HR_ACE && p->remark != NULL) {
        remark_on_connector(p, from);
    }
}

static hr_status read_span(parser *p, hand_class from) {
    const size_t at = p->at;
    hand_class to = {0};
    const hr_status status = take_class(p, &to);
    if (status != HR_OK) {
        return status;
    }
    const bool same_gap = from.higher - from.lower == to.higher - to.lower;
    const bool same_top =
        from.higher == to.higher && from.lower != from.higher && to.lower != to.higher;
    if (from.suits != to.suits || !(same_gap || same_top)) {
        return fail(p, at, HR_ERROR_SYNTAX,
                    "a dash joins hands of one kind, as in 99-22, A5s-A2s or T9s-76s");
    }
    add_span(p, from, to);
    return HR_OK;
}

static hr_status read_classes(parser *p) {
    hand_class hands = {0};
    const hr_status status = take_class(p, &hands);
    if (status != HR_OK) {
        return status;
    }
    if (take(p, "-")) {
        return read_span(p, hands);
    }
    if (take(p, "+")) {
        add_upwards(p, hands);
    } else {
        add_class(p, hands);
    }
    return HR_OK;
}

static hr_status add_holding(parser *p, const hr_spelled_card cards[2]) {
    uint64_t dealt = 0;
    hr_status status = HR_OK;
    for (size_t i = 0; status == HR_OK && i < 2; i++) {
        status = check_card(p, p->start + cards[i].start, cards[i].card, &dealt);
    }
    if (status == HR_OK) {
        p->weights[combo_index(cards[0].card, cards[1].card)] = p->weight;
    }
    return status;
}

static void add_every_holding(parser *p) {
    for (unsigned face = hr_face(hr_lowest_card(p->rules)); face < HR_FACES; face++) {
        for (unsigned higher = face; higher < HR_FACES; higher++) {
            add_class(p, (hand_class){higher, face, ANY_SUITS});
        }
    }
}

static hr_status read_hands(parser *p) {
    hr_spelled_card cards[2];
    /* In a range a dash spans hands, and joins no cards. */
    const bool has_dash = memchr(p->text + p->start, '-', p->end - p->start) != NULL;
    const size_t count =
        has_dash ? 0 : hr_word_cards(p->text + p->start, p->end - p->start, cards, 2);
    if (count == 2) {
        return add_holding(p, cards);
    }
    if (count != 0) {
        return fail(p, p->start, HR_ERROR_SYNTAX, "a holding is two cards, as in AsKs");
    }
    hr_status status = HR_OK;
    if (take(p, "random")) {
        add_every_holding(p);
    } else {
        status = read_classes(p);
    }
    if (status == HR_OK && p->at < p->end) {
        return fail(p, p->at, HR_ERROR_SYNTAX, "expected a comma, a space or a weight here");
    }
    return status;
}

/* Reads from p->at to p->end. Not strtod, which heeds the locale. */
static hr_status read_weight(parser *p) {
    static const char *const rule = "a weight is 0, or a decimal from 0.000000001 to 1";
    const size_t start = p->at;
    double digits = 0;
    double scale = 1;
    bool after_point = false;
    bool lost_a_digit = false;
    for (; p->at < p->end; p->at++) {
        const char c = p->text[p->at];
        if (c == '.' && !after_point) {
            after_point = true;
        } else if (c < '0' || c > '9') {
            return fail(p, p->at, HR_ERROR_SYNTAX, rule);
        } else if (scale < 1e22) { /* the last power of ten that a double holds exactly */
            digits = digits * 10 + (c - '0');
            scale *= after_point ? 10 : 1;
        } else {
            lost_a_digit |= c != '0';
        }
    }
    p->weight = digits / scale;
    const bool is_empty = p->end - start == (size_t)after_point;
    const bool is_zero = digits == 0 && !lost_a_digit;
    if (is_empty || p->weight > 1 || (p->weight < HR_LEAST_WEIGHT && !is_zero)) {
        return fail(p, start, HR_ERROR_SYNTAX, rule);
    }
    return HR_OK;
}

static hr_status read_term(parser *p) {
    const char *colon = memchr(p->text + p->start, ':', p->end - p->start);
    p->weight = 1;
    if (colon != NULL) {
        p->at = (size_t)(colon - p->text) + 1;
        const hr_status status = read_weight(p);
        if (status != HR_OK) {
            return status;
        }
        p->end = (size_t)(colon - p->text);
    }
    p->at = p->start;
    return read_hands(p);
}

static bool is_separator(char c) {
    return c == ',' || c == ' ' || (c >= '\t' && c <= '\r');
}

/* Moves to the first term from `*next` on, and `*next` past it. */
static bool find_term(parser *p, size_t length, size_t *next) {
    for (p->start = *next; p->start < length && is_separator(p->text[p->start]);) {
        p->start++;
    }
    for (p->end = p->start; p->end < length && !is_separator(p->text[p->end]);) {
        p->end++;
    }
    *next = p->end;
    return p->start < p->end;
}

/* Whether the whole text is two cards set apart, as in "As Ks". If so, they become the term. */
static bool find_lone_holding(parser *p, size_t length, hr_spelled_card cards[2]) {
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
static bool follows_decimal_comma(const parser *p) {
    uint64_t digits = 0;
    return p->start >= 3 && memcmp(p->text + p->start - 3, ":0,", 3) == 0 &&
           hr_word_number(p->text + p->start, p->end - p->start, &digits) != HR_NOT_A_NUMBER;
}

static hr_status read_terms(parser *p, size_t length) {
    hr_spelled_card cards[2];
    if (find_lone_holding(p, length, cards)) {
        return add_holding(p, cards);
    }
    size_t next = 0;
    if (!find_term(p, length, &next)) {
        return hr_fail_at(p->error, HR_ERROR_SYNTAX, 1, "the range is empty");
    }
    hr_status status = HR_OK;
    do {
        status = follows_decimal_comma(p)
                     ? fail(p, p->start - 1, HR_ERROR_SYNTAX,
                            "write a weight with a point; if this is a hand, put a space before it")
                     : read_term(p);
    } while (status == HR_OK && find_term(p, length, &next));
    return status;
}

hr_status hr_read_range(const hr_rules *rules, const char *text, size_t length,
                        hr_range_remark *remark, void *context, hr_range *range, hr_error *error) {
    parser p = {.rules = rules,
                .text = text,
                .weight = 1,
                .remark = remark,
                .context = context,
                .error = error};
    const hr_status status = read_terms(&p, length);
    *range = (hr_range){0};
    return status != HR_OK ? status : hr_collect_range(p.weights, 2, range, error);
}
