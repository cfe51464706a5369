#include "rows/history/settle.h"

#include "lib/showdown/seats.h"

#include <handrank/eval.h>
#include <math.h>

/* A hand in the library's terms: whole chips, and seats from the button's left. */
typedef struct {
    size_t count;
    played_seat *seats[MAX_HISTORY_SEATS];
    hr_player players[MAX_HISTORY_SEATS];
    hr_card boards[MAX_HISTORY_BOARDS * HR_MAX_BOARD];
    hr_pot_options options;
    money chip;
    size_t still_in, shown;
} pot_table;

enum { BLOCKS = 1 + MAX_HISTORY_BOARDS };

typedef struct {
    hr_outcome outcomes[BLOCKS * MAX_HISTORY_SEATS];
    hr_pot pots[BLOCKS * MAX_HISTORY_SEATS];
    size_t pot_count;
} payment;

/* That chip, or a smaller one if the amount needs it. */
static money chip_for(money amount, money chip) {
    const uint64_t size = (uint64_t)amount;
    return size % ONE_CENT != 0 ? 1 : chip == ONE_UNIT && size % ONE_UNIT != 0 ? ONE_CENT : chip;
}

/* A cent for money, and otherwise one unit; or finer, if an amount is. */
static money smallest_chip(const played_hand *hand) {
    money chip = hand->currency[0] != '\0' ? ONE_CENT : ONE_UNIT;
    chip = chip_for(hand->rake, chip_for(hand->added, chip));
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        chip = chip_for(seat->put_in, chip);
        if ((seat->won | seat->ante | seat->dead) != 0) {
            chip = chip_for(seat->won, chip_for(seat->ante, chip_for(seat->dead, chip)));
        }
    }
    return chip;
}

/* Division by a constant is many times faster. */
static uint64_t in_chips(const pot_table *table, money amount) {
    const uint64_t size = (uint64_t)amount;
    return table->chip == ONE_CENT ? size / ONE_CENT : table->chip == 1 ? size : size / ONE_UNIT;
}

/* Antes are dead money in the main pot. But when each player antes and one is all in for less, that
 * one wins only as much from each, so the antes count as stakes. */
static bool are_antes_stakes(const played_hand *hand) {
    money largest = 0;
    money short_ante = TOO_MUCH_MONEY;
    size_t payers = 0;
    for (size_t i = 0; hand->first_all_in != 0 && i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        largest = seat->ante > largest ? seat->ante : largest;
        short_ante = seat->ante == seat->stack && seat->ante < short_ante ? seat->ante : short_ante;
        payers += seat->ante > 0;
    }
    return !hand->antes_are_dead && payers > 1 && short_ante < largest;
}

static void list_from_button(played_hand *hand, pot_table *table) {
    size_t first = 0;
    while (hand->button != 0 && first < hand->seat_count &&
           hand->seats[first].number <= hand->button) {
        first++;
    }
    table->count = 0;
    for (size_t i = first; i < first + hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i < hand->seat_count ? i : i - hand->seat_count];
        table->seats[table->count] = seat;
        table->count += seat->is_dealt_in;
    }
}

/* The file has settled what was uncalled, so a stake that is still above all others is dead money.
 */
static void level_largest_stake(pot_table *table) {
    hr_player *largest = &table->players[0];
    uint64_t second = 0;
    for (size_t i = 1; i < table->count; i++) {
        hr_player *player = &table->players[i];
        const uint64_t lesser = player->chips < largest->chips ? player->chips : largest->chips;
        second = lesser > second ? lesser : second;
        largest = player->chips > largest->chips ? player : largest;
    }
    if (table->count > 0 && largest->folded) {
        table->options.antes += largest->chips - second;
        largest->chips = second;
    }
}

