#include "rows/detect/titles.h"

#include <string.h>

typedef struct {
    size_t words, cards, numbers, card_numbers, counting_up;
    size_t card_shaped; /* words that are cards, or could be mistyped ones */
    bool has_card, has_non_card, has_damaged_data;
    hr_word non_card; /* the first word that is not cards */
} census;

/* Counts the cards anywhere in a word, which may have typos between them. */
static size_t count_cards_within(const char *word, size_t length) {
    size_t cards = 0;
    for (size_t at = 0; at + 1 < length; at++) {
        cards +=
            hr_face_letters[(uint8_t)word[at]] != 0 && hr_suit_letters[(uint8_t)word[at + 1]] != 0;
    }
    return cards;
}

/* True for "K", "Kz", "??" and "AsKx", but not for a word such as "Adam". */
static bool is_card_shaped(const char *word, size_t length) {
    for (size_t at = 0; at < (length > 2 ? length : 1); at++) {
        const uint8_t byte = (uint8_t)word[at];
        if ((at % 2 == 0 ? hr_face_letters : hr_suit_letters)[byte] == 0 && byte != '?' &&
            (byte | 0x20) != 'x') {
            return false;
        }
    }
    return true;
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
        const size_t within = count_cards_within(text->text + word.start, word.length);
        found.has_card |= cards + within > 0;
        found.card_shaped += cards > 0 || is_card_shaped(text->text + word.start, word.length);
        found.has_damaged_data |=
            (within >= 3 && 3 * within >= word.length) ||
            hr_is_hash_value(text->text + word.start, text->length - word.start);
        found.words++;
        if (cards == 0 && !found.has_non_card) {
            found.has_non_card = true;
            found.non_card = word;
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

static top_line with_fault(top_line kind, hr_fault *fault, hr_hint hint, const char *message) {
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
        return with_fault(TOP_AMBIGUOUS, fault, HR_HINT_HEADER_OR_HAND,
                          "this row (0, 1, 2, ...) could be a pandas header or a hand");
    }
    const size_t cards = in_numbers ? found.card_numbers : found.cards;
    if (cards >= 2 || found.has_damaged_data ||
        (in_numbers ? hr_games[format->game].alone.least == 1 && cards == found.words
                    : found.has_card && found.card_shaped == found.words) ||
        (in_numbers && found.numbers == found.words && found.words >= FEWEST_IN_A_HAND) ||
        (!in_numbers && !counts_up && found.card_numbers == found.words &&
         found.words > FEWEST_IN_A_HAND) ||
        (!in_numbers && looks_like_a_hand(text->text, text->length)) ||
        (format->task == TASK_SHOWDOWN && has_chips(text))) {
        return TOP_DATA;
    }
    if (!in_numbers && found.numbers >= FEWEST_IN_A_HAND) {
        return with_fault(TOP_ODD_TITLE, fault, HR_HINT_INPUT_NUMBERS,
                          "found numbers in place of cards");
    }
    if (in_numbers && found.cards >= FEWEST_IN_A_HAND) {
        return with_fault(TOP_ODD_TITLE, fault, HR_HINT_INPUT_TEXT,
                          "found cards in place of numbers");
    }
    hr_fault cause = {.message = "this line holds fewer than two cards"};
    if (!in_numbers && found.has_non_card) {
        hr_refuse_word(&cause, text->text, &found.non_card);
    }
    hr_refuse(fault, HR_ERROR_SYNTAX, cause.offset, "the input has text but no hands: %s",
              cause.message);
    return TOP_TITLE;
}
