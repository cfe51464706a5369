#include "gen.h"

#define C(name) HR_CATEGORY_##name

// clang-format off
static const hr_category standard[] = {
    C(HIGH_CARD), C(PAIR), C(TWO_PAIR), C(THREE_OF_A_KIND), C(STRAIGHT), C(FLUSH), C(FULL_HOUSE),
    C(FOUR_OF_A_KIND), C(STRAIGHT_FLUSH), C(INVALID)};
static const hr_category with_fives[] = {
    C(HIGH_CARD), C(PAIR), C(TWO_PAIR), C(THREE_OF_A_KIND), C(STRAIGHT), C(FLUSH), C(FULL_HOUSE),
    C(FOUR_OF_A_KIND), C(STRAIGHT_FLUSH), C(FIVE_OF_A_KIND), C(INVALID)};
static const hr_category sets_only[] = {
    C(HIGH_CARD), C(PAIR), C(TWO_PAIR), C(THREE_OF_A_KIND), C(FULL_HOUSE), C(FOUR_OF_A_KIND),
    C(INVALID)};
static const hr_category short_deck[] = {
    C(HIGH_CARD), C(PAIR), C(TWO_PAIR), C(THREE_OF_A_KIND), C(STRAIGHT), C(FULL_HOUSE), C(FLUSH),
    C(FOUR_OF_A_KIND), C(STRAIGHT_FLUSH), C(INVALID)};
static const hr_category short_deck_trips[] = {
    C(HIGH_CARD), C(PAIR), C(TWO_PAIR), C(STRAIGHT), C(THREE_OF_A_KIND), C(FULL_HOUSE), C(FLUSH),
    C(FOUR_OF_A_KIND), C(STRAIGHT_FLUSH), C(INVALID)};
static const hr_category badugi[] = {
    C(FOUR_CARDS), C(THREE_CARDS), C(TWO_CARDS), C(ONE_CARD), C(INVALID)};

const order_rules all_rules[HR_ORDER_COUNT] = {
    /*                             name                ladder            ace                             low wins, from, cards */
    [HR_ORDER_HIGH]             = {"high",             standard,         ACE_HIGH_OR_IN_LOWEST_STRAIGHT, false, HR_DEUCE, 7, 0},
    [HR_ORDER_CONTEST]          = {"contest",          standard,         ACE_HIGH,                       false, HR_DEUCE, 5, 0},
    [HR_ORDER_RAZZ]             = {"razz",             sets_only,        ACE_LOW,                        true,  HR_DEUCE, 7, 0},
    [HR_ORDER_EIGHT_LOW]        = {"eight_low",        sets_only,        ACE_LOW,                        true,  HR_DEUCE, 7, HR_WORST_EIGHT_LOW},
    [HR_ORDER_DEUCE_TO_SEVEN]   = {"deuce_to_seven",   standard,         ACE_HIGH,                       true,  HR_DEUCE, 5, 0},
    [HR_ORDER_SHORT_DECK]       = {"short_deck",       short_deck,       ACE_HIGH_OR_IN_LOWEST_STRAIGHT, false, HR_SIX,   7, 0},
    [HR_ORDER_SHORT_DECK_TRIPS] = {"short_deck_trips", short_deck_trips, ACE_HIGH_OR_IN_LOWEST_STRAIGHT, false, HR_SIX,   7, 0},
    [HR_ORDER_BADUGI]           = {"badugi",           badugi,           ACE_LOW,                        true,  HR_DEUCE, 4, 0},
    [HR_ORDER_ACE_TO_SIX]       = {"ace_to_six",       standard,         ACE_LOW,                        true,  HR_DEUCE, 5, 0},
    [HR_ORDER_PARTIAL]          = {"partial",          standard,         ACE_HIGH_OR_IN_LOWEST_STRAIGHT, false, HR_DEUCE, 5, 0},
    [HR_ORDER_WILD]             = {"wild",             with_fives,       ACE_HIGH_OR_IN_LOWEST_STRAIGHT, false, HR_DEUCE, 7, 0},
};
// clang-format on

