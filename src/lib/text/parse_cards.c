/* Text that holds nothing but cards. */
#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/text/tokenizer.h"

#include <handrank/cards.h>

hr_status hr_read_spelled_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                                hr_spelled_card *places, size_t capacity, size_t *count,
                                hr_fault *fault) {
    *count = 0;
    hr_scanner scanner = hr_scan(text, length);
    hr_word word;
    while (hr_next_word(&scanner, &word)) {
        /* A long word is taken a part at a time; the first pass has checked all of it. */
        for (size_t at = word.start; at < word.start + word.length;) {
            hr_spelled_card spelled[HR_DECK + 1];
            const size_t rest = word.start + word.length - at;
            const size_t found =
                hr_word_game_cards(game, text + at, rest, spelled, HR_COUNT_OF(spelled));
            if (found == 0) {
                return hr_refuse_word(fault, text, &word);
            }
            for (size_t i = 0; i < found && i < HR_DECK; i++) {
                if (*count == capacity) {
                    return hr_refuse(fault, HR_ERROR_COUNT, at + spelled[i].start,
                                     "more than %zu cards", capacity);
                }
                if (places != NULL) {
                    places[*count] = hr_shift_card(spelled[i], at);
                }
                cards[*count] = spelled[i].card == HR_JOKER
                                    ? hr_next_joker(&hr_games[game], cards, *count)
                                    : spelled[i].card;
                ++*count;
            }
            at += found > HR_DECK ? spelled[HR_DECK].start : rest;
        }
    }
    return HR_OK;
}

hr_status hr_parse_game_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                              size_t capacity, size_t *count, hr_error *error) {
    if ((text == NULL && length > 0) || (cards == NULL && capacity > 0) || count == NULL) {
        return hr_fail_null(error);
    }
    if (hr_rules_of(game) == NULL) {
        return hr_fail_game(error, game);
    }
    hr_fault fault;
    return hr_read_cards(game, text, length, cards, capacity, count, &fault) == HR_OK
               ? HR_OK
               : hr_report_fault(&fault, text, error);
}

hr_status hr_parse_cards(const char *text, size_t length, hr_card *cards, size_t capacity,
                         size_t *count, hr_error *error) {
    return hr_parse_game_cards(HR_GAME_HIGH, text, length, cards, capacity, count, error);
}
