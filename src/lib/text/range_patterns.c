/* The terms of a range that say, card by card, what a holding must have. */
#include "lib/text/range_parser.h"

typedef enum { ANY_SUITS, DOUBLE_SUITED, SINGLE_SUITED, RAINBOW } suit_shape;

typedef struct {
    unsigned size;
    uint64_t choices[HR_PATTERN_CARDS]; /* the cards that each place may have; ascending */
    suit_shape suits;
    bool has_xx_as_one_card; /* an "Xx" was one card */
    unsigned bare_faces;     /* symbols that were a face without a suit */
} pattern;

static uint64_t any_card(const hr_range_parser *p) {
    return hr_deck_cards(p->rules);
}

/* The cards that the next symbol stands for; none if it is no symbol. */
static uint64_t take_symbol(hr_range_parser *p, bool halves, pattern *to) {
    if (halves && p->end - p->at >= 2 && memcmp(p->text + p->at, "Xx", 2) == 0) {
        p->at++;
        to->has_xx_as_one_card = true;
    }
    if (hr_take_text(p, "x") || hr_take_text(p, "*")) {
        return any_card(p);
    }
    unsigned face = 0;
    if (!hr_take_face(p, &face)) {
        return 0;
    }
    if (p->at < p->end && hr_suit_letters[(uint8_t)p->text[p->at]] != 0) {
        return hr_card_bit(hr_make_card(face, hr_suit_letters[(uint8_t)p->text[p->at++]] - 1U));
    }
    to->bare_faces++;
    return hr_cards_of_face(face);
}

/* Whether the term, without so many last bytes, is a holding's worth of symbols. In Omaha fewer
 * will do if all are faces: they are filled up with x. */
static bool read_symbols(hr_range_parser *p, size_t suffix, bool halves, pattern *to) {
    to->size = to->bare_faces = 0;
    to->has_xx_as_one_card = false;
    p->at = p->start;
    p->end -= suffix;
    for (uint64_t cards = 0;
         p->at < p->end && to->size < p->size && (cards = take_symbol(p, halves, to)) != 0;) {
        unsigned place = to->size++;
        for (; place > 0 && to->choices[place - 1] > cards; place--) {
            to->choices[place] = to->choices[place - 1];
        }
        to->choices[place] = cards;
    }
    const bool is_faces = p->size == HR_PATTERN_CARDS && to->size > 0 && to->size == to->bare_faces;
    while (is_faces && to->size < p->size) {
        to->choices[to->size++] = any_card(p);
    }
    const bool is_whole = p->at == p->end && to->size == p->size;
    p->end += suffix;
    return is_whole;
}

/* The end of "JT98ds" could also start with the eight of diamonds, so suffixes are tried first. */
static bool read_pattern(hr_range_parser *p, pattern *to) {
    static const char *const suffixes[] = {"", "ds", "ss", "r"};
    for (unsigned suits = p->size == HR_PATTERN_CARDS ? RAINBOW + 1 : 1; suits-- > 0;) {
        const size_t length = strlen(suffixes[suits]);
        to->suits = (suit_shape)suits;
        if (p->end - p->start >= length &&
            strncasecmp(p->text + p->end - length, suffixes[suits], length) == 0 &&
            (read_symbols(p, length, true, to) || read_symbols(p, length, false, to))) {
            return true;
        }
    }
    return false;
}

static suit_shape shape_of(uint64_t cards) {
    unsigned repeated = 0;
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        const uint64_t suited = cards & hr_cards_of_suit(suit);
        repeated += (suited & (suited - 1)) != 0;
    }
    return repeated == 0 ? RAINBOW : repeated == 1 ? SINGLE_SUITED : DOUBLE_SUITED;
}

/* Equal places take ascending cards. Returns whether any holding fits. */
static bool add_holdings(hr_range_parser *p, const pattern *wanted, unsigned place, uint64_t held,
                         uint64_t above) {
    if (place == wanted->size || place == HR_PATTERN_CARDS) {
        const bool fits = wanted->suits == ANY_SUITS || wanted->suits == shape_of(held);
        if (fits) {
            hr_weigh_holding(p, held);
        }
        return fits;
    }
    const bool repeats = place > 0 && wanted->choices[place] == wanted->choices[place - 1];
    bool found = false;
    for (uint64_t rest = repeats ? above : wanted->choices[place] & any_card(p) & ~held;
         rest != 0;) {
        const uint64_t card = rest & -rest;
        rest ^= card;
        found |= add_holdings(p, wanted, place + 1, held | card, rest);
    }
    return found;
}

/* As in "AxKx". */
static bool has_x_between_faces(const hr_range_parser *p) {
    for (size_t at = p->start + 1; at + 1 < p->end; at++) {
        if ((p->text[at] | 0x20) == 'x' && hr_face_letters[(uint8_t)p->text[at - 1]] != 0 &&
            hr_starts_with_face(p->text + at + 1)) {
            return true;
        }
    }
    return false;
}

static void remark_on_pattern(hr_range_parser *p, const pattern *read) {
    if (read->has_xx_as_one_card) {
        hr_remark_once(p, HR_NOTE_XX, HR_REMARK_ON_XX);
    }
    if (read->bare_faces == 2 && has_x_between_faces(p)) {
        hr_remark_once(p, HR_NOTE_X_AS_SUIT,
                       "x stands for any card, so AxKx is AKxx in any suits; ProPokerTools reads "
                       "it as an ace and a king of the same suit");
    }
    if (p->end - p->start == 1 && read->bare_faces == 1) {
        hr_remark_once(p, HR_NOTE_ONE_FACE,
                       "a single face matches every hand that has it, so A is Axxx; for one hand, "
                       "write its faces without spaces, as in AKQJ");
    }
}

hr_status hr_read_pattern(hr_range_parser *p, bool is_random) {
    pattern wanted = {.size = p->size,
                      .choices = {any_card(p), any_card(p), any_card(p), any_card(p)}};
    if (!is_random && !read_pattern(p, &wanted)) {
        return hr_fail_term(
            p, p->at, HR_ERROR_SYNTAX,
            p->size == 2 ? "a hand must be two cards, as in AsKs or AsXx"
                         : "expected four cards, faces or x, as in AsKsxx, AA, JT98ds or (AK)(QJ)");
    }
    p->at = p->end;
    if (p->has_suit_brackets && wanted.bare_faces == HR_PATTERN_CARDS &&
        wanted.suits == ANY_SUITS) {
        wanted.suits = RAINBOW;
    }
    remark_on_pattern(p, &wanted);
    return add_holdings(p, &wanted, 0, 0, 0)
               ? HR_OK
               : hr_fail_term(p, p->start, HR_ERROR_CARD,
                              "no hand from this game's deck matches this term");
}
