#include "rows/read/row.h"

#include "lib/core/cards.h"

hr_status check_deal(const row_format *format, const hr_card *cards, row_shape shape,
                     hr_fault *fault) {
    uint64_t earlier_hands = 0;
    uint64_t own = 0;
    for (size_t i = 0, hand_end = shape.hand; i < cards_in_row(shape); i++) {
        if (i == hand_end && i <= board_start(shape)) {
            earlier_hands |= own;
            own = i == board_start(shape) ? earlier_hands : 0;
            hand_end += shape.hand;
        }
        if (cards[i] == HR_NO_CARD) {
            continue;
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
    return HR_OK;
}

hr_status check_row(const row_format *format, row *dealt, hr_fault *fault) {
    for (size_t i = 0; i < dealt->count; i++) {
        const hr_card card = dealt->written[i].spelled.card;
        dealt->cards[i] = card == HR_JOKER && format->input == INPUT_TEXT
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
    if (list_words(format, &list, fault) != HR_OK ||
        read_words(format, &list, out, fault) != HR_OK) {
        return fault->status;
    }
    out->is_blank = out->count == 0;
    out->is_from_cells = false;
    if (out->is_blank) {
        return HR_OK;
    }
    return divide_row(format, out, fault) == HR_OK ? check_row(format, out, fault) : fault->status;
}
