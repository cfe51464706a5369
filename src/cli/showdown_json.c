/* Every string here is the library's own wording, so none needs escaping. */
#include "cli/showdown.h"

static void add_result(hr_text *text, const written_table *settled, const hr_pot *pot) {
    hr_text_add(text, "\"winners\":[");
    showdown_add_seats(text, pot->winners);
    hr_text_add(text, "],\"low_winners\":[");
    showdown_add_seats(text, pot->low_winners);
    hr_text_add(text, "],\"reason\":\"");
    showdown_add_reason(text, settled, pot);
    hr_text_add(text, "\"");
}

static void add_pot(hr_text *text, const written_table *settled, const hr_pot *pot) {
    showdown_add_number(text, "{\"chips\":", pot->chips);
    hr_text_add(text, ",\"seats\":[");
    showdown_add_seats(text, pot->seats);
    hr_text_add(text, "],");
    add_result(text, settled, pot);
    hr_text_add(text, "}");
}

static void add_hand(hr_text *text, const written_table *settled, size_t seat, hr_side side) {
    static const char *const keys[][3] = {
        [HR_SIDE_HIGH] = {",\"rank\":", ",\"best\":", ",\"description\":"},
        [HR_SIDE_LOW] = {",\"low_rank\":", ",\"low_best\":", ",\"low_description\":"},
    };
    const hr_rank rank = hr_side_rank(&settled->outcomes[seat], side);
    if (rank == 0 || rank == HR_NO_LOW) {
        for (size_t i = 0; i < HR_COUNT_OF(keys[side]); i++) {
            hr_text_add(text, keys[side][i]);
            hr_text_add(text, "null");
        }
        return;
    }
    showdown_add_number(text, keys[side][0], rank);
    hr_text_add(text, keys[side][1]);
    hr_text_add(text, "\"");
    showdown_add_best_cards(text, settled, seat, side);
    hr_text_add(text, "\"");
    hr_text_add(text, keys[side][2]);
    hr_text_add(text, "\"");
    showdown_add_description(text, settled, seat, side);
    hr_text_add(text, "\"");
}

static void add_share(hr_text *text, double share) {
    if (share == 0 || share == 1) {
        showdown_add_number(text, ",\"share\":", share == 1);
    } else {
        hr_text_format(text, ",\"share\":%.16g", share);
    }
}

static void add_player(hr_text *text, const written_table *settled, size_t seat) {
    const hr_player *player = &settled->players[seat];
    const hr_outcome *outcome = &settled->outcomes[seat];
    showdown_add_number(text, "{\"seat\":", seat + 1);
    hr_text_add(text, player->folded ? ",\"cards\":null" : ",\"cards\":\"");
    showdown_add_cards(text, player->cards, player->card_count);
    hr_text_add(text, player->folded ? "" : "\"");
    add_hand(text, settled, seat, HR_SIDE_HIGH);
    add_hand(text, settled, seat, HR_SIDE_LOW);
    add_share(text, outcome->share);
    if (settled->seats_with_chips != 0) {
        showdown_add_number(text, ",\"chips\":", player->chips);
        showdown_add_number(text, ",\"returned\":", outcome->returned);
        showdown_add_number(text, ",\"payout\":", outcome->payout);
    }
    hr_text_add(text, "}");
}

void add_showdown_json(hr_text *text, const written_table *settled, uint64_t line) {
    hr_text_add(text, "{");
    if (line != 0) {
        showdown_add_number(text, "\"line\":", line);
        hr_text_add(text, ",");
    }
    add_result(text, settled, &settled->pots[0]);
    hr_text_add(text, ",\"pots\":[");
    for (size_t pot = 0; pot < settled->pot_count; pot++) {
        hr_text_add(text, pot == 0 ? "" : ",");
        add_pot(text, settled, &settled->pots[pot]);
    }
    hr_text_add(text, "],\"players\":[");
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        hr_text_add(text, seat == 0 ? "" : ",");
        add_player(text, settled, seat);
    }
    hr_text_add(text, "]}\n");
}
