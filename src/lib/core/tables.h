/* The layout of the look-up tables. gen/ fills them; docs/algorithm.md explains them. */
#pragma once

#include "lib/core/deck.h"

#include <handrank/describe.h>
#include <handrank/hand.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* A way to order hands. Several games can share one. */
typedef enum {
    HR_ORDER_HIGH,
    HR_ORDER_CONTEST,
    HR_ORDER_RAZZ,
    HR_ORDER_EIGHT_LOW,
    HR_ORDER_DEUCE_TO_SEVEN,
    HR_ORDER_SHORT_DECK,
    HR_ORDER_SHORT_DECK_TRIPS,
    HR_ORDER_BADUGI,
    HR_ORDER_ACE_TO_SIX,
    HR_ORDER_PARTIAL,
    HR_ORDER_WILD, /* has only classes: hr_wilds has the ranks */
    HR_ORDER_COUNT
} hr_order_id;

enum {
    HR_MOST_RANKS = 9841,
    HR_CATEGORY_COUNT = HR_CATEGORY_FIVE_OF_A_KIND + 1,
    HR_MAX_ANY_CARDS = 7,    /* the most cards of which any five may play */
    HR_FACE_MASKS = 1 << 13, /* sets of faces, a bit each */
    HR_FACE_PAIRS = 91,      /* the face indexes of two cards */
    HR_FLUSH_OFFSET = 8192,  /* added to the face index of five cards of one suit */
    HR_LOW_MASKS = 256,      /* sets of the faces ace to eight */
    HR_WORST_EIGHT_LOW = 56, /* 8-7-6-5-4 */
    HR_WORST_STRAIGHT_FLUSH = 10
};

/* The face index of sorted faces f0 <= f1 <= ... is the sum of C(fi + i, i + 1). It numbers the
 * multisets of n faces from 0 without gaps. Index 0, all deuces, is no hand and always ranks 0. */
static inline unsigned hr_face_term(unsigned position, unsigned face) {
    unsigned term = 1;
    for (unsigned k = 0; k <= position; k++) {
        term = term * (face + k) / (k + 1);
    }
    return term;
}

static inline unsigned hr_pair_index(unsigned lower, unsigned higher) {
    return lower + higher * (higher + 1) / 2;
}

/* The terms as bytes, for vector shuffles: term = low + high * radix. The first five positions use
 * a radix at which their sums stay within a byte; the others use 256. */
enum { HR_NARROW_TERMS = 5, HR_NARROW_RADIX = 64 };
typedef struct {
    uint8_t low[16];
    uint8_t high[16];
} hr_term_bytes;
extern const hr_term_bytes hr_face_term_bytes[HR_MAX_ANY_CARDS];

/* The positions of each byte's set bits, for shuffles that close up gaps. */
extern const uint8_t hr_set_bits[256][8];

/* All the hands that tie at one rank. */
typedef struct {
    uint8_t category; /* an hr_category */
    uint8_t size;     /* 5, or fewer in badugi and partial */
    uint8_t faces[5]; /* in display order */
} hr_class;

static inline bool hr_is_flush(const hr_class *class) {
    return class->category == HR_CATEGORY_FLUSH || class->category == HR_CATEGORY_STRAIGHT_FLUSH;
}

typedef struct {
    /* Ranks by face index, for 5, 6 and 7 cards with no flush; NULL where no game needs it.
     * Where flushes count, a copy of `by_mask` lies just before each, so that one index can reach
     * either. */
    const hr_rank *by_faces[3];
    /* The best flush in a suit's faces, or NULL where flushes do not count. In badugi, the rank
     * of these faces in different suits. */
    const hr_rank *by_mask;
    const hr_class *classes; /* by rank; entry 0 is HR_CATEGORY_INVALID */
    hr_rank ranks;
    hr_card lowest_card;
    bool low_wins;
} hr_order;
extern const hr_order hr_orders[HR_ORDER_COUNT];

/* Each order's lowest_card again, so that code which only checks cards links none of its tables. */
extern const hr_card hr_lowest_cards[HR_ORDER_COUNT];

