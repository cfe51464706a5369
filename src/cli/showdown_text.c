#include "cli/showdown.h"
#include "core/cards.h"

#include <handrank/describe.h>
#include <inttypes.h>

/* By hand, since snprintf would take most of a file's time. */
void showdown_add_number(hr_text *text, const char *before, uint64_t number) {
    char digits[20];
    size_t at = sizeof digits;
    do {
        digits[--at] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    hr_text_add(text, before);
    hr_text_add_bytes(text, digits + at, sizeof digits - at);
}

void showdown_add_seats(hr_text *text, uint64_t seats) {
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        showdown_add_number(text, rest == seats ? "" : ",", hr_first_seat(rest) + 1);
    }
}

void showdown_add_cards(hr_text *text, const hr_card *cards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hr_text_add_bytes(text, hr_name_card(cards[i]).text, 2);
    }
}

void showdown_add_reason(hr_text *text, const written_table *settled, const hr_pot *pot) {
    char reason[HR_REASON_SIZE];
    hr_explain_pot(settled->table.game, settled->outcomes, settled->table.player_count, pot, reason,
                   sizeof reason);
    hr_text_add(text, reason);
}

void showdown_add_best_cards(hr_text *text, const written_table *settled, size_t seat,
                             hr_side side) {
    const hr_table *table = &settled->table;
    const hr_player *player = &table->players[seat];
    hr_card best[5];
    const size_t count = (side == HR_SIDE_LOW ? hr_best_low_cards : hr_best_cards)(
        table->game, player->cards, player->card_count, table->board, table->board_count, best);
    showdown_add_cards(text, best, count);
}

void showdown_add_description(hr_text *text, const written_table *settled, size_t seat,
                              hr_side side) {
    char description[HR_TEXT_SIZE];
    hr_describe(side == HR_SIDE_LOW ? HR_GAME_RAZZ : settled->table.game,
                hr_side_rank(&settled->outcomes[seat], side), description, sizeof description);
    hr_text_add(text, description);
}

static bool is_hi_lo(const written_table *settled) {
    return hr_rules_of(settled->table.game)->hi_lo;
}

void add_showdown_row(hr_text *text, const written_table *settled) {
    const hr_pot *main_pot = &settled->pots[0];
    showdown_add_seats(text, main_pot->winners);
    if (is_hi_lo(settled)) {
        hr_text_add(text, main_pot->low_winners == 0 ? "\t-" : "\t");
        showdown_add_seats(text, main_pot->low_winners);
    }
    hr_text_add(text, settled->seats_with_chips == 0 ? "\t-" : "\t");
    for (size_t i = 0; settled->seats_with_chips != 0 && i < settled->table.player_count; i++) {
        showdown_add_number(text, i == 0 ? "" : ",", settled->outcomes[i].payout);
    }
    hr_text_add(text, "\t");
    showdown_add_reason(text, settled, main_pot);
    hr_text_add(text, "\n");
}

typedef struct {
    int cards, chips; /* `chips` is 0 where none are given */
} widths;

static widths measure_columns(const written_table *settled) {
    uint64_t total = 0;
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        total += settled->players[seat].chips;
    }
    hr_text digits = hr_text_in(NULL, 0);
    showdown_add_number(&digits, "", total);
    const size_t heading = sizeof "Put in" - 1;
    const size_t chips = digits.length > heading ? digits.length : heading;
    const size_t cards = 2 * first_shown_hand(&settled->table)->card_count;
    return (widths){cards > 5 ? (int)cards : 5, settled->seats_with_chips != 0 ? (int)chips : 0};
}

static void pad(hr_text *text, size_t from, int width) {
    hr_text_format(text, "%*s", width + 2 - (int)(text->length - from), "");
}

static void add_hand(hr_text *text, const written_table *settled, size_t seat, hr_side side) {
    const size_t start = text->length;
    showdown_add_best_cards(text, settled, seat, side);
    pad(text, start, 10);
    showdown_add_description(text, settled, seat, side);
    hr_text_add(text, "\n");
}

static void add_seat(hr_text *text, const written_table *settled, size_t seat, widths width) {
    const hr_player *player = &settled->players[seat];
    const size_t line_start = text->length;
    hr_text_format(text, "%4zu  ", seat + 1);
    if (width.chips > 0) {
        hr_text_format(text, "%*" PRIu64 "  %*" PRIu64 "  ", width.chips, player->chips,
                       width.chips, settled->outcomes[seat].payout);
    }
    if (player->folded) {
        hr_text_add(text, "fold\n");
        return;
    }
    const size_t start = text->length;
    showdown_add_cards(text, player->cards, player->card_count);
    pad(text, start, width.cards);
    const int indent = (int)(text->length - line_start);
    add_hand(text, settled, seat, HR_SIDE_HIGH);
    if (settled->outcomes[seat].low_rank != HR_NO_LOW) {
        hr_text_format(text, "%*s", indent, "");
        add_hand(text, settled, seat, HR_SIDE_LOW);
    }
}

/* "seat 2 wins", or "seats 1, 2 and 4 split". */
static void add_winners(hr_text *text, uint64_t seats, const char *prize) {
    const bool split = hr_count_seats(seats) > 1;
    hr_text_add(text, split ? "seats " : "seat ");
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        const char *before = hr_later_seats(rest) == 0 ? " and " : ", ";
        showdown_add_number(text, rest == seats ? "" : before, hr_first_seat(rest) + 1);
    }
    hr_text_format(text, " %s%s", split ? "split" : "wins", prize);
}

static void add_pot(hr_text *text, const written_table *settled, size_t index) {
    const hr_pot *pot = &settled->pots[index];
    if (index > 0) {
        showdown_add_number(text, "Side pot ", index);
    } else {
        hr_text_add(text, settled->pot_count > 1 ? "Main pot" : "Pot");
    }
    if (settled->seats_with_chips != 0) {
        hr_text_format(text, " (%" PRIu64 ")", pot->chips);
    }
    hr_text_add(text, ": ");
    add_winners(text, pot->winners, pot->low_winners != 0 ? " the high, " : "");
    if (pot->low_winners != 0) {
        add_winners(text, pot->low_winners, " the low");
    }
    hr_text_add(text, ": ");
    showdown_add_reason(text, settled, pot);
    hr_text_add(text, ".\n");
}

void add_showdown_report(hr_text *text, const written_table *settled) {
    const widths width = measure_columns(settled);
    hr_text_add(text, "Seat  ");
    if (width.chips > 0) {
        hr_text_format(text, "%*s  %*s  ", width.chips, "Put in", width.chips, "Payout");
    }
    hr_text_format(text, "%-*s  %-10s  Hand\n", width.cards, "Cards", "Best");
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        add_seat(text, settled, seat, width);
    }
    hr_text_add(text, "\n");
    for (size_t pot = 0; pot < settled->pot_count; pot++) {
        add_pot(text, settled, pot);
    }
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        if (settled->outcomes[seat].returned > 0) {
            hr_text_format(text, "Uncalled bet (%" PRIu64 "): returned to seat %zu.\n",
                           settled->outcomes[seat].returned, seat + 1);
        }
    }
}
