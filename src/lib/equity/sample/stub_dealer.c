#include "lib/equity/sample/stub_dealer.h"

static void add_columns(uint8_t *columns, unsigned *count, unsigned first, unsigned end) {
    for (unsigned column = first; column < end; column++) {
        columns[(*count)++] = (uint8_t)column;
    }
}

void hr_open_stub_dealer(const hr_spot *spot, const unsigned *ranged_seats, unsigned ranged_count,
                         hr_stub_dealer *dealer) {
    *dealer = (hr_stub_dealer){.deck_end = hr_deck_end(spot->rules)};
    dealer->gone_count = hr_list_cards(spot->out | spot->held, dealer->gone);
    bool is_ranged[HR_SEATS] = {false};
    for (unsigned i = 0; i < ranged_count; i++) {
        is_ranged[ranged_seats[i]] = true;
    }
    add_columns(dealer->open, &dealer->open_count, spot->board.count, spot->board_size);
    for (unsigned seat = 0; seat < spot->players; seat++) {
        const unsigned first = hr_hand_column(spot, seat) + spot->hands[seat].count;
        const unsigned end = hr_hand_column(spot, seat + 1);
        if (is_ranged[seat]) {
            add_columns(dealer->taken, &dealer->taken_count, first, end);
        } else {
            add_columns(dealer->open, &dealer->open_count, first, end);
        }
    }
}