/* Scalar code reaches the face index without sorting. It adds up one key a card, whose fields
 * count the lower faces in base 5, the upper faces in base 5, each suit, and non-cards. The two
 * face fields then look up the two parts of the index. */
enum {
    HR_LOWER_FACES = 7,
    /* Room for seven of the top face: a board's view looks up impossible hands too. */
    HR_LOWER_KEYS = 7 * 15625 + 1,
    HR_UPPER_KEYS = 7 * 3125 + 1,
    HR_KEY_UPPER_SHIFT = 48,
    HR_KEY_SUITS_SHIFT = 32,
    HR_KEY_NON_CARD_SHIFT = 24
};
typedef struct {
    uint64_t keys[256];
    uint64_t bits[256]; /* hr_tally_bit; none past the jokers */
    uint16_t lower_part[HR_LOWER_KEYS];
    uint16_t upper_part[HR_MAX_ANY_CARDS - 2][HR_UPPER_KEYS]; /* for 3 to 7 cards */
} hr_tally_tables;
extern const hr_tally_tables hr_tally_table;

/* For the order `high`: an hr_hand's key for one suit's faces. It marks a flush but not its suit.
 */
extern const uint64_t hr_suit_keys[HR_FACE_MASKS];

/* For vector code, the lower half of an hr_hand's key, called its place, can also lead to a flush.
 * That place is HR_EMPTY_SUIT_PLACE plus a step for each card of the suit. Five to seven steps wrap
 * round to the last three rows, above the place of any faces; fewer stay below them all. */
enum { HR_EMPTY_SUIT_PLACE = (5 << 16) - HR_FACE_MASKS, HR_SUITED_ROW_STEP = -(1 << 16) };
typedef struct {
    _Alignas(64) uint32_t plain[16];
    uint32_t suited[16]; /* HR_SUITED_ROW_STEP, plus the face's bit */
} hr_face_steps;
extern const hr_face_steps hr_steps_by_face;

/* Omaha without flushes: a row for each face index of a board, a column for each pair of faces. */
extern const hr_rank *const hr_omaha_rows[3]; /* boards of 3, 4 and 5 */

/* Hold'em without flushes, where at most one of the hand's cards plays: the same rows, with a
 * column for each face. */
extern const hr_rank *const hr_one_face_rows[2]; /* boards of 4 and 5 */

/* Omaha's low, by the board's low faces * HR_LOW_MASKS + the hand's. The last entry is 0. */
extern const hr_rank hr_omaha_lows[HR_LOW_MASKS * HR_LOW_MASKS];

/* The order `partial`, by face index, for 1 to 4 cards. */
extern const hr_rank *const hr_partial_ranks[4];

/* Which cards are wild. */
typedef enum {
    HR_WILD_NONE,
    HR_WILD_JOKERS,
    HR_WILD_BUG,
    HR_WILD_DEUCES,
    HR_WILD_COUNT
} hr_wild_id;

enum {
    HR_FIVES_OF_A_KIND = HR_FACES, /* a hand without wild cards has its `high` rank plus this */
    HR_MOST_WILDS = 4,
    HR_KEY_JOKERS_SHIFT = 17, /* these two fields of a key lie above the lower faces */
    HR_KEY_WILDS_SHIFT = 20
};

/* A tally's keys and bits for a deck with wild cards. Each of those counts in every suit, and has a
 * bit that is no suit's face. A wild deuce keeps its face, and a joker has none. */
typedef struct {
    uint64_t keys[256], bits[256];
    /* Ranks with no flush: for 5, 6 and 7 cards, by the number of jokers, and then by the face
     * index of the other cards. */
    const hr_rank *by_faces[3][HR_MOST_JOKERS + 1];
} hr_wild_tables;
extern const hr_wild_tables hr_wilds[HR_WILD_COUNT - 1]; /* from HR_WILD_JOKERS on */

/* The best flush that up to four wild cards make with a suit's faces. */
extern const hr_rank hr_wild_flushes[(HR_MOST_WILDS + 1) * HR_FACE_MASKS];

extern const uint64_t hr_tables_fingerprint;
extern const size_t hr_tables_bytes;

#pragma GCC visibility pop
