#include "lib/text/patterns.h"

#include <string.h>
#include <strings.h>

/* A step's value is a byte to match, or the place of a card. */
enum { BYTE, SPACES, DIGITS, UCI_CLASS, FACE_FIRST, SUIT_FIRST, CARD_NUMBER, UCI_SUIT, UCI_FACE };

#define NO_STEP SIZE_MAX

/* Returns the bytes that a step for a card, or for half of one, takes. */
static inline size_t take_card(unsigned kind, const char *text, size_t length, hr_card *card) {
    hr_spelled_card spelled = {0};
    unsigned number = 1;
    size_t size = 0;
    switch (kind) {
    case CARD_NUMBER:
        size = read_small_number(text, length, 0, HR_DECK - 1, &number);
        *card = (hr_card)number;
        return size;
    case UCI_SUIT:
        size = read_small_number(text, length, 1, HR_SUITS, &number);
        *card = size > 0 ? hr_make_card(0, uci_suit(number)) : 0;
        return size;
    case UCI_FACE:
        size = read_small_number(text, length, 1, HR_FACES, &number);
        *card += hr_make_card(uci_face(number), 0);
        return size;
    default:
        size = hr_read_face_and_suit(text, length, kind == FACE_FIRST, &spelled);
        *card = spelled.card;
        return size;
    }
}

static inline size_t skip_spaces(const char *text, size_t length, size_t at) {
    while (at < length && text[at] == ' ') {
        at++;
    }
    return at;
}

static inline size_t skip_digits(const char *text, size_t length, size_t at) {
    while (at < length && hr_is_digit(text[at])) {
        at++;
    }
    return at;
}

/* Stores the cards of the line that starts this text, and returns its whole length, or 0. */
static size_t match_line(const hr_loose_pattern *pattern, const char *text, size_t length,
                         hr_card *cards, size_t stride) {
    size_t at = skip_spaces(text, length, 0);
    for (size_t i = 0; i < pattern->count; i++) {
        const unsigned kind = pattern->steps[i].kind;
        const size_t value = pattern->steps[i].value;
        const size_t before = at;
        if (kind > UCI_CLASS) {
            at += take_card(kind, text + at, length - at, &cards[value * stride]);
        } else if (kind == SPACES) {
            at = skip_spaces(text, length, at);
        } else if (kind == DIGITS) {
            at = skip_digits(text, length, at);
        } else {
            at +=
                at < length && (kind == BYTE ? (uint8_t)text[at] == value : hr_is_digit(text[at]));
        }
        if (at == before) {
            return 0;
        }
    }
    at = skip_spaces(text, length, at);
    if (at >= length || at > MAX_LINE_BYTES || !hr_ends_line(text[at])) {
        return 0;
    }
    return at + hr_line_end_length(text + at, length - at);
}

hr_matched hr_match_loose_pattern(const hr_loose_pattern *pattern, const hr_lines_to_match *lines) {
    const hr_lines_to_match own = *lines; /* which stores of cards cannot change */
    size_t at = 0;
    size_t count = 0;
    for (size_t size = 1; count < own.most_rows && size > 0; at += size, count += size > 0) {
        size = match_line(pattern, own.text + at, own.length - at, own.cards + count, own.stride);
    }
    return (hr_matched){count, at, count == own.most_rows || at == own.length};
}

static bool is_part_of_a_number(char c) {
    return hr_is_digit(c) || (c != '\0' && strchr("+-.eE", c) != NULL);
}

/* Adds the step for the card that starts here, if one does. Returns its bytes, 0 if none starts
 * here, or NO_STEP if no step reads it as the tokenizer did. */
static size_t learn_card(input_kind input, const hr_sample_line *sample, size_t at,
                         hr_loose_pattern *pattern) {
    const line *text = sample->text;
    for (size_t place = 0; place < sample->count; place++) {
        const hr_spelled_card *card = &sample->cards[place];
        if (at != card->start && !(input == INPUT_UCI && at == card->face)) {
            continue;
        }
        const unsigned kind = input == INPUT_IDS   ? CARD_NUMBER
                              : input == INPUT_UCI ? (at == card->start ? UCI_SUIT : UCI_FACE)
                              : hr_starts_with_face(text->text + at) ? FACE_FIRST
                                                                     : SUIT_FIRST;
        const size_t size = take_card(kind, text->text + at, text->length - at, &(hr_card){0});
        /* "Ace of clubs" starts as "Ac" does, and "1.2e+01" as 1. */
        const bool is_exact = input == INPUT_TEXT ? card->face != card->suit
                                                  : !is_part_of_a_number(text->text[at + size]);
        pattern->steps[pattern->count].kind = (uint8_t)kind;
        pattern->steps[pattern->count++].value = (uint8_t)place;
        return size > 0 && is_exact ? size : NO_STEP;
    }
    return 0;
}

static size_t learn_filler(input_kind input, const char *text, size_t length,
                           hr_loose_pattern *pattern) {
    const unsigned kind = text[0] == ' '          ? SPACES
                          : !hr_is_digit(text[0]) ? BYTE
                          : input == INPUT_UCI    ? UCI_CLASS
                                                  : DIGITS;
    pattern->steps[pattern->count].kind = (uint8_t)kind;
    pattern->steps[pattern->count++].value = (uint8_t)text[0];
    const size_t size = kind == SPACES   ? skip_spaces(text, length, 0)
                        : kind == DIGITS ? skip_digits(text, length, 0)
                                         : 1;
    /* Other digits or spaces before it could make "10 of clubs", which is one word. */
    return length - size >= 3 && strncasecmp(text + size, "of ", 3) == 0 ? NO_STEP : size;
}

bool hr_learn_loose_pattern(input_kind input, const hr_sample_line *sample,
                            hr_loose_pattern *pattern) {
    const line *text = sample->text;
    size_t end = text->length;
    while (end > 0 && text->text[end - 1] == ' ') {
        end--;
    }
    pattern->count = 0;
    if (end > HR_MOST_STEPS || text->whole == text->length) {
        return false;
    }
    for (size_t at = skip_spaces(text->text, end, 0), size = 0; at < end; at += size) {
        size = learn_card(input, sample, at, pattern);
        size = size > 0 ? size : learn_filler(input, text->text + at, end - at, pattern);
        if (size == NO_STEP) {
            return false;
        }
    }
    return true;
}
