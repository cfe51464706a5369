/* The letters of faces and suits, and their names in English. */
#include "lib/core/deck.h"
#include "lib/text/tokenizer.h"

// clang-format off
const uint8_t hr_face_letters[256] = {
    ['2'] = 1, ['3'] = 2, ['4'] = 3, ['5'] = 4, ['6'] = 5, ['7'] = 6, ['8'] = 7, ['9'] = 8,
    ['T'] = 9, ['J'] = 10, ['Q'] = 11, ['K'] = 12, ['A'] = 13,
    ['t'] = 9, ['j'] = 10, ['q'] = 11, ['k'] = 12, ['a'] = 13,
};
const uint8_t hr_suit_letters[256] = {
    ['C'] = 1, ['D'] = 2, ['H'] = 3, ['S'] = 4, ['c'] = 1, ['d'] = 2, ['h'] = 3, ['s'] = 4,
};
// clang-format on

/* Each of these returns the bytes it took, or 0. */
static inline size_t take(const char *text, size_t length, const char *lower_case) {
    size_t size = 0;
    for (; lower_case[size] != '\0'; size++) {
        const bool is_letter = lower_case[size] >= 'a';
        if (size == length || (text[size] | (is_letter ? 0x20 : 0)) != lower_case[size]) {
            return 0;
        }
    }
    return size;
}

static size_t take_face(const char *text, size_t length, unsigned *face) {
    static const char *const names[] = {"two",   "three", "four", "five",  "six",
                                        "seven", "eight", "nine", "ten",   "jack",
                                        "queen", "king",  "ace",  "deuce", "10"};
    for (unsigned i = 0; i < HR_COUNT_OF(names); i++) {
        const size_t size = take(text, length, names[i]);
        if (size > 0) {
            *face = i < HR_FACES ? i : i == HR_FACES ? HR_DEUCE : HR_TEN;
            return size;
        }
    }
    const unsigned letter = length > 0 ? hr_face_letters[(uint8_t)text[0]] : 0;
    *face = letter - 1;
    return letter != 0;
}

static size_t take_suit(const char *text, size_t length, unsigned *suit) {
    static const char *const names[HR_SUITS] = {"club", "diamond", "heart", "spade"};
    for (*suit = 0; *suit < HR_SUITS; ++*suit) {
        const size_t size = take(text, length, names[*suit]);
        if (size > 0) {
            return size + take(text + size, length - size, "s");
        }
    }
    return 0;
}

size_t hr_read_named_card(const char *text, size_t length, hr_card *card) {
    unsigned face = 0;
    unsigned suit = 0;
    const size_t first = take_face(text, length, &face);
    const size_t link = take(text + first, length - first, " of ") +
                        take(text + first, length - first, "_of_") +
                        take(text + first, length - first, "-of-");
    const size_t last = take_suit(text + first + link, length - first - link, &suit);
    *card = hr_make_card(face, suit);
    return first > 0 && link > 0 && last > 0 ? first + link + last : 0;
}

size_t hr_read_joker(const char *text, size_t length) {
    return take(text, length, "joker") + take(text, length, "jk");
}

bool hr_names_a_face(const char *word, size_t length) {
    return length > 0 && take_face(word, length, &(unsigned){0}) == length;
}

bool hr_names_a_suit(const char *word, size_t length) {
    return length > 0 && take_suit(word, length, &(unsigned){0}) == length;
}
