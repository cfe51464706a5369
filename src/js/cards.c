/* All of the small module, and a part of the full one: reading cards, ranking them in `high`, and
 * building error messages. It may use only the tables of hand.h. */
#include "js/exports.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/text/tokenizer.h"

#include <handrank/cards.h>
#include <handrank/hand.h>

hr_card passed_cards[CARD_CAPACITY];
char passed_text[TEXT_CAPACITY];
hr_error last_error;

EXPORTED(cardsAddress) hr_card *cards_address(void) {
    return passed_cards;
}

EXPORTED(textAddress) char *text_address(void) {
    return passed_text;
}

EXPORTED(errorMessage) const char *error_message(void) {
    return last_error.message;
}

EXPORTED(errorColumn) size_t error_column(void) {
    return last_error.column;
}

/* Adds the text's cards after the first `at`. Returns their number, or -1. */
EXPORTED(parseText) int parse_text(hr_game game, size_t length, size_t at, size_t most) {
    size_t count = 0;
    if (hr_parse_game_cards(game, passed_text, length, passed_cards + at, most, &count,
                            &last_error) != HR_OK) {
        return -1;
    }
    for (size_t i = at; i < at + count; i++) { /* an earlier text may have had a joker */
        if (passed_cards[i] >= HR_JOKER) {
            passed_cards[i] = hr_next_joker(&hr_games[game], passed_cards, i);
        }
    }
    return (int)count;
}

EXPORTED(rankStored) hr_rank rank_stored(size_t count) {
    hr_hand hand = hr_hand_empty();
    for (size_t i = 0; i < count; i++) {
        hand = hr_hand_add(hand, passed_cards[i]);
    }
    return hr_hand_rank(hand);
}

/* Five to seven cards, a byte each. Arguments pass faster than memory does. */
EXPORTED(rankPacked) hr_rank rank_packed(uint32_t first_four, uint32_t rest, size_t count) {
    hr_hand hand = hr_hand_add(hr_hand_empty(), (hr_card)rest);
    for (unsigned i = 0; i < 4; i++) {
        hand = hr_hand_add(hand, (hr_card)(first_four >> 8 * i));
    }
    hand = count > 5 ? hr_hand_add(hand, (hr_card)(rest >> 8)) : hand;
    hand = count > 6 ? hr_hand_add(hand, (hr_card)(rest >> 16)) : hand;
    return hr_hand_rank(hand);
}

/* Stores the error for a hand that has no rank. Returns the index of the bad card, or -1 if the
 * number of cards is wrong. */
EXPORTED(findFault) int find_fault(hr_game game, size_t hand, size_t board) {
    const hr_rules *rules = &hr_games[game];
    hr_fault fault;
    uint64_t dealt = 0;
    for (size_t i = 0; i < hand + board; i++) {
        if (hr_take_card(rules, passed_cards[i], &dealt, &fault) != HR_OK) {
            hr_report_fault(&fault, NULL, &last_error);
            return (int)i;
        }
    }
    hr_check_hand(game, passed_cards, hand, passed_cards + hand, board, &last_error);
    return -1;
}
