#include "rows/read/row.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"

static hr_status check_cards(const row_format *format, const char *text, row *cards,
                             hr_error *error) {
    const hr_rules *rules = &hr_games[format->game];
    const size_t hand = cards->shape.hand;
    uint64_t dealt[2] = {0, 0}; /* the board counts toward both hands */
    cards->shares_a_card = false;
    for (size_t i = 0; i < cards->count; i++) {
        const hr_card card = cards->cards[i].spelled.card;
        const bool is_white = i >= hand && i < format->hands * hand;
        hr_status status = hr_take_card(rules, card, &dealt[is_white], error);
        if (status == HR_OK && i >= format->hands * hand) {
            status = hr_take_card(rules, card, &dealt[1], error);
        }
        if (status == HR_OK && is_white && (dealt[0] >> card & 1)) {
            cards->shares_a_card = true;
            if (format->one_deck) {
                status =
                    hr_fail(error, HR_ERROR_REPEAT, "%s is in both hands, which --one-deck forbids",
                            hr_name_card(card).text);
            }
        }
        if (status != HR_OK) {
            if (error != NULL) {
                error->column = column_of_card(text, cards, i);
            }
            return status;
        }
    }
    return HR_OK;
}

hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_error *error) {
    hr_status status = read_row_cards(format, text, length, out, error);
    if (status != HR_OK || out->count == 0) {
        return status;
    }
    status = divide_row(format, text, out, error);
    return status == HR_OK ? check_cards(format, text, out, error) : status;
}

bool learn_row_shape(const row_format *format, const char *text, size_t length, row_shape *shape) {
    row cards;
    if (parse_row(format, text, length, &cards, NULL) != HR_OK || cards.count == 0) {
        return false;
    }
    *shape = cards.shape;
    return true;
}

hr_status choose_row_shape(const row_format *format, row_shape *shape, hr_error *error) {
    static const unsigned boards[] = {HR_MAX_BOARD, 4, HR_MIN_BOARD, 0};
    const hr_rules *rules = &hr_games[format->game];
    for (size_t i = 0; i < HR_COUNT_OF(boards); i++) {
        for (unsigned hand = 1; hand <= HR_MAX_HAND; hand++) {
            if (hr_rules_allow(rules, hand, boards[i]) &&
                (format->hand_size == 0 || format->hand_size == hand) &&
                (!format->board_size_given || format->board_size == boards[i])) {
                *shape = (row_shape){hand, boards[i]};
                return HR_OK;
            }
        }
    }
    char sizes[HR_TEXT_SIZE];
    hr_describe_sizes(rules, sizes, sizeof sizes);
    return hr_fail(error, HR_ERROR_COUNT,
                   "--hand-size or --board-size does not suit %s, which takes %s%s", rules->name,
                   sizes, rules->with_board.most == 0 ? " and no board" : "");
}
