#include "rows/history/hand.h"

#include "lib/core/cards.h"
#include "lib/text/tokenizer.h"

#include <stdarg.h>
#include <stdio.h>

void start_hand(played_hand *hand, const char *site, const char *start) {
    memset(hand, 0, offsetof(played_hand, seats));
    hand->site = site;
    hand->start = hand->place = start;
    hand->id = hand->fingerprint = (span){start, start};
    hand->round = hand->last_acted = 1;
    hand->big_blind = hand->total_pot = hand->rake = NO_MONEY;
    hand->states_winnings = true;
}

bool refuse_hand(played_hand *hand, const char *format, ...) {
    if (hand->state == HAND_GOOD) {
        hand->state = HAND_BAD;
        hand->fault = (hr_fault){.status = HR_ERROR_SYNTAX};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(hand->fault.message, sizeof hand->fault.message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool refuse_unknown_game(played_hand *hand) {
    return refuse_hand(hand, "handrank does not support this hand's game");
}

bool refuse_unknown_line(played_hand *hand) {
    return refuse_hand(
        hand, "this line is not understood, and skipping it could make the hand's amounts wrong");
}

bool refuse_long_hand(played_hand *hand) {
    return refuse_hand(hand, "the hand is longer than 1 MiB");
}

void cut_off_hand(played_hand *hand, bool at_start) {
    hand->state = HAND_CUT_OFF;
    hand->place = hand->start;
    hr_refuse(&hand->fault, HR_ERROR_SYNTAX, 0, "this hand is cut off: its %s is missing",
              at_start ? "beginning" : "end");
}

static bool is_seat_free(played_hand *hand, unsigned number, span name) {
    if (hand->seat_count == MAX_HISTORY_SEATS) {
        return refuse_hand(hand, "the hand has more than %d seats", MAX_HISTORY_SEATS);
    }
    if (is_empty(name) || span_length(name) > MAX_PLAYER_BYTES) {
        return refuse_hand(hand, "a player's name must have 1 to %d bytes", MAX_PLAYER_BYTES);
    }
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *other = &hand->seats[i];
        if (other->number == number || spans_match(other->name, name)) {
            return refuse_hand(hand, "two seats have the same number or the same player");
        }
    }
    return true;
}

played_seat *add_seat(played_hand *hand, unsigned number, span name, money stack) {
    if (!is_seat_free(hand, number, name)) {
        return NULL;
    }
    static const played_seat empty = {.due = NO_MONEY, .expected = NO_MONEY};
    played_seat *seat = &hand->seats[hand->seat_count++];
    *seat = empty;
    seat->name = name;
    seat->number = number;
    seat->stack = stack;
    return seat;
}

void start_round(played_hand *hand, unsigned round) {
    if (round > hand->round) {
        hand->round = round;
        for (size_t i = 0; i < hand->seat_count; i++) {
            hand->seats[i].in_round = 0;
        }
    }
}

void go_all_in(played_hand *hand) {
    if (hand->first_all_in == 0) {
        hand->first_all_in = hand->round;
        hand->board_at_all_in = hand->boards[0].count;
    }
}

static bool refuse_amount(played_hand *hand) {
    return refuse_hand(hand, "amounts must be below ten trillion, with at most %d decimals",
                       MONEY_DECIMALS);
}

static void put_in(played_hand *hand, played_seat *seat, money amount) {
    seat->is_dealt_in = true;
    seat->put_in = add_money(seat->put_in, amount);
    if (seat->folded != 0) {
        refuse_hand(hand, "this player acts after having folded");
    } else if (seat->put_in == TOO_MUCH_MONEY) {
        refuse_amount(hand);
    } else if (seat->stack != NO_MONEY && seat->put_in > seat->stack) {
        refuse_hand(hand, "the player puts in %s, but has a stack of only %s",
                    show_money(seat->put_in).text, show_money(seat->stack).text);
    } else if (seat->put_in == seat->stack) {
        go_all_in(hand);
    }
}

void post_ante(played_hand *hand, played_seat *seat, money amount) {
    seat->ante = add_money(seat->ante, amount);
    put_in(hand, seat, amount);
}

void post_dead_blind(played_hand *hand, played_seat *seat, money amount) {
    seat->dead = add_money(seat->dead, amount);
    put_in(hand, seat, amount);
}

void bet_to(played_hand *hand, played_seat *seat, money total) {
    if (total < seat->in_round) {
        refuse_hand(hand,
                    "this amount is less than the %s that the player has already bet in this round",
                    show_money(seat->in_round).text);
        return;
    }
    put_in(hand, seat, total - seat->in_round);
    seat->in_round = total;
    hand->last_acted = hand->round;
}

void fold(played_hand *hand, played_seat *seat) {
    seat->is_dealt_in = true;
    seat->folded = seat->folded != 0 ? seat->folded : hand->round;
    hand->last_acted = hand->round;
}

static money all_bets_of(const played_seat *seat) {
    return seat->put_in - seat->ante - seat->dead;
}

void return_bet(played_hand *hand, played_seat *seat, money amount) {
    if (amount > seat->put_in - seat->dead) {
        refuse_hand(hand, "the amount returned is more than the player has bet");
        return;
    }
    /* Part of an ante comes back if the only opponent could not pay a whole one. */
    seat->ante -= amount > all_bets_of(seat) ? amount - all_bets_of(seat) : 0;
    seat->put_in -= amount;
    seat->in_round -= amount < seat->in_round ? amount : seat->in_round;
}

bool take_card(span *text, dealt_cards *cards) {
    if (span_length(*text) < 2 || cards->count == HR_MAX_HAND) {
        return false;
    }
    const unsigned face = hr_face_letters[(uint8_t)text->at[0]];
    const unsigned suit = hr_suit_letters[(uint8_t)text->at[1]];
    hr_spelled_card found = {.card = UNKNOWN_CARD};
    size_t length = 2;
    if (face != 0 && suit != 0) {
        found.card = hr_make_card(face - 1, suit - 1);
    } else if (text->at[1] != '?' && (text->at[0] != '?' || suit == 0)) {
        length = hr_read_card(text->at, span_length(*text), true, &found);
    }
    cards->at[cards->count] = found.card;
    cards->count += length != 0;
    text->at += length;
    return length != 0;
}

bool begins_with(const dealt_cards *cards, const dealt_cards *first) {
    uint64_t difference = 0;
    for (size_t i = 0; i < first->count; i++) {
        difference ^= hr_card_bit(cards->at[i] % 64) ^ hr_card_bit(first->at[i] % 64);
    }
    return cards->count >= first->count && difference == 0;
}

void set_board(played_hand *hand, size_t index, dealt_cards cards) {
    if (index > hand->board_count || index >= MAX_HISTORY_BOARDS || cards.count > HR_MAX_BOARD) {
        refuse_hand(
            hand,
            "a hand may have at most %d boards of up to %d cards, and they must be dealt in order",
            MAX_HISTORY_BOARDS, HR_MAX_BOARD);
        return;
    }
    dealt_cards *board = &hand->boards[index];
    if (!begins_with(&cards, board)) {
        refuse_hand(hand, "these cards do not match the board that was dealt earlier");
        return;
    }
    *board = cards;
    hand->board_count += index == hand->board_count;
    if (cards.count >= HR_MIN_BOARD) {
        start_round(hand, cards.count - 1U);
    }
}

bool has_known_cards(const played_hand *hand, const played_seat *seat) {
    unsigned dealt = hand->variant.cards;
    if (hand->variant.family == FAMILY_STUD) {
        /* If the deck runs short, the last card is a community card. */
        const unsigned by_round = 2 + (seat->folded != 0 ? seat->folded : hand->round);
        dealt = by_round < dealt ? by_round : dealt - hand->boards[0].count;
    }
    return seat->cards.count > 0 && seat->cards.count >= dealt &&
           memchr(seat->cards.at, UNKNOWN_CARD, seat->cards.count) == NULL;
}

money uncalled_bet(played_hand *hand, played_seat **bettor) {
    money second = 0;
    *bettor = &hand->seats[0];
    for (size_t i = 1; i < hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i];
        const bool is_larger = all_bets_of(seat) > all_bets_of(*bettor);
        const money lesser = all_bets_of(is_larger ? *bettor : seat);
        second = lesser > second ? lesser : second;
        *bettor = is_larger ? seat : *bettor;
    }
    return all_bets_of(*bettor) - second;
}

static bool check_amounts(played_hand *hand, money *pot, money *paid) {
    bool is_too_much = hand->big_blind == TOO_MUCH_MONEY || hand->total_pot == TOO_MUCH_MONEY ||
                       hand->rake == TOO_MUCH_MONEY;
    *pot = hand->added;
    *paid = 0;
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        *pot += seat->put_in;
        *paid += seat->won;
        is_too_much |= seat->stack == TOO_MUCH_MONEY || seat->cashed_out == TOO_MUCH_MONEY ||
                       seat->cashed_out == -TOO_MUCH_MONEY;
    }
    return (!is_too_much && *pot < TOO_MUCH_MONEY && *paid < TOO_MUCH_MONEY) || refuse_amount(hand);
}

