/* The deck, and the parts of a card number. */
#pragma once

#include <handrank/base.h>

enum { HR_FACES = 13, HR_SUITS = 4, HR_DECK = 52 };
enum { HR_MOST_JOKERS = 2, HR_LARGEST_DECK = HR_DECK + HR_MOST_JOKERS };
enum { HR_DEUCE = 0, HR_FIVE = 3, HR_SIX = 4, HR_EIGHT = 6, HR_TEN = 8, HR_ACE = 12 };

#define HR_FACE_LETTERS "23456789TJQKA"
#define HR_SUIT_LETTERS "cdhs"

#define HR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline unsigned hr_face(hr_card card) {
    return card >> 2U;
}

static inline unsigned hr_suit(hr_card card) {
    return card & 3U;
}

static inline hr_card hr_make_card(unsigned face, unsigned suit) {
    return (hr_card)(face * HR_SUITS + suit);
}

/* A set of cards has one of two layouts. Nearly all have a bit for each card number, so that the
 * lowest bit set is a card. A tally has bit 16 * suit + face, so that one shift gives a suit's
 * faces, which index the flushes. */
static inline uint64_t hr_card_bit(hr_card card) {
    return UINT64_C(1) << card;
}

static inline uint64_t hr_card_set(const hr_card *cards, size_t count) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= hr_card_bit(cards[i]);
    }
    return set;
}

static inline uint64_t hr_cards_of_face(unsigned face) {
    return UINT64_C(0xF) << HR_SUITS * face;
}

static inline uint64_t hr_cards_of_suit(unsigned suit) {
    return UINT64_C(0x1111111111111) << suit;
}

static inline unsigned hr_count_cards(uint64_t cards) {
    return (unsigned)__builtin_popcountll(cards);
}

static inline hr_card hr_top_card(uint64_t cards) {
    return (hr_card)(63 - __builtin_clzll(cards));
}

static inline hr_card hr_bottom_card(uint64_t cards) {
    return (hr_card)__builtin_ctzll(cards);
}

static inline uint64_t hr_tally_bit(hr_card card) {
    return UINT64_C(1) << (16 * hr_suit(card) + hr_face(card));
}

/* The card of the lowest bit set, in a tally's layout. */
static inline hr_card hr_first_tally_card(uint64_t bits) {
    const unsigned bit = (unsigned)__builtin_ctzll(bits);
    return hr_make_card(bit % 16, bit / 16);
}

/* A face's height where the ace is low: ace 0, deuce 1, king 12. */
static inline unsigned hr_ace_low(unsigned face) {
    return face == HR_ACE ? 0 : face + 1;
}
