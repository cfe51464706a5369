/* A seeded search in two steps: lay down the cards that play, then fill the other places with
 * cards that improve neither hand. */
#include "check/cases/deal_search.h"

enum { LAYOUTS = 64, FILLINGS = 4, SWAPS = 100 }; /* how hard to try */
enum { BOARD = 2, ALL_SUITS = 0xF };              /* seats 0 and 1 are Black and White */

typedef struct {
    const hr_scoring *scoring;
    const wanted_hand *wanted[2];
    hr_random *random;
    hr_card *pair;
    unsigned laid[3]; /* cards that play, at the start of each hand and of the board */
    uint64_t dealt;
} partial_deal;

static hr_card *place_of(const partial_deal *at, unsigned part) {
    return at->pair + (size_t)part * at->scoring->hand;
}

static unsigned size_of(const partial_deal *at, unsigned part) {
    return part == BOARD ? at->scoring->board : at->scoring->hand;
}

/* Lays a card of this face in one of these suits. Returns its suit as a bit, or 0 if it cannot. */
static unsigned lay_card(partial_deal *at, unsigned part, unsigned face, unsigned suits) {
    suits &= ~(unsigned)(at->dealt >> HR_SUITS * face);
    if (suits == 0 || at->laid[part] == size_of(at, part)) {
        return 0;
    }
    unsigned suit = 0;
    do {
        suit = hr_random_below(at->random, HR_SUITS);
    } while ((suits >> suit & 1) == 0);
    place_of(at, part)[at->laid[part]++] = hr_make_card(face, suit);
    at->dealt |= hr_card_bit(hr_make_card(face, suit));
    return 1U << suit;
}

/* The same for the board, where a card that is there already will do, once for each hand. */
static unsigned share_card(partial_deal *at, unsigned face, unsigned suits, unsigned *taken) {
    for (unsigned i = 0; i < at->laid[BOARD]; i++) {
        const hr_card card = place_of(at, BOARD)[i];
        if (hr_face(card) == face && (suits >> hr_suit(card) & 1) && !(*taken >> i & 1)) {
            *taken |= 1U << i;
            return 1U << hr_suit(card);
        }
    }
    *taken |= 1U << at->laid[BOARD];
    return lay_card(at, BOARD, face, suits);
}

static void count_faces(const hr_class *class, uint8_t copies[HR_FACES]) {
    for (unsigned i = 0; i < class->size; i++) {
        copies[class->faces[i]]++;
    }
}

/* The faces that a hand should prefer to take from the board: for Black those that White needs too,
 * and for White those that lie there. */
static void count_common_faces(const partial_deal *at, unsigned seat, uint8_t copies[HR_FACES]) {
    if (seat == 0 && at->wanted[1] != NULL) {
        count_faces(at->wanted[1]->class, copies);
    }
    for (unsigned i = 0; i < at->laid[BOARD]; i++) {
        copies[hr_face(place_of(at, BOARD)[i])]++;
    }
}

/* Which of the cards that play come from the hand, a bit each. */
static unsigned choose_hole_cards(const partial_deal *at, unsigned seat) {
    const hr_class *class = at->wanted[seat]->class;
    if (at->scoring->board == 0) {
        return ~0U;
    }
    uint8_t common[HR_FACES] = {0};
    count_common_faces(at, seat, common);
    unsigned own = 0;
    for (unsigned i = 0; i < class->size; i++) {
        if (common[class->faces[i]] > 0) {
            common[class->faces[i]]--;
        } else {
            own |= 1U << i;
        }
    }
    const unsigned least =
        at->scoring->play == HR_PLAY_TWO_AND_THREE ? 2 : class->size - at->scoring->board;
    const unsigned wish = hr_random_below(at->random, 4) > 0 ? 2 : hr_random_below(at->random, 2);
    unsigned chosen = 0;
    while ((unsigned)__builtin_popcount(chosen) < (wish > least ? wish : least)) {
        const unsigned pick = 1U << hr_random_below(at->random, class->size);
        const bool own_are_left = (own & ~chosen) != 0;
        if ((own & pick) != 0 || !own_are_left || hr_random_below(at->random, 16) == 0) {
            chosen |= pick;
        }
    }
    return chosen;
}

/* Which of the cards that play are wild, a bit each. */
static unsigned choose_wild_places(const partial_deal *at, unsigned seat) {
    unsigned chosen = 0;
    while (hr_count_cards(chosen) < at->wanted[seat]->wilds) {
        chosen |= 1U << hr_random_below(at->random, at->wanted[seat]->class->size);
    }
    return chosen;
}

static bool lay_wild_card(partial_deal *at, unsigned seat) {
    const uint64_t wild = wild_cards(*at->scoring);
    const hr_card first = hr_bottom_card(wild);
    return lay_card(at, seat, hr_face(first), (unsigned)(wild >> first)) != 0;
}

