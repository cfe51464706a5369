/* The one tokenizer: a line of UTF-8 into words, and a word into cards or a number. */
#pragma once

#include "lib/core/fault.h"

typedef enum {
    HR_LABEL_NONE,
    HR_LABEL_BLACK,
    HR_LABEL_WHITE,
    HR_LABEL_BOARD,
    HR_LABEL_HAND,  /* Hand: or Hole: */
    HR_LABEL_STREET /* Community:, Flop:, Turn: or River: */
} hr_label;

typedef struct {
    size_t start, length; /* in bytes */
    size_t ordinal;       /* which word of the line, from 0; labels count */
    size_t cell;          /* how many commas, semicolons and tabs came before, outside quotes */
    size_t group;         /* changes at every label, bar and bracket */
    size_t quotation;     /* the same for words within one pair of double quotes; otherwise 0 */
    hr_label label;       /* other than HR_LABEL_NONE if this word is a label */
} hr_word;

typedef struct {
    const char *text;
    size_t length, at;
    size_t words, cells, groups, quotations;
    bool quoted;
    bool hash_is_text; /* and starts no comment */
} hr_scanner;

static inline hr_scanner hr_scan(const char *text, size_t length) {
    return (hr_scanner){.text = text, .length = length};
}

/* False at the end of the text. A comment runs from a `#` to the end of its line. */
bool hr_next_word(hr_scanner *scanner, hr_word *word);

/* Whether text that starts with `#` is a cell's value and no comment: a spreadsheet's error, as
 * "#N/A" or "#REF!", or an id that ends its cell, as "#1001,". A comment would hide the row. */
bool hr_is_hash_value(const char *text, size_t length);

/* By letter, in either case: the face or suit plus one, or 0 for any other byte. */
extern const uint8_t hr_face_letters[256];
extern const uint8_t hr_suit_letters[256];

/* A card as it was written; offsets count bytes from the start of its word. */
typedef struct {
    hr_card card;
    size_t start, face, suit;
} hr_spelled_card;

/* The same card, with offsets that count from so many bytes earlier. */
static inline hr_spelled_card hr_shift_card(hr_spelled_card card, size_t bytes) {
    return (hr_spelled_card){card.card, bytes + card.start, bytes + card.face, bytes + card.suit};
}

/* Reads one card at the start of the text, and returns the bytes it took, or 0. */
size_t hr_read_card(const char *text, size_t length, bool face_first, hr_spelled_card *card);

static inline bool hr_starts_with_face(const char *text) {
    return hr_face_letters[(uint8_t)text[0]] != 0 || text[0] == '1';
}

/* The same for a card in English, as "Ace of Spades" or "10_of_hearts". */
size_t hr_read_named_card(const char *text, size_t length, hr_card *card);

/* The same for "Jk" or "Joker". */
size_t hr_read_joker(const char *text, size_t length);

/* Whether the word names a face, as "ace" or "10" does, or a suit, as "spades" does. */
bool hr_names_a_face(const char *word, size_t length);
bool hr_names_a_suit(const char *word, size_t length);

/* Returns how many cards the word is, or 0 unless all of it is cards, all with the face first or
 * all with the suit first, with or without a dash between. Stores the first `capacity` of them. */
size_t hr_word_cards(const char *word, size_t length, hr_spelled_card *cards, size_t capacity);

/* The same in a game, which may have jokers. Each is HR_JOKER until hr_next_joker numbers it. */
size_t hr_word_game_cards(hr_game game, const char *word, size_t length, hr_spelled_card *cards,
                          size_t capacity);

typedef enum { HR_NOT_A_NUMBER, HR_NUMBER, HR_NUMBER_OUT_OF_RANGE } hr_number_kind;

/* Reads a whole number, also as "+7", "7.0" or "7.0e+00". Negative, or past 64 bits, is out of
 * range. */
hr_number_kind hr_word_number(const char *word, size_t length, uint64_t *value);

/* Says why this word of `text` is not cards. */
hr_status hr_refuse_word(hr_fault *fault, const char *text, const hr_word *word);

/* hr_parse_game_cards, for callers that word the fault themselves. `places`, which may be NULL,
 * gets where in the text each card stands. */
hr_status hr_read_spelled_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                                hr_spelled_card *places, size_t capacity, size_t *count,
                                hr_fault *fault);

static inline hr_status hr_read_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                                      size_t capacity, size_t *count, hr_fault *fault) {
    return hr_read_spelled_cards(game, text, length, cards, NULL, capacity, count, fault);
}
