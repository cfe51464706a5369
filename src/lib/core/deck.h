/* The deck, and the parts of a card number. */
#ifndef HANDRANK_LIB_CORE_DECK_H
#define HANDRANK_LIB_CORE_DECK_H

#include <handrank/base.h>

enum { HR_FACES = 13, HR_SUITS = 4, HR_DECK = 52 };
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

/* A face's height where the ace is low: ace 0, deuce 1, king 12. */
static inline unsigned hr_ace_low(unsigned face) {
    return face == HR_ACE ? 0 : face + 1;
}

#endif
