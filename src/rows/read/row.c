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
        hr_status status = hr_take_card(&hr_games[format->game], cards[i], &own, fault);
        if (status == HR_OK && format->one_deck && (earlier_hands >> cards[i] & 1)) {
            hr_refuse(fault, HR_ERROR_REPEAT, 0, "%s is in both hands",
                      hr_name_card(cards[i]).text);
            status = hr_advise(fault, HR_HINT_ONE_DECK);
        }
        if (status != HR_OK) {
            fault->offset = i;
            return status;
        }
    }
    return HR_OK;
}

hr_status parse_row(const row_format *format, const char *text, size_t length, row *out,
                    hr_fault *fault) {
    const hr_status status = read_row_words(format, text, length, out, fault);
    if (status != HR_OK || out->count == 0) {
        return status;
    }
    if (divide_row(format, out, fault) != HR_OK) {
        return fault->status;
    }
    for (size_t i = 0; i < out->count; i++) {
        out->cards[i] = out->written[i].spelled.card;
    }
    if (check_deal(format, out->cards, out->shape, fault) != HR_OK) {
        fault->offset = offset_of_card(out, fault->offset);
        return fault->status;
    }
    return HR_OK;
}
