#include "rows/read/cell_content.h"

enum { LONGEST_CELL_OF_CARDS = 512 };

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

/* As in "Kh", "HK", "10h" and "King of Hearts"; and after a bracket, a space or a symbol. */
enum { FACE = 1, SUIT = 2, TEN = 4, NAME = 8, ANY = FACE | SUIT | TEN | NAME | 16 };
#define LETTER(lower, spellings) [lower] = (spellings), [(lower)-32] = (spellings)
// clang-format off
const uint8_t first_byte_spellings[256] = {
    ['1'] = TEN, ['2'] = FACE, ['3'] = FACE, ['4'] = FACE, ['5'] = FACE, ['6'] = FACE, ['7'] = FACE,
    ['8'] = FACE, ['9'] = FACE, LETTER('t', FACE | NAME), LETTER('j', FACE | NAME),
    LETTER('q', FACE | NAME), LETTER('k', FACE | NAME), LETTER('a', FACE | NAME),
    LETTER('c', SUIT), LETTER('d', SUIT), LETTER('h', SUIT), LETTER('s', SUIT | NAME),
    LETTER('f', NAME), LETTER('e', NAME), LETTER('n', NAME),
    [' '] = ANY, ['\''] = ANY, ['"'] = ANY, ['['] = ANY, ['('] = ANY, ['{'] = ANY, ['\\'] = ANY,
    [0xE2] = ANY, [0xF0] = ANY};
const uint8_t second_byte_spellings[256] = {
    ['0'] = TEN, ['1'] = SUIT, ['2'] = SUIT, ['3'] = SUIT, ['4'] = SUIT, ['5'] = SUIT, ['6'] = SUIT,
    ['7'] = SUIT, ['8'] = SUIT, ['9'] = SUIT, LETTER('t', SUIT), LETTER('j', SUIT),
    LETTER('q', SUIT), LETTER('k', SUIT | NAME), LETTER('a', SUIT | NAME), LETTER('c', FACE | NAME),
    LETTER('d', FACE), LETTER('h', FACE | NAME), LETTER('s', FACE), LETTER('w', NAME),
    LETTER('o', NAME), LETTER('i', NAME), LETTER('e', NAME), LETTER('u', NAME),
    [' '] = FACE, ['_'] = FACE, ['\\'] = FACE, [0xE2] = FACE, LETTER('f', 16), LETTER('n', 16),
    ['\''] = 16, ['"'] = 16, ['['] = 16, ['('] = 16, ['{'] = 16, [0x99] = 16, [0x9F] = 16};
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
