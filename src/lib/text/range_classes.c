/* The terms of a range that name starting hands of two cards. */
#include "lib/text/range_parser.h"

typedef enum { ANY_SUITS, SUITED, OFFSUIT } suitedness;

/* As in "AKs". */
typedef struct {
    unsigned higher, lower;
    suitedness suits;
} hand_class;

static hr_status take_face(hr_range_parser *p, unsigned *face) {
    const size_t at = p->at;
    if (!hr_take_face(p, face)) {
        if (at < p->end && hr_suit_letters[(uint8_t)p->text[at]] != 0) {
            return hr_fail_term(p, at, HR_ERROR_SYNTAX,
                                "a term with suits must be exactly two cards, as in AsKs");
        }
        return hr_fail_term(p, at, HR_ERROR_SYNTAX,
                            "expected a face (2-9, T, J, Q, K or A); terms look like AsKs, AK, "
                            "AKs, QQ+, A5s-A2s or random");
    }
    if (*face < hr_face(hr_lowest_card(p->rules))) {
        return hr_fail_term(p, at, HR_ERROR_CARD, "this face is not in the game's deck");
    }
    return HR_OK;
}

static suitedness take_suitedness(hr_range_parser *p) {
    if (hr_take_text(p, "s")) {
        return SUITED;
    }
    return hr_take_text(p, "o") ? OFFSUIT : ANY_SUITS;
}

static hr_status take_class(hr_range_parser *p, hand_class *hands) {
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
    hands->suits = take_suitedness(p);
    if (first == second && hands->suits != ANY_SUITS) {
        return hr_fail_term(p, p->at - 1, HR_ERROR_SYNTAX, "a pair is neither suited nor offsuit");
    }
    return HR_OK;
}

static void add_class(hr_range_parser *p, hand_class hands) {
    for (unsigned first = 0; first < HR_SUITS; first++) {
        for (unsigned second = 0; second < HR_SUITS; second++) {
            const hr_card a = hr_make_card(hands.higher, first);
            const hr_card b = hr_make_card(hands.lower, second);
            if (a != b && hands.suits != (first == second ? OFFSUIT : SUITED)) {
                hr_weigh_holding(p, hr_card_bit(a) | hr_card_bit(b));
            }
        }
    }
}

/* The lower face climbs from one end to the other. The higher climbs too, if the ends' differ. */
static void add_span(hr_range_parser *p, hand_class one, hand_class other) {
    const hand_class top = one.lower > other.lower ? one : other;
    for (hand_class hands = one.lower > other.lower ? other : one; hands.lower <= top.lower;
         hands.lower++) {
        add_class(p, hands);
        hands.higher += hands.higher < top.higher;
    }
}

static void remark_on_connector(hr_range_parser *p, hand_class hands) {
    static const char *const suffixes[] = {[ANY_SUITS] = "", [SUITED] = "s", [OFFSUIT] = "o"};
    const char *suffix = suffixes[hands.suits];
    const char name[] = {HR_FACE_LETTERS[hands.higher], HR_FACE_LETTERS[hands.lower], *suffix, 0};
    char message[HR_TEXT_SIZE];
    hr_text text = hr_text_in(message, sizeof message);
    hr_text_format(&text,
                   "%s+ is %s alone, because '+' raises only the lower card; to include the higher "
                   "connectors, write AK%s-%s",
                   name, name, suffix, name);
    hr_remark_once(p, HR_NOTE_CONNECTOR + 3 * hands.higher + hands.suits, message);
}

static void add_upwards(hr_range_parser *p, hand_class from) {
    if (from.higher == from.lower) {
        add_span(p, from, (hand_class){HR_ACE, HR_ACE, ANY_SUITS});
        return;
    }
    add_span(p, from, (hand_class){from.higher, from.higher - 1, from.suits});
    if (from.lower + 1 == from.higher && from.higher != HR_ACE && p->remark != NULL) {
        remark_on_connector(p, from);
    }
}

static hr_status read_span(hr_range_parser *p, hand_class from) {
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
        return hr_fail_term(p, at, HR_ERROR_SYNTAX,
                            "the hands around a dash must have the same suffix, and the same top "
                            "card or gap, as in 99-22, A5s-A2s or T9s-76s");
    }
    add_span(p, from, to);
    return HR_OK;
}

/* "Kx" and what follows it. */
static hr_status read_any_kicker(hr_range_parser *p) {
    const unsigned lowest = hr_face(hr_lowest_card(p->rules));
    unsigned face = 0;
    const hr_status status = take_face(p, &face);
    if (status != HR_OK) {
        return status;
    }
    p->at++;
    const suitedness suits = take_suitedness(p);
    const unsigned top = hr_take_text(p, "+") ? HR_ACE : face;
    if (top == lowest) {
        return hr_fail_term(p, p->start, HR_ERROR_SYNTAX,
                            "x stands for any lower face, but the deck has none below this one");
    }
    if (top != face) {
        hr_remark_once(
            p, HR_NOTE_PLUS_AFTER_X,
            "'+' after x raises the higher card, so Kx+ is Kx and Ax; it includes no pairs");
    }
    for (; face <= top; face++) {
        for (unsigned lower = lowest; lower < face; lower++) {
            add_class(p, (hand_class){face, lower, suits});
        }
    }
    return HR_OK;
}

