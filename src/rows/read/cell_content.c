#include "rows/read/cell_content.h"

enum { LONGEST_CELL_OF_CARDS = 512 };

bool is_among(const char *word, size_t length, const char *const *words, size_t count) {
    while (count > 0 && !is_word(word, length, words[count - 1])) {
        count--;
    }
    return count > 0;
}

bool means_no_cards(const char *word, size_t length) {
    static const char *const words[] = {"na", "nan", "null", "none", "fold", "muck"};
    return is_among(word, length, words, HR_COUNT_OF(words));
}

bool is_placeholder(const row_format *format, const char *text, size_t length) {
    static const char *const usual[] = {"-",   "--",   u8"\u2013", u8"\u2014",
                                        "N/A", "#N/A", "<NA>",     "\\N"};
    const cell bare = bare_cell(text, (cell){0, length});
    text += bare.start;
    length = bare.end - bare.start;
    return is_among(text, length, usual, HR_COUNT_OF(usual)) ||
           is_among(text, length, format->na_texts, format->na_count);
}

/* A seat's cards may have chips after them. */
static size_t cards_in_word(const row_format *format, const char *word, size_t *length) {
    const char *equals = memchr(word, '=', *length);
    *length = equals != NULL ? (size_t)(equals - word) : *length;
    uint64_t number = 0;
    return format->input == INPUT_TEXT ? hr_word_game_cards(format->game, word, *length, NULL, 0)
                                       : hr_word_number(word, *length, &number) == HR_NUMBER &&
                                             number < hr_deck_end(&hr_games[format->game]);
}

cell_content content_of_cell(const read_plan *plan, const char *text, cell value, size_t *cards) {
    char copy[LONGEST_CELL_OF_CARDS];
    size_t length = value.end - value.start;
    if (length > sizeof copy) {
        return CELL_TEXT;
    }
    text += value.start;
    if (plan->delimiter == HR_JSON && memchr(text, '\\', length) != NULL) {
        length = unescape_json(memcpy(copy, text, length), length);
        text = copy;
    }
    if (is_placeholder(&plan->format, text, length)) {
        return CELL_MISSING;
    }
    hr_scanner scanner = hr_scan(text, length);
    scanner.hash_is_text = true;
    size_t count = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const size_t found = cards_in_word(&plan->format, text + word.start, &word.length);
        if (found == 0 && word.label == HR_LABEL_NONE &&
            !means_no_cards(text + word.start, word.length)) {
            return CELL_TEXT;
        }
        count += found;
    }
    if (cards != NULL) {
        *cards = count;
    }
    return count > 0 ? CELL_CARDS : scanner.words > 0 ? CELL_MISSING : CELL_BLANK;
}

/* As in "Kh", "HK", "10h" and "King of Hearts"; and LATER, after a bracket or a space or within a
 * symbol, where the third byte tells nothing. */
enum { FACE = 1, SUIT = 2, TEN = 4, NAME = 8, LATER = 16 };
#define LETTER(lower, spellings) [lower] = (spellings), [(lower)-32] = (spellings)
#define DIGITS_FROM_2(spellings)                                                                   \
    ['2'] = (spellings), ['3'] = (spellings), ['4'] = (spellings), ['5'] = (spellings),            \
    ['6'] = (spellings), ['7'] = (spellings), ['8'] = (spellings), ['9'] = (spellings)
#define SECOND(lower, spellings) LETTER(lower, (spellings) | LATER)
#define THIRD(lower, spellings) LETTER(lower, (FACE | SUIT | TEN | NAME) - (spellings))
// clang-format off
const uint8_t first_byte_spellings[256] = {
    ['1'] = TEN, DIGITS_FROM_2(FACE), LETTER('t', FACE | NAME), LETTER('j', FACE | NAME),
    LETTER('q', FACE | NAME), LETTER('k', FACE | NAME), LETTER('a', FACE | NAME),
    LETTER('c', SUIT), LETTER('d', SUIT | NAME), LETTER('h', SUIT), LETTER('s', SUIT | NAME),
    LETTER('f', NAME), LETTER('e', NAME), LETTER('n', NAME),
    [' '] = LATER, ['\''] = LATER, ['"'] = LATER, ['['] = LATER, ['('] = LATER, ['{'] = LATER,
    ['\\'] = LATER, [0xE2] = LATER, [0xF0] = LATER};
const uint8_t second_byte_spellings[256] = {
    ['0'] = TEN, ['1'] = SUIT | LATER, DIGITS_FROM_2(SUIT | LATER), SECOND('t', SUIT),
    SECOND('j', SUIT), SECOND('q', SUIT), SECOND('k', SUIT | FACE), SECOND('a', SUIT | NAME),
    SECOND('c', FACE | NAME), SECOND('d', FACE), SECOND('h', FACE | NAME), SECOND('s', FACE),
    LETTER('w', NAME), LETTER('o', NAME), LETTER('i', NAME), SECOND('e', NAME), SECOND('u', NAME),
    SECOND('f', 0), SECOND('n', 0), ['_'] = FACE, ['-'] = FACE,
    [' '] = FACE | LATER, ['\\'] = FACE | LATER, [0xE2] = FACE | LATER,
    ['\''] = LATER, ['"'] = LATER, ['['] = LATER, ['('] = LATER, ['{'] = LATER, [0x99] = LATER,
    [0x9F] = LATER};
const uint8_t third_byte_excludes[256] = {
    ['0'] = TEN, ['1'] = TEN, DIGITS_FROM_2(TEN), ['.'] = TEN,
    THIRD('a', FACE), THIRD('j', FACE | SUIT), THIRD('q', FACE), THIRD('t', FACE),
    THIRD('k', FACE | NAME), THIRD('c', FACE | SUIT | TEN | NAME), THIRD('d', FACE | SUIT | TEN),
    THIRD('h', FACE | SUIT | TEN), THIRD('s', FACE | SUIT | TEN), THIRD('o', FACE | NAME),
    THIRD('u', FACE | NAME), THIRD('e', NAME), THIRD('g', NAME), THIRD('n', NAME), THIRD('r', NAME),
    THIRD('v', NAME), THIRD('x', NAME), THIRD('b', 0), THIRD('f', 0), THIRD('i', 0), THIRD('l', 0),
    THIRD('m', 0), THIRD('p', 0), THIRD('w', 0), THIRD('y', 0), THIRD('z', 0)};
// clang-format on

bool is_like_a_hand(const char *text) {
    static const char faces[] = "23456789TJQKAtjqkaXx?*";
    const size_t length = strlen(text);
    const bool starts_with_card = length > 2 &&
                                  hr_read_card(text, length, true, &(hr_spelled_card){0}) > 0 &&
                                  strchr("23456789TJQKA Xx?*,-", text[2]) != NULL;
    size_t at = 0;
    while (at + 1 < length && strchr(faces, text[at]) && strchr("cdhsCDHSXx?*", text[at + 1])) {
        at += text[at + 2] == ' ' ? 3 : 2;
    }
    return length >= 2 &&
           (starts_with_card || at == length ||
            (strspn(text, faces) >= 2 && (length == 2 || strchr("so", text[2])) && length <= 3));
}

bool starts_like_cards(const char *text, cell value) {
    char first[MAX_NAME_BYTES];
    hr_text copy = hr_text_in(first, sizeof first);
    hr_scanner scanner = hr_scan(text + value.start, value.end - value.start);
    hr_word word;
    if (hr_next_word(&scanner, &word)) {
        hr_text_add_bytes(&copy, text + value.start + word.start, word.length);
    }
    return is_like_a_hand(first);
}
