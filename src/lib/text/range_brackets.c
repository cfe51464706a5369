/* MonkerSolver's terms for Omaha, such as "(AK)(QJ)" and "2A(37)". The cards of one bracket share a
 * suit, and every other card or bracket has a different one. */
#include "lib/text/range_parser.h"

/* Each group is a bracket or a lone card, as a set of clubs. */
typedef struct {
    unsigned count;
    uint64_t clubs[HR_PATTERN_CARDS];
} suit_groups;

static void add_holdings(hr_range_parser *p, const suit_groups *groups, unsigned next,
                         uint64_t held) {
    if (next == groups->count || next == HR_PATTERN_CARDS) {
        hr_weigh_holding(p, held);
        return;
    }
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        if ((held & hr_cards_of_suit(suit)) == 0) {
            add_holdings(p, groups, next + 1, held | groups->clubs[next] << suit);
        }
    }
}

static hr_status fail_form(const hr_range_parser *p) {
    return hr_fail_term(
        p, p->at, HR_ERROR_SYNTAX,
        "a term with brackets must have exactly four faces and no suits, as in (AK)(QJ) or 2A(37)");
}

hr_status hr_read_suit_brackets(hr_range_parser *p) {
    suit_groups groups = {0};
    bool in_bracket = false;
    for (unsigned cards = 0; cards < HR_PATTERN_CARDS; cards++) {
        groups.count += !in_bracket;
        in_bracket = in_bracket || hr_take_text(p, "(");
        const size_t at = p->at;
        unsigned face = 0;
        if (!hr_take_face(p, &face)) {
            return fail_form(p);
        }
        const uint64_t club = hr_card_bit(hr_make_card(face, 0));
        if ((groups.clubs[groups.count - 1] & club) != 0) {
            return hr_fail_term(
                p, at, HR_ERROR_REPEAT,
                "the cards in a bracket share a suit, so it cannot have a face twice");
        }
        groups.clubs[groups.count - 1] |= club;
        in_bracket = in_bracket && !hr_take_text(p, ")");
    }
    if (in_bracket || p->at < p->end) {
        return fail_form(p);
    }
    add_holdings(p, &groups, 0, 0);
    return HR_OK;
}
