#include "lib/core/cards.h"

#include "lib/core/error.h"
#include "lib/text/tokenizer.h"

#include <handrank/cards.h>

hr_card_name hr_name_card(hr_card card) {
    if (card >= HR_DECK) {
        return (hr_card_name){"??"};
    }
    return (hr_card_name){{HR_FACE_LETTERS[hr_face(card)], HR_SUIT_LETTERS[hr_suit(card)]}};
}

size_t hr_format_cards(const hr_card *cards, size_t count, char *text, size_t size) {
    hr_text out = hr_text_in(text, size);
    for (size_t i = 0; cards != NULL && i < count; i++) {
        hr_text_add_bytes(&out, hr_name_card(cards[i]).text, 2);
    }
    return out.length;
}

hr_status hr_parse_cards(const char *text, size_t length, hr_card *cards, size_t capacity,
                         size_t *count, hr_error *error) {
    if ((text == NULL && length > 0) || (cards == NULL && capacity > 0) || count == NULL) {
        return hr_fail_null(error);
    }
    *count = 0;
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        /* A long word is taken a piece at a time; the first pass has checked all of it. */
        for (size_t at = word.start; at < word.start + word.length;) {
            hr_spelled_card spelled[HR_DECK + 1];
            const size_t rest = word.start + word.length - at;
            const size_t found = hr_word_cards(text + at, rest, spelled, HR_COUNT_OF(spelled));
            if (found == 0) {
                return hr_fail_not_cards(error, text, &word);
            }
            for (size_t i = 0; i < found && i < HR_DECK; i++) {
                if (*count == capacity) {
                    const size_t column = hr_count_characters(text, at + spelled[i].start) + 1;
                    return hr_fail_at(error, HR_ERROR_COUNT, column, "more than %zu cards",
                                      capacity);
                }
                cards[(*count)++] = spelled[i].card;
            }
            at += found > HR_DECK ? spelled[HR_DECK].start : rest;
        }
    }
    return HR_OK;
}

hr_status hr_take_card(const hr_rules *rules, hr_card card, uint64_t *dealt, hr_error *error) {
    if (card >= HR_DECK) {
        return hr_fail(error, HR_ERROR_CARD, "%u is not a card number (0 to 51)", card);
    }
    if (card < hr_lowest_card(rules)) {
        return hr_fail(error, HR_ERROR_CARD, "%s is not in the deck: %s starts at %c",
                       hr_name_card(card).text, rules->name,
                       hr_name_card(hr_lowest_card(rules)).text[0]);
    }
    if (*dealt >> card & 1) {
        return hr_fail(error, HR_ERROR_REPEAT, "%s appears twice", hr_name_card(card).text);
    }
    *dealt |= UINT64_C(1) << card;
    return HR_OK;
}

hr_status hr_check_sizes(const hr_rules *rules, size_t hand, size_t board, hr_error *error) {
    if (hr_rules_allow(rules, hand, board)) {
        return HR_OK;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    if (board == 0) {
        return hr_fail(error, HR_ERROR_COUNT, "a hand of %zu, but %s takes %s", hand, rules->name,
                       sizes);
    }
    return hr_fail(error, HR_ERROR_COUNT, "a hand of %zu and a board of %zu, but %s takes %s", hand,
                   board, rules->name, sizes);
}

hr_status hr_check_hand(hr_game game, const hr_card *hand, size_t hand_count, const hr_card *board,
                        size_t board_count, hr_error *error) {
    const hr_rules *rules = hr_rules_of(game);
    if (rules == NULL) {
        return hr_fail_game(error, game);
    }
    if ((hand == NULL && hand_count > 0) || (board == NULL && board_count > 0)) {
        return hr_fail_null(error);
    }
    hr_status status = hr_check_sizes(rules, hand_count, board_count, error);
    uint64_t dealt = 0;
    for (size_t i = 0; status == HR_OK && i < hand_count; i++) {
        status = hr_take_card(rules, hand[i], &dealt, error);
    }
    for (size_t i = 0; status == HR_OK && i < board_count; i++) {
        status = hr_take_card(rules, board[i], &dealt, error);
    }
    return status;
}
