/* A showdown as a readable report. */
#include "cli/showdown/showdown.h"

#include <handrank/cards.h>
#include <string.h>

typedef struct {
    int cards, chips, expected; /* the last two are 0 where there are none */
} widths;

static widths measure_columns(const written_showdown *settled) {
    uint64_t total = settled->seating.antes;
    size_t cards = 0;
    for (size_t seat = 0; seat < settled->seating.player_count; seat++) {
        const hr_player *player = &settled->players[seat];
        total += player->chips;
        cards = 2 * player->card_count > cards ? 2 * player->card_count : cards;
    }
    const size_t digits = strlen(spell_chips(settled, total).text);
    const size_t heading = sizeof "Put in" - 1;
    const size_t chips = digits > heading ? digits : heading;
    const size_t with_cents = digits + (settled->decimals == 0 ? sizeof ".00" - 1 : 0);
    const size_t expected = with_cents > sizeof "Expected" - 1 ? with_cents : sizeof "Expected" - 1;
    return (widths){cards > 5 ? (int)cards : 5, settled->seats_with_chips != 0 ? (int)chips : 0,
                    settled->has_expected ? (int)expected : 0};
}

static void add_amounts(buffer *text, const written_showdown *settled, size_t seat, widths width) {
    if (width.chips > 0) {
        const spelled_amount payout = spell_chips(settled, settled->outcomes[seat].payout);
        buffer_format(text, "%*s  %*s  ", width.chips,
                      spell_chips(settled, settled->players[seat].chips).text, width.chips,
                      settled->is_undecided ? "-" : payout.text);
    }
    if (width.expected > 0) {
        buffer_format(text, "%*s  ", width.expected, spell_expected(settled, seat).text);
    }
}

static const char *word_for_no_cards(const hr_seating *seating, size_t seat) {
    return seating->players[seat].folded ? "fold" : hr_has_mucked(seating, seat) ? "muck" : "-";
}

static void add_seat(buffer *text, const written_showdown *settled, size_t seat, widths width) {
    const hr_player *player = &settled->players[seat];
    const size_t line_start = text->length;
    buffer_format(text, "%4zu  ", seat + 1);
    add_amounts(text, settled, seat, width);
    if (player->card_count == 0) {
        buffer_format(text, "%s\n", word_for_no_cards(&settled->seating, seat));
        return;
    }
    char cards[2 * HR_MAX_HAND + 1];
    hr_format_game_cards(settled->seating.game, player->cards, player->card_count, cards,
                         sizeof cards);
    if (view_board(settled, 0).outcomes[seat].rank == 0) {
        buffer_format(text, "%s\n", cards);
        return;
    }
    buffer_format(text, "%-*s  ", width.cards, cards);
    const int indent = (int)(text->length - line_start);
    const size_t extra_boards = settled->seating.extra_boards;
    for (size_t board = 0; board <= extra_boards; board++) {
        const showdown_view view = view_board(settled, board);
        hr_hand_words words;
        for (hr_side side = HR_SIDE_HIGH; side <= HR_SIDE_LOW; side++) {
            if (word_seat(&view, seat, side, &words)) {
                buffer_format(text, "%*s", side == HR_SIDE_LOW || board > 0 ? indent : 0, "");
                if (extra_boards > 0) {
                    buffer_format(text, "%5zu  ", board + 1);
                }
                buffer_format(text, "%-10s  %s%s%s\n", words.best, words.description,
                              words.wilds[0] != '\0' ? "; " : "", words.wilds);
            }
        }
    }
}

/* "seat 2 wins", or "seats 1, 2 and 4 split". */
static void add_winners(buffer *text, uint64_t seats, const char *prize) {
    const bool split = hr_count_seats(seats) > 1;
    buffer_add(text, split ? "seats " : "seat ");
    for (uint64_t rest = seats; rest != 0; rest = hr_later_seats(rest)) {
        const char *before = hr_later_seats(rest) == 0 ? " and " : ", ";
        buffer_format(text, "%s%zu", rest == seats ? "" : before, hr_first_seat(rest) + 1);
    }
    buffer_format(text, " %s%s", split ? "split" : "wins", prize);
}

static void add_pot(buffer *text, const written_showdown *settled, size_t index, size_t board) {
    const showdown_view view = view_board(settled, board);
    const hr_pot *pot = &view.pots[index];
    if (index > 0) {
        buffer_format(text, "Side pot %zu", index);
    } else {
        buffer_add(text, settled->pot_count > 1 ? "Main pot" : "Pot");
    }
    if (settled->seating.extra_boards > 0) {
        buffer_format(text, ", board %zu", board + 1);
    }
    if (settled->seats_with_chips != 0) {
        buffer_format(text, " (%s)", spell_chips(settled, pot->chips).text);
    }
    buffer_add(text, ": ");
    if (pot->winners == 0) {
        buffer_format(text, "%s.\n", explain_pot(&view, index).text);
        return;
    }
    add_winners(text, pot->winners, pot->low_winners != 0 ? " the high, " : "");
    if (pot->low_winners != 0) {
        add_winners(text, pot->low_winners, " the low");
    }
    buffer_format(text, ": %s.\n", explain_pot(&view, index).text);
}

void add_showdown_report(buffer *text, const written_showdown *settled) {
    const widths width = measure_columns(settled);
    buffer_add(text, "Seat  ");
    if (width.chips > 0) {
        buffer_format(text, "%*s  %*s  ", width.chips, "Put in", width.chips, "Payout");
    }
    if (width.expected > 0) {
        buffer_format(text, "%*s  ", width.expected, "Expected");
    }
    buffer_format(text, "%-*s  %s%-10s  Hand\n", width.cards, "Cards",
                  settled->seating.extra_boards > 0 ? "Board  " : "", "Best");
    for (size_t seat = 0; seat < settled->seating.player_count; seat++) {
        add_seat(text, settled, seat, width);
    }
    buffer_add(text, "\n");
    for (size_t pot = 0; pot < settled->pot_count; pot++) {
        for (size_t board = 0; board <= settled->seating.extra_boards; board++) {
            add_pot(text, settled, pot, board);
        }
    }
    if (settled->seating.antes > 0) {
        buffer_format(text, "Antes (%s): counted in the %spot.\n",
                      spell_chips(settled, settled->seating.antes).text,
                      settled->pot_count > 1 ? "main " : "");
    }
    if (settled->seating.rake > 0) {
        buffer_format(text, "Rake (%s): already taken from the pot%s.\n",
                      spell_chips(settled, settled->seating.rake).text,
                      settled->pot_count > 1 ? "s" : "");
    }
    for (size_t seat = 0; seat < settled->seating.player_count; seat++) {
        if (settled->outcomes[seat].returned > 0) {
            buffer_format(text, "Uncalled bet (%s): returned to seat %zu.\n",
                          spell_chips(settled, settled->outcomes[seat].returned).text, seat + 1);
        }
    }
}
