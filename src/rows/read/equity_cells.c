#include "rows/read/equity_cells.h"

#include "lib/equity/rows/starting_hands.h"
#include "rows/read/json_values.h"

bool is_starting_hand_at(const row_format *format, const hr_card *cards, row_shape shape,
                         size_t index) {
    return format->takes_starting_hands && shape.hand == 2 && index < board_start(shape) &&
           hr_is_starting_hand(cards + index / 2 * 2);
}

hr_status check_starting_hands(const row_format *format, const hr_card *cards, row_shape shape,
                               hr_fault *fault) {
    uint64_t out = hr_card_bit(hr_lowest_card(&hr_games[format->game])) - 1;
    for (size_t i = 0; i < cards_in_row(shape); i++) {
        out |= cards[i] < HR_DECK ? hr_card_bit(cards[i]) : 0;
    }
    hr_holding room[HR_MAX_EQUITY_PLAYERS][HR_MOST_IN_STARTING_HAND];
    hr_range ranges[HR_MAX_EQUITY_PLAYERS];
    unsigned count = 0;
    for (size_t i = 0; i < board_start(shape) && count < HR_MAX_EQUITY_PLAYERS; i += 2) {
        if (is_starting_hand_at(format, cards, shape, i)) {
            ranges[count] =
                hr_list_starting_hand(hr_set_of_starting_hand(cards + i), out, room[count]);
            if (ranges[count++].count == 0 || !hr_ranges_leave_a_deal(ranges, count)) {
                return hr_refuse(fault, HR_ERROR_REPEAT, i,
                                 "this starting hand cannot be dealt, because the row's other "
                                 "cards block all its combinations");
            }
        }
    }
    return HR_OK;
}

hr_status take_opponents(const row_format *format, const char *text, cell value, row *dealt,
                         hr_fault *fault) {
    const size_t length = value.end - value.start;
    const unsigned most = format->free_seats - format->hands;
    uint64_t number = 0;
    const bool is_number =
        length > 0 && hr_word_number(text + value.start, length, &number) == HR_NUMBER;
    dealt->opponents = (unsigned)number;
    if (dealt->shape.hand == 0 || (is_number && number >= 1 && number <= most)) {
        return HR_OK; /* with no hand in the deal, there is nothing to ask */
    }
    return hr_refuse(fault, HR_ERROR_COUNT, value.start,
                     "column '%s' must hold a number of opponents from 1 to %u, not '%s'",
                     hr_quote(format->opponents_column, strlen(format->opponents_column)).text,
                     most, hr_quote(text + value.start, length).text);
}

hr_status find_opponents(const read_plan *plan, const line *text, row *dealt, hr_fault *fault) {
    const table_column wanted = make_column(0, plan->format.opponents_column, 0);
    cell_cursor cursor = cells_of(text, plan->delimiter);
    cell found = {text->length, text->length};
    const char *header_name = NULL;
    for (cell key, value; next_cell(&cursor, &key, &value);) {
        char key_name[MAX_NAME_BYTES];
        const char *path = NULL;
        if (plan->delimiter == HR_JSON) {
            read_name(text->text, key, HR_JSON, key_name);
            path = path_below_key(key_name, &wanted);
        } else if ((header_name = next_name(plan, header_name)) == NULL) {
            break;
        }
        if (path != NULL ? follow_path(text->text, path, &value)
                         : header_name != NULL && strcasecmp(header_name, wanted.name) == 0) {
            found = bare_cell(text->text, value);
            break;
        }
    }
    return take_opponents(&plan->format, text->text, found, dealt, fault);
}
