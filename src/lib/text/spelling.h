/* A card in letters, symbols or numbers. Inline, for readers of many cards. */
#pragma once

#include "lib/core/deck.h"
#include "lib/text/tokenizer.h"

typedef enum { INPUT_TEXT, INPUT_IDS, INPUT_UCI } input_kind;

/* Each call returns the bytes taken, or 0. */
static inline size_t hr_read_face(const char *text, size_t length, unsigned *face) {
    if (length >= 2 && text[0] == '1' && text[1] == '0') {
        *face = HR_TEN;
        return 2;
    }
    const unsigned letter = length > 0 ? hr_face_letters[(uint8_t)text[0]] : 0;
    *face = letter - 1;
    return letter != 0;
}

/* U+FE0E and U+FE0F choose between a text's look and an emoji's. */
static inline size_t hr_read_selector(const char *text, size_t length) {
    return length >= 3 && text[0] == '\xEF' && text[1] == '\xB8' && ((uint8_t)text[2] | 1) == 0x8F
               ? 3
               : 0;
}

static inline size_t hr_read_suit(const char *text, size_t length, unsigned *suit) {
    const unsigned letter = length > 0 ? hr_suit_letters[(uint8_t)text[0]] : 0;
    if (letter != 0) {
        *suit = letter - 1;
        return 1;
    }
    /* U+2660 to U+2667: spade, heart, diamond, club, and the same again in the other colour. */
    if (length < 3 || text[0] != '\xE2' || text[1] != '\x99' || ((uint8_t)text[2] & 0xF8) != 0xA0) {
        return 0;
    }
    *suit = 3 - (uint8_t)text[2] % HR_SUITS;
    return 3 + hr_read_selector(text + 3, length - 3);
}

/* Stores a card even where it returns 0. */
static inline size_t hr_read_face_and_suit(const char *text, size_t length, bool face_first,
                                           hr_spelled_card *card) {
    unsigned face = 0;
    unsigned suit = 0;
    const size_t first =
        face_first ? hr_read_face(text, length, &face) : hr_read_suit(text, length, &suit);
    const size_t second = face_first ? hr_read_suit(text + first, length - first, &suit)
                                     : hr_read_face(text + first, length - first, &face);
    *card = (hr_spelled_card){hr_make_card(face, suit), 0, face_first ? 0 : first,
                              face_first ? first : 0};
    return first != 0 && second != 0 ? first + second : 0;
}

/* One or two digits, perhaps with ".0" after them, from `least` to `most`. Returns the bytes taken,
 * or 0. */
static inline size_t read_small_number(const char *text, size_t length, unsigned least,
                                       unsigned most, unsigned *value) {
    if (length == 0 || !hr_is_digit(text[0])) {
        return 0;
    }
    const bool has_two = length > 1 && hr_is_digit(text[1]);
    *value = (unsigned)(has_two ? 10 * (text[0] - '0') + text[1] - '0' : text[0] - '0');
    const size_t size = 1U + has_two;
    const bool has_point = size + 1 < length && text[size] == '.' && text[size + 1] == '0';
    return *value >= least && *value <= most ? size + (has_point ? 2 : 0) : 0;
}

/* The UCI data set counts from 1: hearts, spades, diamonds, clubs; and the ace first. */
static inline unsigned uci_suit(unsigned number) {
    return (const uint8_t[]){2, 3, 1, 0}[number - 1];
}

static inline unsigned uci_face(unsigned number) {
    return number == 1 ? HR_ACE : number - 2;
}
