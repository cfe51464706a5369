#include "cli/showdown/showdown.h"
#include "lib/core/cards.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void showdown_add_number(buffer *text, const char *before, uint64_t number) {
    buffer_add(text, before);
    buffer_add_number(text, number);
}

void showdown_add_seats(buffer *text, uint64_t seats) {
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        showdown_add_number(text, rest == seats ? "" : ",", hr_first_seat(rest) + 1);
    }
}

void showdown_add_cards(buffer *text, const hr_card *cards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_bytes(text, hr_name_card(cards[i]).text, 2);
    }
}

void showdown_add_reason(buffer *text, const written_table *settled, const hr_pot *pot) {
    char reason[HR_REASON_SIZE];
    hr_explain_pot(settled->table.game, settled->outcomes, settled->table.player_count, pot, reason,
                   sizeof reason);
    buffer_add(text, reason);
}

static bool is_hi_lo(const written_table *settled) {
    return hr_rules_of(settled->table.game)->hi_lo;
}

void add_showdown_row(buffer *text, const written_table *settled) {
    const hr_pot *main_pot = &settled->pots[0];
    showdown_add_seats(text, main_pot->winners);
    if (is_hi_lo(settled)) {
        buffer_add(text, main_pot->low_winners == 0 ? "\t-" : "\t");
        showdown_add_seats(text, main_pot->low_winners);
    }
    buffer_add(text, settled->seats_with_chips == 0 ? "\t-" : "\t");
    for (size_t i = 0; settled->seats_with_chips != 0 && i < settled->table.player_count; i++) {
        showdown_add_number(text, i == 0 ? "" : ",", settled->outcomes[i].payout);
    }
    buffer_add(text, "\t");
    showdown_add_reason(text, settled, main_pot);
    buffer_add(text, "\n");
}

/* For a part of one line. */
HR_PRINTF(2) static void add_formatted(buffer *text, const char *format, ...) {
    char part[2 * HR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    buffer_add(text, part);
}

typedef struct {
    int cards, chips; /* `chips` is 0 where none are given */
} widths;

static widths measure_columns(const written_table *settled) {
    uint64_t total = 0;
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        total += settled->players[seat].chips;
    }
    const size_t digits = (size_t)snprintf(NULL, 0, "%" PRIu64, total);
    const size_t heading = sizeof "Put in" - 1;
    const size_t chips = digits > heading ? digits : heading;
    const size_t cards = 2 * first_shown_hand(&settled->table)->card_count;
    return (widths){cards > 5 ? (int)cards : 5, settled->seats_with_chips != 0 ? (int)chips : 0};
}

static void add_hand(buffer *text, const written_table *settled, size_t seat, hr_side side) {
    const hand_in_words words = describe_seat(settled, seat, side);
    add_formatted(text, "%-10s  %s\n", words.best, words.description);
}

static void add_seat(buffer *text, const written_table *settled, size_t seat, widths width) {
    const hr_player *player = &settled->players[seat];
    const size_t line_start = text->length;
    add_formatted(text, "%4zu  ", seat + 1);
    if (width.chips > 0) {
        add_formatted(text, "%*" PRIu64 "  %*" PRIu64 "  ", width.chips, player->chips, width.chips,
                      settled->outcomes[seat].payout);
    }
    if (player->folded) {
        buffer_add(text, "fold\n");
        return;
    }
    showdown_add_cards(text, player->cards, player->card_count);
    add_formatted(text, "%*s  ", width.cards - 2 * (int)player->card_count, "");
    const int indent = (int)(text->length - line_start);
    add_hand(text, settled, seat, HR_SIDE_HIGH);
    if (settled->outcomes[seat].low_rank != HR_NO_LOW) {
        add_formatted(text, "%*s", indent, "");
        add_hand(text, settled, seat, HR_SIDE_LOW);
    }
}

/* "seat 2 wins", or "seats 1, 2 and 4 split". */
static void add_winners(buffer *text, uint64_t seats, const char *prize) {
    const bool split = hr_count_seats(seats) > 1;
    buffer_add(text, split ? "seats " : "seat ");
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        const char *before = hr_later_seats(rest) == 0 ? " and " : ", ";
        showdown_add_number(text, rest == seats ? "" : before, hr_first_seat(rest) + 1);
    }
    add_formatted(text, " %s%s", split ? "split" : "wins", prize);
}

static void add_pot(buffer *text, const written_table *settled, size_t index) {
    const hr_pot *pot = &settled->pots[index];
    if (index > 0) {
        showdown_add_number(text, "Side pot ", index);
    } else {
        buffer_add(text, settled->pot_count > 1 ? "Main pot" : "Pot");
    }
    if (settled->seats_with_chips != 0) {
        add_formatted(text, " (%" PRIu64 ")", pot->chips);
    }
    buffer_add(text, ": ");
    add_winners(text, pot->winners, pot->low_winners != 0 ? " the high, " : "");
    if (pot->low_winners != 0) {
        add_winners(text, pot->low_winners, " the low");
    }
    buffer_add(text, ": ");
    showdown_add_reason(text, settled, pot);
    buffer_add(text, ".\n");
}

void add_showdown_report(buffer *text, const written_table *settled) {
    const widths width = measure_columns(settled);
    buffer_add(text, "Seat  ");
    if (width.chips > 0) {
        add_formatted(text, "%*s  %*s  ", width.chips, "Put in", width.chips, "Payout");
    }
    add_formatted(text, "%-*s  %-10s  Hand\n", width.cards, "Cards", "Best");
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        add_seat(text, settled, seat, width);
    }
    buffer_add(text, "\n");
    for (size_t pot = 0; pot < settled->pot_count; pot++) {
        add_pot(text, settled, pot);
    }
    for (size_t seat = 0; seat < settled->table.player_count; seat++) {
        if (settled->outcomes[seat].returned > 0) {
            add_formatted(text, "Uncalled bet (%" PRIu64 "): returned to seat %zu.\n",
                          settled->outcomes[seat].returned, seat + 1);
        }
    }
}
