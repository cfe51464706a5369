/* A line into words, with their cells, groups and labels. */
#include "lib/text/tokenizer.h"

#include "lib/core/deck.h"

#include <string.h>
#include <strings.h>

typedef enum { IN_WORD, BLANK, CELL_END, GROUP_END, DOUBLE_QUOTE } character_kind;

// clang-format off
static const uint8_t ascii_kinds[128] = {
    [' '] = BLANK, ['\n'] = BLANK, ['\r'] = BLANK, ['\f'] = BLANK, ['\v'] = BLANK,
    ['\''] = BLANK, ['`'] = BLANK, [0x1A] = BLANK, /* DOS's end-of-file mark */
    [','] = CELL_END, [';'] = CELL_END, ['\t'] = CELL_END,
    ['|'] = GROUP_END, ['('] = GROUP_END, [')'] = GROUP_END, ['['] = GROUP_END, [']'] = GROUP_END,
    ['{'] = GROUP_END, ['}'] = GROUP_END,
    ['"'] = DOUBLE_QUOTE,
};
// clang-format on

/* No-break and typographic spaces, the byte order mark, and typographic quotes. */
static bool is_unicode_blank(uint32_t c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x205F || c == 0x3000 ||
           c == 0xFEFF || (c >= 0x2018 && c <= 0x201F) || c == 0xAB || c == 0xBB;
}

static inline character_kind kind_at(const hr_scanner *scanner, size_t at, size_t *size) {
    const uint8_t byte = (uint8_t)scanner->text[at];
    if (byte < 0x80) {
        *size = 1;
        return (character_kind)ascii_kinds[byte];
    }
    uint32_t code_point = 0;
    *size = hr_utf8_decode(scanner->text + at, scanner->length - at, &code_point);
    return is_unicode_blank(code_point) ? BLANK : IN_WORD;
}

static bool starts_with(const hr_scanner *scanner, const char *prefix) {
    const size_t length = strlen(prefix);
    return scanner->length - scanner->at >= length &&
           strncasecmp(scanner->text + scanner->at, prefix, length) == 0;
}

bool hr_is_hash_value(const char *text, size_t length) {
    size_t end = 1;
    bool all_digits = true;
    for (; end < length &&
           (hr_is_digit(text[end]) || text[end] == '/' || (text[end] >= 'A' && text[end] <= 'Z'));
         end++) {
        all_digits &= hr_is_digit(text[end]);
    }
    if (length == 0 || text[0] != '#' || end == 1) {
        return false;
    }
    const uint8_t next = end < length ? (uint8_t)text[end] : ' ';
    const bool ends_cell = next < 0x80 && ascii_kinds[next] == CELL_END;
    const bool is_not_available =
        (end == 4 && memcmp(text, "#N/A", 4) == 0) || (end == 3 && memcmp(text, "#NV", 3) == 0);
    return all_digits ? ends_cell : next == '!' || next == '?' || is_not_available;
}

static bool at_comment(const hr_scanner *scanner) {
    return scanner->text[scanner->at] == '#' && !scanner->quoted && !scanner->hash_is_text &&
           !hr_is_hash_value(scanner->text + scanner->at, scanner->length - scanner->at);
}

static void skip_comment(hr_scanner *scanner) {
    while (scanner->at < scanner->length && scanner->text[scanner->at] != '\n' &&
           scanner->text[scanner->at] != '\r') {
        scanner->at++;
    }
}

static bool skip_separators(hr_scanner *scanner) {
    while (scanner->at < scanner->length) {
        size_t size = 0;
        const character_kind kind = kind_at(scanner, scanner->at, &size);
        if (kind == IN_WORD) {
            if (!at_comment(scanner)) {
                return true;
            }
            skip_comment(scanner);
            continue;
        }
        scanner->cells += kind == CELL_END && !scanner->quoted;
        scanner->groups += kind == GROUP_END;
        scanner->quotations += kind == DOUBLE_QUOTE;
        scanner->quoted ^= kind == DOUBLE_QUOTE;
        scanner->at += size;
    }
    return false;
}

static inline size_t end_of_word(const hr_scanner *scanner, size_t at) {
    size_t size = 0;
    while (at < scanner->length && kind_at(scanner, at, &size) == IN_WORD) {
        at += size;
    }
    return at;
}

/* Takes the colon after a label's name: `Black:`, and `"black" :` as JSON writes it. */
static bool take_colon(hr_scanner *scanner, size_t at, hr_label label) {
    bool quoted = scanner->quoted;
    for (size_t size = 0; at < scanner->length && scanner->text[at] != ':'; at += size) {
        const character_kind kind = kind_at(scanner, at, &size);
        if (kind != BLANK && kind != DOUBLE_QUOTE) {
            return false;
        }
        quoted ^= kind == DOUBLE_QUOTE;
    }
    if (at++ == scanner->length) {
        return false;
    }
    /* "hand:17" and "turn:3" are single words, such as ids. */
    const size_t attached = end_of_word(scanner, at) - at;
    if (label > HR_LABEL_BOARD && attached > 0 &&
        hr_word_cards(scanner->text + at, attached, NULL, 0) == 0) {
        return false;
    }
    scanner->at = at;
    scanner->quoted = quoted;
    return true;
}

static hr_label take_label(hr_scanner *scanner) {
    static const struct {
        const char *name;
        hr_label label;
    } labels[] = {
        {"black", HR_LABEL_BLACK},      {"white", HR_LABEL_WHITE}, {"board", HR_LABEL_BOARD},
        {"hand", HR_LABEL_HAND},        {"hole", HR_LABEL_HAND},   {"flop", HR_LABEL_STREET},
        {"community", HR_LABEL_STREET}, {"turn", HR_LABEL_STREET}, {"river", HR_LABEL_STREET}};
    /* A label's second and third bytes are letters, which rules out most cards at once. */
    const char *word = scanner->text + scanner->at;
    if (scanner->length - scanner->at < sizeof "hand" || (word[2] | 0x20) < 'a' ||
        (word[1] | 0x20) < 'a') {
        return HR_LABEL_NONE;
    }
    for (size_t i = 0; i < HR_COUNT_OF(labels); i++) {
        if (labels[i].name[0] == (word[0] | 0x20) && starts_with(scanner, labels[i].name) &&
            take_colon(scanner, scanner->at + strlen(labels[i].name), labels[i].label)) {
            return labels[i].label;
        }
    }
    return HR_LABEL_NONE;
}

/* "Ace of Spades" is one word. */
static void take_word(hr_scanner *scanner) {
    const size_t start = scanner->at;
    const size_t end = scanner->at = end_of_word(scanner, start);
    if (scanner->length - end > sizeof " of " && (scanner->text[end + 1] | 0x20) == 'o') {
        const size_t named =
            hr_read_named_card(scanner->text + start, scanner->length - start, &(hr_card){0});
        scanner->at = named > 0 ? end_of_word(scanner, start + named) : end;
    }
}

bool hr_next_word(hr_scanner *scanner, hr_word *word) {
    if (!skip_separators(scanner)) {
        return false;
    }
    word->start = scanner->at;
    word->label = take_label(scanner);
    if (word->label != HR_LABEL_NONE) {
        scanner->groups++;
    } else {
        take_word(scanner);
    }
    word->length = scanner->at - word->start;
    word->ordinal = scanner->words++;
    word->cell = scanner->cells;
    word->group = scanner->groups;
    word->quotation = scanner->quoted ? scanner->quotations : 0;
    return true;
}
