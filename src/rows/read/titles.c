#include "rows/read/titles.h"

#include "lib/core/error.h"

typedef struct {
    size_t words, cards, numbers, card_numbers, counting_up;
    bool has_stranger, has_damaged_data, first_cell_is_empty;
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

static census take_census(const line *text) {
    census found = {0};
    hr_scanner scanner = hr_scan(text->text, text->length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        const size_t cards = hr_word_cards(text->text + word.start, word.length, NULL, 0);
        uint64_t number = 0;
        const hr_number_kind kind = hr_word_number(text->text + word.start, word.length, &number);
        found.cards += cards;
        found.numbers += kind != HR_NOT_A_NUMBER;
        found.card_numbers += kind == HR_NUMBER && number < HR_DECK;
        found.counting_up += kind == HR_NUMBER && number == found.words;
        found.has_damaged_data |=
            is_mostly_cards(text->text + word.start, word.length) ||
            hr_is_hash_value(text->text + word.start, text->length - word.start);
        found.first_cell_is_empty |= found.words == 0 && word.cell > 0;
        found.words++;
        if (cards == 0 && !found.has_stranger) {
            found.has_stranger = true;
            found.stranger = word;
        }
    }
    return found;
}

top_line classify_top_line(const row_format *format, const line *text, hr_error *error) {
    enum { FEWEST_IN_A_HAND = 4 };
    const input_kind input = format->input;
    const census found = take_census(text);
    if (found.words == 0) {
        return TOP_BLANK;
    }
    const bool counts_up = found.words > 1 && found.counting_up == found.words;
    if (input != INPUT_TEXT && format->columns.count == 0 && found.first_cell_is_empty &&
        (counts_up || found.numbers == 0)) {
        hr_fail(error, HR_ERROR_SYNTAX,
                "the header's first cell is empty, so the first column may be a pandas index; use "
                "--header 1, and choose the cards with --columns");
        return TOP_AMBIGUOUS;
    }
    if (input != INPUT_TEXT && counts_up) {
        hr_fail(error, HR_ERROR_SYNTAX,
                "this row counts 0, 1, 2 and on, as a pandas header does; use --header N to skip "
                "the first N lines, or --header 0 if it is a hand");
        return TOP_AMBIGUOUS;
    }
    if ((input == INPUT_TEXT ? found.cards : found.card_numbers) >= 2 || found.has_damaged_data ||
        (input != INPUT_TEXT && found.numbers == found.words && found.words >= FEWEST_IN_A_HAND)) {
        return TOP_DATA;
    }
    if (input == INPUT_TEXT && found.numbers >= FEWEST_IN_A_HAND) {
        hr_fail(error, HR_ERROR_SYNTAX,
                "numbers in place of cards; use --input ids for card numbers, or --input uci for "
                "(suit, face) pairs");
        return TOP_ODD_TITLE;
    }
    if (input != INPUT_TEXT && found.cards >= FEWEST_IN_A_HAND) {
        hr_fail(error, HR_ERROR_SYNTAX, "cards in place of numbers; use --input text");
        return TOP_ODD_TITLE;
    }
    if (input == INPUT_TEXT && found.has_stranger) {
        hr_fail_not_cards(error, text->text, &found.stranger);
    } else {
        hr_fail(error, HR_ERROR_COUNT, "this line holds fewer than two cards");
    }
    return TOP_TITLE;
}
