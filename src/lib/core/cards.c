#include "lib/core/cards.h"

#include "lib/core/error.h"

#include <handrank/cards.h>

hr_card_name hr_name_card(hr_card card) {
    if (card >= HR_DECK) {
        return card < HR_LARGEST_DECK ? (hr_card_name){"Jk"} : (hr_card_name){"??"};
    }
    return (hr_card_name){{HR_FACE_LETTERS[hr_face(card)], HR_SUIT_LETTERS[hr_suit(card)]}};
}

size_t hr_format_game_cards(hr_game game, const hr_card *cards, size_t count, char *text,
                            size_t size) {
    const hr_card end = hr_rules_of(game) != NULL ? hr_deck_end(&hr_games[game]) : 0;
    hr_text out = hr_text_in(text, size);
    for (size_t i = 0; cards != NULL && i < count; i++) {
        hr_text_add_bytes(&out, hr_name_card(cards[i] < end ? cards[i] : UINT8_MAX).text, 2);
    }
    return out.length;
}

size_t hr_format_cards(const hr_card *cards, size_t count, char *text, size_t size) {
    return hr_format_game_cards(HR_GAME_HIGH, cards, count, text, size);
}

hr_card hr_next_joker(const hr_rules *rules, const hr_card *earlier, size_t count) {
    while (count > 0 && earlier[count - 1] < HR_JOKER) {
        count--;
    }
    return count > 0 && earlier[count - 1] + 1 < hr_deck_end(rules) ? earlier[count - 1] + 1
                                                                    : HR_JOKER;
}

void hr_refuse_card(const hr_rules *rules, hr_card card, hr_fault *fault) {
    if (card >= hr_deck_end(rules)) {
        hr_refuse(fault, HR_ERROR_CARD, 0, "%u is not a card number (0 to %d)", card,
                  hr_deck_end(rules) - 1);
    } else if (card >= HR_JOKER) {
        hr_refuse(fault, HR_ERROR_REPEAT, 0, "a joker is dealt twice: the deck of %s has %s",
                  rules->name,
                  hr_count_jokers(rules) > 1 ? "only two, numbered 52 and 53" : "only one");
    } else if (card < hr_lowest_card(rules)) {
        hr_refuse(fault, HR_ERROR_CARD, 0, "%s is not in the deck: %s starts at %c",
                  hr_name_card(card).text, rules->name,
                  hr_name_card(hr_lowest_card(rules)).text[0]);
    } else {
        hr_refuse(fault, HR_ERROR_REPEAT, 0, "%s appears twice", hr_name_card(card).text);
    }
}

hr_status hr_check_sizes(const hr_rules *rules, size_t hand, size_t board, hr_fault *fault) {
    if (hr_rules_allow(rules, hand, board)) {
        return HR_OK;
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    if (board == 0) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "a hand of %zu card%s, but %s takes %s", hand,
                         hand == 1 ? "" : "s", rules->name, sizes);
    }
    return hr_refuse(fault, HR_ERROR_COUNT, 0, "a hand of %zu and a board of %zu, but %s takes %s",
                     hand, board, rules->name, sizes);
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
    hr_fault fault;
    hr_status status = hr_check_sizes(rules, hand_count, board_count, &fault);
    uint64_t dealt = 0;
    for (size_t i = 0; status == HR_OK && i < hand_count; i++) {
        status = hr_take_card(rules, hand[i], &dealt, &fault);
    }
    for (size_t i = 0; status == HR_OK && i < board_count; i++) {
        status = hr_take_card(rules, board[i], &dealt, &fault);
    }
    return status == HR_OK ? HR_OK : hr_report_fault(&fault, NULL, error);
}

hr_status hr_take_cards(const hr_rules *rules, const hr_card *cards, size_t count,
                        const char *where, uint64_t *dealt, hr_error *error) {
    for (size_t i = 0; i < count; i++) {
        hr_fault why;
        if (hr_take_card(rules, cards[i], dealt, &why) != HR_OK) {
            return hr_fail(error, why.status, "%s: %s", where, why.message);
        }
    }
    return HR_OK;
}

hr_holding_name hr_name_holding(uint64_t cards) {
    hr_holding_name name;
    hr_text text = hr_text_in(name.text, sizeof name.text);
    for (; cards != 0; cards ^= hr_card_bit(hr_top_card(cards))) {
        hr_text_add(&text, hr_name_card(hr_top_card(cards)).text);
    }
    return name;
}