/* A file with no line for an uncalled bet either leaves it out of the pot, or counts it in both the
 * pot and the winnings. The totals tell which. */
static void return_unstated_bet(played_hand *hand, money *pot, money *paid) {
    played_seat *bettor = NULL;
    const money uncalled = uncalled_bet(hand, &bettor);
    const money came_out = *paid + (hand->rake != NO_MONEY ? hand->rake : 0);
    const bool was_collected = came_out > *pot - uncalled;
    if (uncalled == 0 || (was_collected && bettor->won < uncalled)) {
        return;
    }
    return_bet(hand, bettor, uncalled);
    *pot -= uncalled;
    if (was_collected) {
        bettor->won -= uncalled;
        *paid -= uncalled;
        hand->total_pot -= hand->total_pot != NO_MONEY ? uncalled : 0;
    }
}

static bool check_chips(played_hand *hand) {
    money pot = 0;
    money paid = 0;
    if (!check_amounts(hand, &pot, &paid)) {
        return false;
    }
    if (hand->tax > 0 && paid + hand->rake - hand->tax == pot) {
        hand->rake -= hand->tax;
    }
    if (!hand->is_unfinished) {
        return_unstated_bet(hand, &pot, &paid);
    }
    /* Some trackers export the total after the rake. */
    if (hand->total_pot != NO_MONEY && hand->total_pot != pot &&
        (hand->rake == NO_MONEY || hand->total_pot + hand->rake != pot)) {
        return refuse_hand(hand, "%s went into the pot, but its total is given as %s",
                           show_money(pot).text, show_money(hand->total_pot).text);
    }
    if (hand->rake == NO_MONEY) {
        hand->rake = hand->states_winnings && paid < pot ? pot - paid : 0;
    }
    return !hand->states_winnings || paid + hand->rake == pot ||
           refuse_hand(hand, "%s went into the pot, but %s was paid out and the rake is %s",
                       show_money(pot).text, show_money(paid).text, show_money(hand->rake).text);
}

