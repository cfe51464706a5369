#include "rows/read/row.h"

#include "lib/core/cards.h"
#include "rows/read/equity_cells.h"

hr_status check_deal(const row_format *format, const hr_card *cards, row_shape shape,
                     hr_fault *fault) {
    uint64_t earlier_hands = 0;
    uint64_t own = 0;
    bool has_starting_hands = false;
    for (size_t i = 0, hand_end = shape.hand; i < cards_in_row(shape); i++) {
        if (i == hand_end && i <= board_start(shape)) {
            earlier_hands |= own;
            own = i == board_start(shape) ? earlier_hands : 0;
            hand_end += shape.hand;
        }
        if (cards[i] == HR_NO_CARD) {
            continue;
        }
        if (format->takes_starting_hands && cards[i] >= HR_LARGEST_DECK) {
            has_starting_hands = true;
            if (is_starting_hand_at(format, cards, shape, i)) {
                continue;
            }
            return hr_refuse(fault, HR_ERROR_CARD, i,
                             "a starting hand such as AKs must be a whole hand; it cannot be "
                             "combined with other cards or be on the board");
        }
        hr_status status = hr_take_card(&hr_games[format->game], cards[i], &own, fault);
        if (status == HR_OK && format->one_deck && (earlier_hands >> cards[i] & 1)) {
            hr_refuse(fault, HR_ERROR_REPEAT, 0, "%s is in %s hands", hr_name_card(cards[i]).text,
                      shape.hands == 2 ? "both" : "two");
            status = hr_advise(fault, HR_HINT_ONE_DECK);
        }
        if (status != HR_OK) {
            fault->offset = i;
            return status;
        }
    }
    return has_starting_hands ? check_starting_hands(format, cards, shape, fault) : HR_OK;
}

hr_status append_text_cards(hr_game game, const char *text, size_t length, hr_card *cards,
                            size_t capacity, size_t *count, hr_fault *fault) {
    size_t found = 0;
    const hr_status status =
        hr_read_cards(game, text, length, cards + *count, capacity - *count, &found, fault);
    for (; found > 0; found--, ++*count) {
        cards[*count] = cards[*count] >= HR_JOKER ? hr_next_joker(&hr_games[game], cards, *count)
                                                  : cards[*count];
    }
    return status == HR_ERROR_COUNT
               ? hr_refuse(fault, status, fault->offset, "more than %zu cards", capacity)
               : status;
}

hr_status deal_numbers(const row_format *format, unsigned sizes[3], row *dealt, hr_fault *fault) {
    if (sizes == NULL) {
        return divide_count(format, dealt->count, &dealt->shape, fault) == HR_OK
                   ? check_deal(format, dealt->cards, dealt->shape, fault)
                   : fault->status;
    }
    if (sizes[0] != sizes[format->hands - 1] && may_be_uneven(format)) {
        for (size_t i = 0; i < dealt->count; i++) {
            dealt->written[i] = (written_card){.spelled.card = dealt->cards[i], .is_number = true};
        }
        if (pad_hands(sizes, format->hands, dealt, fault) != HR_OK) {
            return fault->status;
        }
        for (size_t i = 0; i < dealt->count; i++) {
            dealt->cards[i] = dealt->written[i].spelled.card;
        }
    }
    if (sizes[0] != sizes[format->hands - 1]) {
        return hr_refuse(fault, HR_ERROR_COUNT, 0, "Black has %u cards, but White has %u", sizes[0],
                         sizes[1]);
    }
    dealt->shape = (row_shape){format->hands, sizes[0], sizes[format->hands]};
    return hr_check_sizes(&hr_games[format->game], sizes[0], dealt->shape.board, fault) == HR_OK
               ? check_deal(format, dealt->cards, dealt->shape, fault)
               : fault->status;
}

hr_status check_row(const row_format *format, row *dealt, hr_fault *fault) {
    for (size_t i = 0; i < dealt->count; i++) {
        const hr_card card = dealt->written[i].spelled.card;
        dealt->cards[i] =
            card == HR_JOKER && format->input == INPUT_TEXT && !dealt->written[i].is_number
                ? hr_next_joker(&hr_games[format->game], dealt->cards, i)
                : card;
    }
    if (check_deal(format, dealt->cards, dealt->shape, fault) != HR_OK) {
        fault->offset = offset_of_card(dealt, fault->offset);
        return fault->status;
    }
    return HR_OK;
}

hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_fault *fault) {
    word_list list;
    list.text = text;
    list.length = length;
    out->count = 0;
    if (list_words(format, &list, fault) != HR_OK ||
        read_words(format, &list, out, fault) != HR_OK) {
        return fault->status;
    }
    out->is_blank = out->count == 0;
    out->is_from_cells = out->is_plain = false;
    if (out->is_blank) {
        return HR_OK;
    }
    return divide_row(format, out, fault) == HR_OK ? check_row(format, out, fault) : fault->status;
}