/* False if a player who may have won shows no cards. One who was paid nothing has mucked. */
static bool fill_pot_table(played_hand *hand, pot_table *table) {
    list_from_button(hand, table);
    table->chip = smallest_chip(hand);
    table->options = (hr_pot_options){.size = sizeof table->options,
                                      .antes = in_chips(table, hand->added),
                                      .odd_chips = HR_ODD_CHIPS_FIRST,
                                      .rake = in_chips(table, hand->rake)};
    table->still_in = table->shown = 0;
    const bool antes_are_stakes = are_antes_stakes(hand);
    bool has_hidden_hand = false;
    for (size_t i = 0; i < table->count; i++) {
        const played_seat *seat = table->seats[i];
        const money dead = seat->dead + (antes_are_stakes ? 0 : seat->ante);
        table->options.antes += in_chips(table, dead);
        table->players[i] = (hr_player){.cards = seat->cards.at,
                                        .card_count = seat->cards.count,
                                        .chips = in_chips(table, seat->put_in - dead),
                                        .folded = seat->folded != 0};
        if (seat->folded != 0) {
            continue;
        }
        table->still_in++;
        if (has_known_cards(hand, seat) && !seat->has_forfeited) {
            table->shown++;
        } else {
            table->options.mucked |= hr_seat_bit(i);
            has_hidden_hand |= !seat->has_mucked && (seat->won > 0 || !hand->states_winnings);
        }
    }
    level_largest_stake(table);
    return table->still_in == 1 || !has_hidden_hand;
}

/* Lays out the first `size` cards of each board. Runs that are the same so far count as one. */
static void copy_boards(const played_hand *hand, size_t size, pot_table *table) {
    bool are_the_same = true;
    for (size_t i = 0; i < hand->board_count; i++) {
        memcpy(table->boards + i * size, hand->boards[i].at, size);
        are_the_same &= memcmp(hand->boards[i].at, hand->boards[0].at, size) == 0;
    }
    table->options.boards = are_the_same ? 1 : hand->board_count;
}

static bool was_dealt_to_the_end(const played_hand *hand) {
    if (hand->variant.family != FAMILY_BOARD) {
        return hand->variant.family == FAMILY_DRAW ? hand->board_count == 0 : hand->round == 5;
    }
    bool is_whole = hand->board_count > 0;
    for (size_t i = 0; i < hand->board_count; i++) {
        is_whole &= hand->boards[i].count == HR_MAX_BOARD;
    }
    return is_whole;
}

/* In stud, the last card is a community card if the deck runs short. The library has no such board,
 * so it is given the ranks. */
static bool pay_with_common_card(const played_hand *hand, const pot_table *table, payment *paid) {
    const hr_game game = hand->variant.game;
    uint64_t ranks[MAX_HISTORY_SEATS];
    uint64_t low_ranks[MAX_HISTORY_SEATS];
    for (size_t i = 0; i < table->count; i++) {
        dealt_cards cards = table->seats[i]->cards;
        cards.at[HR_MAX_HAND - 1] = hand->boards[0].at[0];
        const hr_rank low = hr_eval_low(game, cards.at, HR_MAX_HAND, NULL, 0);
        ranks[i] = hr_eval(game, cards.at, HR_MAX_HAND); /* not read for a hand that is out */
        low_ranks[i] = low != HR_NO_LOW ? low : HR_NO_OWN_LOW;
    }
    return hr_pay_pots(table->players, table->count, ranks, hr_games[game].hi_lo ? low_ranks : NULL,
                       &table->options, paid->outcomes, paid->pots, &paid->pot_count,
                       NULL) == HR_OK;
}

static bool pay(const played_hand *hand, pot_table *table, payment *paid) {
    size_t board_size = 0;
    if (table->shown < 2) { /* no cards are compared */
        for (size_t i = 0; i < table->count; i++) {
            table->players[i].card_count = 0;
        }
    } else if (!was_dealt_to_the_end(hand)) {
        return false;
    } else if (hand->variant.family == FAMILY_STUD && hand->board_count > 0) {
        return pay_with_common_card(hand, table, paid);
    } else {
        board_size = hand->boards[0].count;
        copy_boards(hand, board_size, table);
    }
    return hr_showdown_with(hand->variant.game, table->players, table->count, table->boards,
                            board_size, &table->options, paid->outcomes, paid->pots,
                            &paid->pot_count, NULL) == HR_OK;
}