hr_status hr_read_classes(hr_range_parser *p) {
    const size_t second = p->at + (p->at < p->end && p->text[p->at] == '1' ? 2 : 1);
    if (second < p->end && (p->text[second] | 0x20) == 'x') {
        return read_any_kicker(p);
    }
    hand_class hands = {0};
    const hr_status status = take_class(p, &hands);
    if (status != HR_OK) {
        return status;
    }
    if (hr_take_text(p, "-")) {
        return read_span(p, hands);
    }
    if (hr_take_text(p, "+")) {
        add_upwards(p, hands);
    } else {
        add_class(p, hands);
    }
    return HR_OK;
}

/* By sampled equity against three random hands; neighbours within 0.001 could stand either way. */
// clang-format off
static const char best_first[HR_STARTING_HANDS][4] = {
    "AA",  "KK",  "QQ",  "JJ",  "TT",  "AKs", "99",  "AQs", "AKo", "AJs", "KQs", "88",  "ATs",
    "AQo", "KJs", "QJs", "KTs", "AJo", "KQo", "QTs", "A9s", "77",  "ATo", "JTs", "KJo", "A8s",
    "K9s", "QJo", "A7s", "KTo", "Q9s", "A5s", "66",  "QTo", "A6s", "J9s", "A9o", "T9s", "A4s",
    "K8s", "JTo", "A3s", "A8o", "K7s", "Q8s", "K9o", "A2s", "J8s", "K6s", "55",  "T8s", "A7o",
    "98s", "Q9o", "K5s", "A5o", "J9o", "Q7s", "T9o", "K4s", "A6o", "K8o", "J7s", "A4o", "Q6s",
    "T7s", "K3s", "97s", "87s", "A3o", "Q5s", "44",  "K7o", "K2s", "Q8o", "J8o", "Q4s", "A2o",
    "T8o", "J6s", "K6o", "76s", "98o", "T6s", "86s", "Q3s", "96s", "J5s", "K5o", "Q2s", "Q7o",
    "J4s", "33",  "65s", "K4o", "75s", "J7o", "J3s", "T7o", "T5s", "Q6o", "85s", "87o", "97o",
    "95s", "K3o", "T4s", "J2s", "54s", "Q5o", "64s", "K2o", "T3s", "22",  "74s", "Q4o", "T2s",
    "84s", "76o", "J6o", "94s", "86o", "T6o", "53s", "96o", "93s", "Q3o", "J5o", "63s", "43s",
    "92s", "Q2o", "73s", "J4o", "65o", "83s", "75o", "52s", "82s", "85o", "T5o", "J3o", "95o",
    "42s", "54o", "62s", "T4o", "J2o", "72s", "64o", "32s", "T3o", "74o", "84o", "T2o", "94o",
    "53o", "93o", "63o", "43o", "92o", "73o", "83o", "52o", "82o", "42o", "62o", "72o", "32o",
};
// clang-format on

static hr_status take_percent(hr_range_parser *p, double *share) {
    const size_t at = p->at;
    return hr_take_number(p, 100, share) && hr_take_text(p, "%") && *share <= 1
               ? HR_OK
               : hr_fail_term(p, at, HR_ERROR_SYNTAX, "expected 0% to 100%, as in 15% or 5%-15%");
}

hr_status hr_read_percentile(hr_range_parser *p) {
    if (hr_lowest_card(p->rules) != 0) {
        return hr_fail_term(p, p->start, HR_ERROR_SYNTAX, "percentage ranges work only in holdem");
    }
    double ends[2] = {0, 0};
    hr_status status = take_percent(p, &ends[0]);
    if (status == HR_OK && hr_take_text(p, "-")) {
        status = take_percent(p, &ends[1]);
    }
    unsigned better = 0;
    for (size_t i = 0; status == HR_OK && i < HR_STARTING_HANDS; i++) {
        const char *name = best_first[i];
        const suitedness suits = name[2] == 's' ? SUITED : name[2] == 'o' ? OFFSUIT : ANY_SUITS;
        const unsigned combos = suits == SUITED ? 4 : suits == OFFSUIT ? 12 : 6;
        /* A hand is within a percentage if at least half of its combinations are. */
        const double middle = (better + combos / 2.0) / HR_MAX_COMBOS;
        if ((middle <= ends[0]) != (middle <= ends[1])) {
            add_class(p, (hand_class){hr_face_letters[(uint8_t)name[0]] - 1U,
                                      hr_face_letters[(uint8_t)name[1]] - 1U, suits});
        }
        better += combos;
    }
    return status;
}