static bool lay_class(partial_deal *at, unsigned seat) {
    const hr_class *class = at->wanted[seat]->class;
    const bool one_suit = hr_is_flush(class);
    const unsigned wild = choose_wild_places(at, seat);
    const unsigned in_hand = choose_hole_cards(at, seat);
    /* A board has room for only one flush's suit. */
    unsigned suits =
        one_suit && at->laid[BOARD] > 0 ? 1U << hr_suit(place_of(at, BOARD)[0]) : ALL_SUITS;
    unsigned taken = 0;
    for (unsigned i = 0; i < class->size; i++) {
        if (wild >> i & 1) {
            if (!lay_wild_card(at, seat)) {
                return false;
            }
            continue;
        }
        const unsigned suit = in_hand >> i & 1 ? lay_card(at, seat, class->faces[i], suits)
                                               : share_card(at, class->faces[i], suits, &taken);
        if (suit == 0) {
            return false;
        }
        if (one_suit) {
            suits = suit;
        } else if (at->scoring->play == HR_PLAY_BADUGI) {
            suits &= ~suit;
        }
    }
    return true;
}

static hr_card draw_card(partial_deal *at) {
    const hr_card lowest = at->scoring->order->lowest_card;
    for (;;) {
        const hr_card card =
            (hr_card)(lowest + hr_random_below(at->random, hr_deck_size(rules_in(*at->scoring))));
        if ((at->dealt >> card & 1) == 0) {
            at->dealt |= UINT64_C(1) << card;
            return card;
        }
    }
}

/* How far the hands are from the ranks that are wanted. */
static unsigned distance(const partial_deal *at) {
    unsigned sum = 0;
    for (unsigned seat = 0; seat < 2 && at->wanted[seat] != NULL; seat++) {
        const unsigned rank = rank_beside(at->scoring, place_of(at, seat), place_of(at, BOARD));
        const unsigned wanted = at->wanted[seat]->rank;
        sum += rank > wanted ? rank - wanted : wanted - rank;
    }
    return sum;
}

/* Deals the free places, then swaps one at a time, keeping each swap that does no harm. */
static bool fill_free_places(partial_deal *at) {
    hr_card *free_places[HR_MAX_PAIR_CARDS];
    unsigned count = 0;
    for (unsigned part = 0; part <= BOARD; part++) {
        for (unsigned i = at->laid[part]; i < size_of(at, part); i++) {
            free_places[count] = place_of(at, part) + i;
            *free_places[count++] = draw_card(at);
        }
    }
    unsigned least = distance(at);
    for (unsigned swaps = 0; least > 0 && count > 0 && swaps < SWAPS; swaps++) {
        hr_card *place = free_places[hr_random_below(at->random, count)];
        const hr_card old = *place;
        const hr_card drawn = *place = draw_card(at);
        const unsigned now = distance(at);
        at->dealt ^= UINT64_C(1) << (now <= least ? old : drawn);
        *place = now <= least ? drawn : old;
        least = now <= least ? now : least;
    }
    return least == 0;
}

/* Wild cards often make more of the laid cards than was wanted, and no filling can undo that. */
static bool wilds_overshoot(const partial_deal *at) {
    bool overshoots = false;
    for (unsigned seat = 0; at->scoring->play == HR_PLAY_WILD && seat < 2; seat++) {
        overshoots |= at->wanted[seat] != NULL && hr_eval(at->scoring->game, place_of(at, seat),
                                                          at->laid[seat]) < at->wanted[seat]->rank;
    }
    return overshoots;
}

static bool need_five_of_a_face(const hr_class *one, const hr_class *other) {
    uint8_t copies[HR_FACES] = {0};
    count_faces(one, copies);
    count_faces(other, copies);
    bool too_many = false;
    for (unsigned face = 0; face < HR_FACES; face++) {
        too_many |= copies[face] > HR_SUITS;
    }
    return too_many;
}

bool search_for_pair(const hr_scoring *scoring, const wanted_hand *black, const wanted_hand *white,
                     hr_random *random, hr_card *pair) {
    const bool has_wilds = black->wilds > 0 || (white != NULL && white->wilds > 0);
    if ((white != NULL && scoring->board == 0 && !has_wilds &&
         need_five_of_a_face(black->class, white->class)) ||
        (rules_in(*scoring)->play == HR_PLAY_ALL && black->class->size != scoring->hand)) {
        return false;
    }
    /* If the search for a single class fails, that class is never tested, so it runs longer. */
    unsigned fillings = white == NULL || has_wilds ? 5 * FILLINGS : FILLINGS;
    for (unsigned layouts = 0; layouts < LAYOUTS && fillings > 0; layouts++) {
        partial_deal at = {.scoring = scoring, .wanted = {black, white}, .random = random};
        at.pair = pair;
        if (lay_class(&at, 0) && (white == NULL || lay_class(&at, 1))) {
            if (!wilds_overshoot(&at) && fill_free_places(&at)) {
                return true;
            }
            fillings--;
        }
    }
    return false;
}