/* The most that odd chips can add to a seat: one for each part of each pot that it shares. */
static uint64_t odd_chips_for(size_t seat, const payment *paid, size_t boards) {
    uint64_t chips = 0;
    for (size_t i = 0; i < paid->pot_count; i++) {
        const hr_pot *pot = &paid->pots[i];
        const uint64_t sharers = pot->winners | pot->low_winners;
        if ((sharers & hr_seat_bit(seat)) != 0 && hr_count_seats(sharers) > 1) {
            chips += (pot->low_winners != 0 ? 2 : 1) * (boards > 1 ? boards : 1);
        }
    }
    return chips;
}

/* Sites share the rake unevenly. So a winner may get any positive amount up to its payout without
 * rake. As the payouts and the rake add up to the pot, nobody can then be short by more than the
 * rake.
 */
static bool differs_only_by_rounding(const played_hand *hand, pot_table *table, payment *paid) {
    table->options.rake = 0;
    if (!pay(hand, table, paid)) {
        return false;
    }
    for (size_t i = 0; i < table->count; i++) {
        const played_seat *seat = table->seats[i];
        const uint64_t odd_chips = odd_chips_for(i, paid, table->options.boards);
        if (in_chips(table, seat->won) > paid->outcomes[i].payout + odd_chips ||
            (seat->won == 0 && in_chips(table, seat->due) > odd_chips + 1)) {
            return false;
        }
    }
    return true;
}

void audit_hand(played_hand *hand) {
    pot_table table;
    payment paid;
    hand->audit = AUDIT_UNKNOWN;
    if (hand->is_unfinished || !fill_pot_table(hand, &table) || !pay(hand, &table, &paid)) {
        return;
    }
    bool is_exact = true;
    for (size_t i = 0; i < table.count; i++) {
        played_seat *seat = table.seats[i];
        seat->due = (money)paid.outcomes[i].payout * table.chip;
        is_exact &= seat->due == seat->won;
    }
    if (hand->states_winnings) {
        const bool agrees = is_exact || differs_only_by_rounding(hand, &table, &paid);
        hand->audit = agrees ? AUDIT_OK : AUDIT_WRONG;
    }
}

static bool was_all_in_before_the_last_card(const played_hand *hand) {
    return hand->variant.family == FAMILY_BOARD && hand->first_all_in == hand->last_acted &&
           hand->board_at_all_in < HR_MAX_BOARD && !hand->is_unfinished &&
           was_dealt_to_the_end(hand);
}

bool adjust_for_luck(played_hand *hand, hr_payout_cache *cache) {
    for (size_t i = 0; i < hand->seat_count; i++) {
        hand->seats[i].expected = hand->states_winnings ? hand->seats[i].won : NO_MONEY;
    }
    pot_table table;
    if (!was_all_in_before_the_last_card(hand) || !fill_pot_table(hand, &table) ||
        table.shown < 2 || table.shown < table.still_in) {
        return true;
    }
    double expected[MAX_HISTORY_SEATS];
    copy_boards(hand, hand->board_at_all_in, &table);
    const hr_status status =
        hr_expected_payouts(hand->variant.game, table.players, table.count, table.boards,
                            hand->board_at_all_in, &table.options, cache, expected, NULL);
    hand->is_adjusted = status == HR_OK;
    const money step = table.chip < ONE_CENT ? 1 : ONE_CENT; /* as `showdown --ev` rounds */
    for (size_t i = 0; hand->is_adjusted && i < table.count; i++) {
        table.seats[i]->expected = llround(expected[i] * (double)table.chip / (double)step) * step;
    }
    return status != HR_ERROR_RESOURCES;
}

void explain_audit(const played_hand *hand, char *reason, size_t size) {
    static const char more[] = "; ...";
    hr_text text = hr_text_in(reason, size);
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        const size_t before = text.length;
        if (seat->is_dealt_in && seat->won != seat->due) {
            hr_text_format(&text, "%s%s won %s and is due %s", before > 0 ? "; " : "",
                           hr_quote(seat->name.at, span_length(seat->name)).text,
                           show_money(seat->won).text, show_money(seat->due).text);
        }
        if (text.length + sizeof more > size) {
            memcpy(reason + before, more, sizeof more);
            return;
        }
    }
}