static bool check_cards(played_hand *hand, const dealt_cards *cards, uint64_t *dealt) {
    hr_fault fault;
    for (size_t i = 0; i < cards->count; i++) {
        if (cards->at[i] != UNKNOWN_CARD &&
            hr_take_card(&hr_games[hand->variant.game], cards->at[i], dealt, &fault) != HR_OK) {
            return refuse_hand(hand, "%s", fault.message);
        }
    }
    return true;
}

static void check_deck(played_hand *hand) {
    uint64_t dealt = 0;
    for (size_t i = 0; i < hand->board_count; i++) {
        uint64_t own = 0; /* the runs of a board share its first cards */
        check_cards(hand, &hand->boards[i], &own);
        dealt |= own;
    }
    for (size_t i = 0; i < hand->seat_count; i++) {
        const played_seat *seat = &hand->seats[i];
        if (seat->cards.count > hand->variant.cards) {
            refuse_hand(hand, "a player has %u cards, but this game deals only %u",
                        seat->cards.count, hand->variant.cards);
        }
        /* In draw and stud, folded cards may be shuffled and dealt again. */
        uint64_t own = 0;
        const bool may_return = seat->folded != 0 && hand->variant.family != FAMILY_BOARD;
        check_cards(hand, &seat->cards, may_return ? &own : &dealt);
    }
}

void check_hand(played_hand *hand) {
    if (hand->state != HAND_GOOD) {
        return;
    }
    hand->place = hand->start;
    bool has_player = false;
    for (size_t i = 0; i < hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i];
        seat->is_dealt_in |= seat->won != 0 || seat->cashed_out != 0 || seat->cards.count > 0;
        has_player |= seat->is_dealt_in;
    }
    if (!has_player) {
        refuse_hand(hand, "no player is dealt into this hand");
    } else if (span_length(hand->id) > MAX_PLAYER_BYTES) {
        refuse_hand(hand, "the hand's id is longer than %d bytes", MAX_PLAYER_BYTES);
    } else if (check_chips(hand)) {
        check_deck(hand);
    }
}