/* The length of the ladder if the category is not on it. */
static unsigned rung_of(const order_rules *rules, hr_category category) {
    unsigned rung = 0;
    while (rules->ladder[rung] != category && rules->ladder[rung] != C(INVALID)) {
        rung++;
    }
    return rung;
}

bool has_category(const order_rules *rules, hr_category category) {
    return rules->ladder[rung_of(rules, category)] == category;
}

static unsigned height(const order_rules *rules, unsigned face) {
    return rules->ace == ACE_LOW ? hr_ace_low(face) : face;
}

/* with_n[n] is the mask of faces that the hand holds exactly n times. */
static void order_for_display(const order_rules *rules, const unsigned with_n[5], hr_class *class) {
    for (unsigned n = 4; n > 0; n--) {
        for (unsigned step = HR_FACES; step-- > 0;) {
            const unsigned face = rules->ace == ACE_LOW ? (step + HR_ACE) % HR_FACES : step;
            for (unsigned copy = 0; copy < n && (with_n[n] >> face & 1); copy++) {
                class->faces[class->size++] = (uint8_t)face;
            }
        }
    }
}

static hr_category category_of_sets(const unsigned with_n[5]) {
    if (with_n[4] != 0) {
        return C(FOUR_OF_A_KIND);
    }
    if (with_n[3] != 0) {
        return with_n[2] != 0 ? C(FULL_HOUSE) : C(THREE_OF_A_KIND);
    }
    return with_n[2] == 0                       ? C(HIGH_CARD)
           : __builtin_popcount(with_n[2]) == 2 ? C(TWO_PAIR)
                                                : C(PAIR);
}

/* Five different faces, given as a mask. Moves the ace of the lowest straight to the end. */
static hr_category category_of_singles(const order_rules *rules, unsigned mask, bool one_suit,
                                       hr_class *class) {
    const bool ace_plays_low = rules->ace == ACE_HIGH_OR_IN_LOWEST_STRAIGHT &&
                               mask == (1U << HR_ACE | 0xFU << rules->lowest_face);
    if (ace_plays_low) {
        for (unsigned i = 0; i < 4; i++) {
            class->faces[i] = class->faces[i + 1];
        }
        class->faces[4] = HR_ACE;
    }
    const bool in_a_row =
        ace_plays_low || height(rules, class->faces[0]) - height(rules, class->faces[4]) == 4;
    const bool flush = one_suit && has_category(rules, C(FLUSH));
    if (in_a_row && has_category(rules, C(STRAIGHT))) {
        return flush ? C(STRAIGHT_FLUSH) : C(STRAIGHT);
    }
    return flush ? C(FLUSH) : C(HIGH_CARD);
}

hr_class classify(const order_rules *rules, const face_set *faces, bool one_suit) {
    hr_class class = {C(INVALID), 0, {0}};
    const bool is_badugi = has_category(rules, C(ONE_CARD));
    if (faces->face[0] < rules->lowest_face ||
        most_of_one_face(faces) > (one_suit || is_badugi ? 1 : HR_SUITS)) {
        return class;
    }
    unsigned with_n[5] = {HR_FACE_MASKS - 1};
    for (unsigned i = 0; i < faces->count; i++) {
        const unsigned bit = 1U << faces->face[i];
        unsigned n = 0;
        while ((with_n[n] & bit) == 0) {
            n++;
        }
        with_n[n] ^= bit;
        with_n[n + 1] ^= bit;
    }
    order_for_display(rules, with_n, &class);
    if (is_badugi) {
        class.category = (uint8_t)(C(ONE_CARD) + faces->count - 1);
    } else if (__builtin_popcount(with_n[1]) == 5) {
        class.category = (uint8_t)category_of_singles(rules, with_n[1], one_suit, &class);
    } else {
        class.category = (uint8_t)category_of_sets(with_n);
    }
    return class;
}

uint32_t weakness(const order_rules *rules, const hr_class *class) {
    uint32_t height_of_hand = rung_of(rules, (hr_category) class->category);
    for (unsigned i = 0; i < 5; i++) {
        /* A missing card is below any. */
        height_of_hand =
            height_of_hand << 4 | (i < class->size ? 1 + height(rules, class->faces[i]) : 0);
    }
    return rules->low_wins ? height_of_hand : ~height_of_hand;
}
