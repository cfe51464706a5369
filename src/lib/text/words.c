/* A word into cards or a number. */
#include "lib/text/spelling.h"

#include "lib/core/games.h"

#include <strings.h>

/* Unicode's playing cards: a row of 16 for each suit, from the ace up, with a knight at 12. */
enum { FIRST_PICTURE = 0x1F0A0, PICTURES = 16 * HR_SUITS, KNIGHT = 12, KING = 14 };

static size_t read_picture(const char *text, size_t length, hr_spelled_card *card) {
    uint32_t c = 0;
    const size_t size = length > 0 ? hr_utf8_decode(text, length, &c) : 0;
    const unsigned value = c % 16;
    if (c - FIRST_PICTURE >= PICTURES || value == 0 || value == KNIGHT || value > KING) {
        return 0;
    }
    const unsigned face = value == 1 ? HR_ACE : value - 2 - (value > KNIGHT);
    *card = (hr_spelled_card){.card = hr_make_card(face, 3 - (c - FIRST_PICTURE) / 16)};
    return size + hr_read_selector(text + size, length - size);
}

size_t hr_read_card(const char *text, size_t length, bool face_first, hr_spelled_card *card) {
    const size_t size = hr_read_face_and_suit(text, length, face_first, card);
    return size != 0 ? size : read_picture(text, length, card);
}

static size_t read_named_card(const char *word, size_t length, hr_spelled_card *cards,
                              size_t capacity) {
    hr_card card = 0;
    if (length < sizeof "2 of club" - 1 || hr_read_named_card(word, length, &card) != length) {
        return 0;
    }
    if (capacity > 0) {
        cards[0] = (hr_spelled_card){.card = card};
    }
    return 1;
}

__attribute__((noinline)) static size_t read_cards(const char *word, size_t length, bool has_jokers,
                                                   hr_spelled_card *cards, size_t capacity) {
    bool face_first = false;
    size_t count = 0;
    for (size_t at = 0, jokers = 0; at < length; count++) {
        at += count > 0 && word[at] == '-';
        face_first = count == jokers && at < length ? hr_starts_with_face(word + at) : face_first;
        hr_spelled_card card = {.card = HR_JOKER};
        size_t size = has_jokers ? hr_read_joker(word + at, length - at) : 0;
        jokers += size != 0;
        size = size != 0 ? size : hr_read_card(word + at, length - at, face_first, &card);
        if (size == 0) {
            return read_named_card(word, length, cards, capacity);
        }
        if (count < capacity) {
            cards[count] = hr_shift_card(card, at);
        }
        at += size;
    }
    return count;
}

size_t hr_word_cards(const char *word, size_t length, hr_spelled_card *cards, size_t capacity) {
    /* Most words are cards of two letters each. */
    size_t count = 0;
    for (; 2 * count + 1 < length && count < capacity; count++) {
        const size_t at = 2 * count;
        const unsigned face = hr_face_letters[(uint8_t)word[at]];
        const unsigned suit = hr_suit_letters[(uint8_t)word[at + 1]];
        if (face == 0 || suit == 0) {
            break;
        }
        cards[count] = (hr_spelled_card){hr_make_card(face - 1, suit - 1), at, at, at + 1};
    }
    return 2 * count == length ? count : read_cards(word, length, false, cards, capacity);
}

size_t hr_word_game_cards(hr_game game, const char *word, size_t length, hr_spelled_card *cards,
                          size_t capacity) {
    return hr_count_jokers(&hr_games[game]) > 0 ? read_cards(word, length, true, cards, capacity)
                                                : hr_word_cards(word, length, cards, capacity);
}

/* Takes an ending from "e+00" to "e+02" off the word, as numpy.savetxt writes card numbers. Larger
 * exponents are refused: that is how spreadsheets write numbers whose digits they have dropped. */
static size_t take_small_exponent(const char *word, size_t *length) {
    if (*length < 5 || strncasecmp(word + *length - 4, "e+0", 3) != 0 || word[*length - 1] < '0' ||
        word[*length - 1] > '2') {
        return 0;
    }
    *length -= 4;
    return (size_t)(word[*length + 3] - '0');
}

static bool append_digit(uint64_t *value, char digit) {
    return !__builtin_mul_overflow(*value, 10, value) &&
           !__builtin_add_overflow(*value, digit - '0', value);
}

hr_number_kind hr_word_number(const char *word, size_t length, uint64_t *value) {
    const size_t first_digit = length > 0 && (word[0] == '+' || word[0] == '-');
    size_t exponent = take_small_exponent(word, &length);
    bool fits = true;
    size_t at = first_digit;
    for (*value = 0; at < length && hr_is_digit(word[at]); at++) {
        fits &= append_digit(value, word[at]);
    }
    if (at == first_digit) {
        return HR_NOT_A_NUMBER;
    }
    at += at < length && word[at] == '.';
    for (; exponent > 0; exponent--) {
        fits &= append_digit(value, at < length && hr_is_digit(word[at]) ? word[at++] : '0');
    }
    while (at < length && word[at] == '0') {
        at++;
    }
    if (at < length) {
        return HR_NOT_A_NUMBER;
    }
    return fits && (word[0] != '-' || *value == 0) ? HR_NUMBER : HR_NUMBER_OUT_OF_RANGE;
}

hr_status hr_refuse_word(hr_fault *fault, const char *text, const hr_word *word) {
    const char *start = text + word->start;
    const hr_quoted quoted = hr_quote(start, word->length);
    if (read_cards(start, word->length, true, NULL, 0) > 0) {
        return hr_refuse(fault, HR_ERROR_SYNTAX, word->start,
                         "'%s' is not a card here: only the games joker and bug have jokers",
                         quoted.text);
    }
    for (size_t at = 0; at < word->length;) {
        unsigned suit = 0;
        uint32_t c = 0;
        const size_t symbol = hr_read_suit(start + at, word->length - at, &suit) +
                              read_picture(start + at, word->length - at, &(hr_spelled_card){0});
        const size_t size = hr_utf8_decode(start + at, word->length - at, &c);
        if (c == HR_NOT_UTF8) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, word->start + at,
                             "'%s' is not a card: byte 0x%02X is not UTF-8; save the text as UTF-8",
                             quoted.text, (uint8_t)start[at]);
        }
        if (c - FIRST_PICTURE < PICTURES && c % 16 == KNIGHT) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, word->start + at,
                             "'%s' is not a card: U+%04X is a knight, which poker does not have",
                             quoted.text, (unsigned)c);
        }
        if (symbol == 0 && c >= 0x80) {
            return hr_refuse(fault, HR_ERROR_SYNTAX, word->start + at,
                             "'%s' is not a card: '%s' is U+%04X, not a Latin letter or digit; "
                             "type the card again",
                             quoted.text, hr_quote(start + at, size).text, (unsigned)c);
        }
        at += symbol != 0 ? symbol : size;
    }
    return hr_refuse(fault, HR_ERROR_SYNTAX, word->start,
                     "'%s' is not a card (a face 2-9, T, J, Q, K or A and a suit c, d, h or s)",
                     quoted.text);
}
