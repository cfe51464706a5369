#include "rows/read/titles.h"

#include <string.h>

typedef struct {
    size_t words, cards, numbers, card_numbers, counting_up;
    bool has_stranger, has_damaged_data;
    hr_word stranger; /* the first word that is not cards */
} census;

/* Mostly cards, as run-together ones with a slip in them. */
static bool is_mostly_cards(const char *word, size_t length) {
    size_t cards = 0;
    for (size_t at = 0; at + 1 < length; at++) {
        cards +=
            hr_face_letters[(uint8_t)word[at]] != 0 && hr_suit_letters[(uint8_t)word[at + 1]] != 0;
    }
    return cards >= 3 && 3 * cards >= length;
}

/* What a card's face or suit might be in some other spelling: "14s", "0C", "ace", "K", "hearts". */
static void count_card_parts(const char *word, size_t length, size_t *faces, size_t *parts) {
    size_t digits = 0;
    while (digits < length && hr_is_digit(word[digits])) {
        digits++;
    }
    const size_t lead = digits > 0 ? digits : hr_face_letters[(uint8_t)word[0]] != 0;
    uint32_t rest = 0;
    const size_t rest_size = lead < length ? hr_utf8_decode(word + lead, length - lead, &rest) : 0;
    const bool is_face_and_mark = lead > 0 && lead <= 2 && lead + rest_size == length &&
                                  (rest >= 0x80 || (digits > 0 && (rest | 0x20) >= 'a'));
    const bool is_picture =
        length >= 4 && memcmp(word, "\xF0\x9F", 2) == 0 && (word[2] | 1) == (char)0x83;
    const bool is_face =
        is_face_and_mark || is_picture || (digits == 0 && hr_names_a_face(word, length));
    *faces += is_face || (digits > 0 && hr_names_a_face(word, length));
    *parts += is_face || hr_names_a_suit(word, length);
}

bool looks_like_a_hand(const char *text, size_t length) {
    hr_scanner scanner = hr_scan(text, length);
    size_t faces = 0;
    size_t parts = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const char *end = text + word.start + word.length;
        for (const char *at = text + word.start, *next; at < end; at = next + 1) {
            for (next = at; next < end && strchr("-_/:.+", *next) == NULL;) {
                next++;
            }
            if (next > at) {
                count_card_parts(at, (size_t)(next - at), &faces, &parts);
            }
        }
    }
    return faces >= FEWEST_IN_A_HAND && parts >= FEWEST_IN_A_HAND && 6 * parts >= scanner.words;
}

bool holds_cards(const line *text) {
    hr_scanner scanner = hr_scan(text->text, text->length);
    scanner.hash_is_text = true;
    size_t cards = 0;
    for (hr_word word; hr_next_word(&scanner, &word);) {
        const size_t hash = text->text[word.start] == '#';
        cards += hr_word_cards(text->text + word.start + hash, word.length - hash, NULL, 0);
    }
    return cards >= 2;
}

static census take_census(const row_format *format, const line *text) {
    census found = {0};
    hr_scanner scanner = hr_scan(text->text, text->length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        const size_t cards =
            hr_word_game_cards(format->game, text->text + word.start, word.length, NULL, 0);
        uint64_t number = 0;
        const hr_number_kind kind = hr_word_number(text->text + word.start, word.length, &number);
        found.cards += cards;
        found.numbers += kind != HR_NOT_A_NUMBER;
        found.card_numbers += kind == HR_NUMBER && number < hr_deck_end(&hr_games[format->game]);
        found.counting_up += kind == HR_NUMBER && number == found.words;
        found.has_damaged_data |=
            is_mostly_cards(text->text + word.start, word.length) ||
            hr_is_hash_value(text->text + word.start, text->length - word.start);
        found.words++;
        if (cards == 0 && !found.has_stranger) {
            found.has_stranger = true;
            found.stranger = word;
        }
    }
    return found;
}

/* A word with chips is not all cards, and would pass for part of a title. */
static bool has_chips(const line *text) {
    hr_scanner scanner = hr_scan(text->text, text->length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        const char *start = text->text + word.start;
        if (memchr(start, '=', word.length) != NULL && start[word.length - 1] != '=') {
            return true;
        }
    }
    return false;
}

static top_line judged(top_line kind, hr_fault *fault, hr_hint hint, const char *message) {
    hr_refuse(fault, HR_ERROR_SYNTAX, 0, "%s", message);
    hr_advise(fault, hint);
    return kind;
}

top_line classify_top_line(const row_format *format, const line *text, hr_fault *fault) {
    const bool in_numbers = format->input != INPUT_TEXT;
    const census found = take_census(format, text);
    if (found.words == 0) {
        return TOP_BLANK;
    }
    const bool counts_up = found.words > 1 && found.counting_up == found.words;
    if (in_numbers && counts_up) {
        return judged(TOP_AMBIGUOUS, fault, HR_HINT_HEADER_OR_HAND,
                      "this row counts 0, 1, 2 and on, as a pandas header does");
    }
    const size_t cards = in_numbers ? found.card_numbers : found.cards;
    if (cards >= 2 || found.has_damaged_data ||
        (hr_games[format->game].alone.least == 1 && cards == found.words) ||
        (in_numbers && found.numbers == found.words && found.words >= FEWEST_IN_A_HAND) ||
        (!in_numbers && !counts_up && found.card_numbers == found.words &&
         found.words > FEWEST_IN_A_HAND) ||
        (!in_numbers && looks_like_a_hand(text->text, text->length)) ||
        (format->hands == 0 && !format->annotating && has_chips(text))) {
        return TOP_DATA;
    }
    if (!in_numbers && found.numbers >= FEWEST_IN_A_HAND) {
        return judged(TOP_ODD_TITLE, fault, HR_HINT_INPUT_NUMBERS, "numbers in place of cards");
    }
    if (in_numbers && found.cards >= FEWEST_IN_A_HAND) {
        return judged(TOP_ODD_TITLE, fault, HR_HINT_INPUT_TEXT, "cards in place of numbers");
    }
    hr_fault cause = {.message = "this line holds fewer than two cards"};
    if (!in_numbers && found.has_stranger) {
        hr_refuse_word(&cause, text->text, &found.stranger);
    }
    hr_refuse(fault, HR_ERROR_SYNTAX, cause.offset, "there is text but no hands: %s",
              cause.message);
    return TOP_TITLE;
}
