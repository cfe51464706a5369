/* Every string here is the library's own wording, so none needs escaping. */
#include "cli/showdown/showdown.h"

#include <stdio.h>

static void add_result(buffer *text, const written_table *settled, const hr_pot *pot) {
    buffer_add(text, "\"winners\":[");
    showdown_add_seats(text, pot->winners);
    buffer_add(text, "],\"low_winners\":[");
    showdown_add_seats(text, pot->low_winners);
    buffer_add(text, "],\"reason\":\"");
    showdown_add_reason(text, settled, pot);
    buffer_add(text, "\"");
}

static void add_pot(buffer *text, const written_table *settled, const hr_pot *pot) {
    showdown_add_number(text, "{\"chips\":", pot->chips);
    buffer_add(text, ",\"seats\":[");
    showdown_add_seats(text, pot->seats);
    buffer_add(text, "],");
    add_result(text, settled, pot);
    buffer_add(text, "}");
}

static void add_hand(buffer *text, const written_table *settled, size_t seat, hr_side side) {
    static const char *const keys[][3] = {
        [HR_SIDE_HIGH] = {",\"rank\":", ",\"best\":", ",\"description\":"},
        [HR_SIDE_LOW] = {",\"low_rank\":", ",\"low_best\":", ",\"low_description\":"},
    };
    const hr_rank rank = hr_side_rank(&settled->outcomes[seat], side);
    if (rank == 0 || rank == HR_NO_LOW) {
        for (size_t i = 0; i < HR_COUNT_OF(keys[side]); i++) {
            buffer_add(text, keys[side][i]);
            buffer_add(text, "null");
        }
        return;
    }
    const hand_in_words words = describe_seat(settled, seat, side);
    showdown_add_number(text, keys[side][0], rank);
    buffer_add(text, keys[side][1]);
    buffer_add(text, "\"");
    buffer_add(text, words.best);
    buffer_add(text, "\"");
    buffer_add(text, keys[side][2]);
    buffer_add(text, "\"");
    buffer_add(text, words.description);
    buffer_add(text, "\"");
}

static void add_share(buffer *text, double share) {
    if (share == 0 || share == 1) {
        showdown_add_number(text, ",\"share\":", share == 1);
    } else {
        char number[64];
        (void)snprintf(number, sizeof number, ",\"share\":%.16g", share);
        buffer_add(text, number);
    }
}

static void add_player(buffer *text, const written_table *settled, size_t seat) {
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &settled->outcomes[seat];
    showdown_add_number(text, "{\"seat\":", seat + 1);
    buffer_add(text, player->folded ? ",\"cards\":null" : ",\"cards\":\"");
    showdown_add_cards(text, player->cards, player->card_count);
    buffer_add(text, player->folded ? "" : "\"");
    add_hand(text, settled, seat, HR_SIDE_HIGH);
    add_hand(text, settled, seat, HR_SIDE_LOW);
    add_share(text, outcome->share);
    if (settled->seats_with_chips != 0) {
        showdown_add_number(text, ",\"chips\":", player->chips);
        showdown_add_number(text, ",\"returned\":", outcome->returned);
        showdown_add_number(text, ",\"payout\":", outcome->payout);
    }
    buffer_add(text, "}");
}

void add_showdown_json(buffer *text, const written_table *settled, uint64_t line_number) {
    buffer_add(text, "{");
    if (line_number != 0) {
        showdown_add_number(text, "\"line\":", line_number);
        buffer_add(text, ",");
    }
    add_result(text, settled, &settled->pots[0]);
    buffer_add(text, ",\"pots\":[");
    for (size_t pot = 0; pot < settled->pot_count; pot++) {
        buffer_add(text, pot == 0 ? "" : ",");
        add_pot(text, settled, &settled->pots[pot]);
    }
    buffer_add(text, "],\"players\":[");
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        buffer_add(text, seat == 0 ? "" : ",");
        add_player(text, settled, seat);
    }
    buffer_add(text, "]}\n");
}

void add_invalid_showdown_json(buffer *text, uint64_t line_number) {
    showdown_add_number(text, "{\"line\":", line_number);
    buffer_add(text, ",\"winners\":[],\"low_winners\":[],\"reason\":\"invalid\",\"pots\":[],"
                     "\"players\":[]}\n");
}
