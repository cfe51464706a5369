/* PokerStars and GGPoker text: a first line, the seats, the play, and a summary.
 *
 * The functions that read a line return whether they understood it. One that did may still have
 * refused the hand. */
#include "rows/history/formats.h"
#include "rows/history/stars_header.h"

enum { INITIALS = 32 };

typedef struct {
    played_hand *hand;
    uint32_t seats_by_initial[INITIALS]; /* whose names may start with a byte, a bit each */
    bool has_blind, has_big_blind;
} stars_reader;

static bool take_only_price(span text, money *amount) {
    return take_price(&text, amount) && is_empty(text);
}

/* All the cards in the brackets that start this text, as in "[2c 7d 9h] [Js]". */
static bool take_bracketed_cards(span *text, dealt_cards *cards) {
    cards->count = 0;
    *text = trimmed(*text);
    while (take(text, "[")) {
        while (take(text, "XX") ||
               take_card(text, cards)) { /* trackers write a hidden card as XX */
            take(text, " ");
        }
        if (!take(text, "]")) {
            return false;
        }
        take(text, " ");
    }
    return cards->count > 0;
}

/* A player may show just one card, which must not replace a hand that is known. */
static bool read_shown_cards(span text, played_seat *seat) {
    dealt_cards cards = {.count = 0};
    const bool is_read = take_bracketed_cards(&text, &cards);
    if (is_read && cards.count >= seat->cards.count) {
        seat->cards = cards;
    }
    return is_read;
}

/* "3: Ann ($10 in chips, $2 bounty) is sitting out". A name may hold anything, so read backward. */
static bool read_seat(stars_reader *reader, span text) {
    unsigned number = 0;
    money stack = 0;
    if (!take_number(&text, &number) || !take(&text, ": ") ||
        span_length(text) < sizeof " in chips)") {
        return false;
    }
    span name = {text.at, text.end - sizeof " in chips)"};
    while ((name.end = find_last_byte(name, '(')) != NULL) {
        span rest = {name.end + 1, text.end};
        if (take_price(&rest, &stack) && take(&rest, " in chips") && drop_ending(&name, " ")) {
            const uint32_t bit = UINT32_C(1) << reader->hand->seat_count;
            if (add_seat(reader->hand, number, name, stack) != NULL) {
                reader->seats_by_initial[(uint8_t)*name.at % INITIALS] |= bit;
            }
            return true;
        }
    }
    return false;
}

/* The rest of a line that puts chips in. */
static bool read_stake(played_hand *hand, span text, money *amount) {
    if (!take_price(&text, amount)) {
        return false;
    }
    if (equals(text, " and is all-in") || starts_with(text, " and has reached the ")) {
        go_all_in(hand);
        return true;
    }
    return is_empty(text);
}

static bool read_post(stars_reader *reader, played_seat *seat, span text) {
    played_hand *hand = reader->hand;
    money amount = 0;
    money dead = 0;
    const bool is_small = take(&text, "small blind ");
    if (is_small || take(&text, "big blind ") || take(&text, "button blind ")) {
        if (!read_stake(hand, text, &amount)) {
            return false;
        }
        /* A small blind after the table's own blinds makes up for a missed one. */
        dead = is_small && reader->has_blind ? amount : 0;
        reader->has_blind = true;
        if (!is_small && !reader->has_big_blind && seat->put_in + amount < seat->stack) {
            hand->big_blind = amount; /* GGPoker's first line may already have the next level */
        }
        reader->has_big_blind |= !is_small;
    } else if (take(&text, "the ante ") && read_stake(hand, text, &amount)) {
        post_ante(hand, seat, amount);
        return true;
    } else if (take(&text, "missed blind ") && read_stake(hand, text, &amount)) {
        dead = amount;
    } else if (take(&text, "small & big blinds ") && read_stake(hand, text, &amount)) {
        dead = amount > hand->big_blind ? amount - hand->big_blind : 0;
    } else if (!take(&text, "straddle ") || !read_stake(hand, text, &amount)) {
        return false;
    }
    post_dead_blind(hand, seat, dead);
    bet_to(hand, seat, add_money(seat->in_round, amount - dead));
    return true;
}

static bool read_bet(played_hand *hand, played_seat *seat, span text) {
    money amount = 0;
    const bool adds =
        take(&text, "calls ") || take(&text, "bets ") || take(&text, "brings in for ");
    const bool is_total =
        !adds &&
        (take(&text, "raises ") ? take_price(&text, &amount) && take(&text, " to ")
                                : take(&text, "straddle ") || take(&text, "completes it to "));
    if (!(adds || is_total) || !read_stake(hand, text, &amount)) {
        return false;
    }
    bet_to(hand, seat, adds ? add_money(seat->in_round, amount) : amount);
    return true;
}

/* GGPoker's cash-outs and insurance, which are between the player and the house. */
static bool read_side_deal(played_seat *seat, span text) {
    money amount = 0;
    const bool pays =
        take(&text, "Pays Cashout Risk (") || take(&text, "pay premium of all-in insurance (");
    if ((pays || take(&text, "Receives Cashout (")) && drop_ending(&text, ")") &&
        take_only_price(text, &amount)) {
        seat->cashed_out = add_money(seat->cashed_out, pays ? -amount : amount);
        return true;
    }
    return equals(text, "Chooses to EV Cashout") || starts_with(text, "get an all-in insurance");
}

/* What follows "NAME: ". */
static bool read_action(stars_reader *reader, played_seat *seat, span text) {
    played_hand *hand = reader->hand;
    if (take(&text, "folds")) {
        fold(hand, seat);
        return is_empty(text) || starts_with(text, " (") || read_shown_cards(text, seat);
    }
    if (equals(text, "checks")) {
        bet_to(hand, seat, seat->in_round);
        return true;
    }
    if (take(&text, "posts ")) {
        return read_post(reader, seat, text);
    }
    if (read_bet(hand, seat, text)) {
        return true;
    }
    if (take(&text, "shows ")) {
        return read_shown_cards(text, seat);
    }
    if (equals(text, "mucks hand") || equals(text, "doesn't show hand")) {
        seat->has_mucked = true;
        return true;
    }
    const bool discards = starts_with(text, "discards ");
    if (discards || starts_with(text, "stands pat")) {
        start_round(hand, 2); /* a single draw has no heading */
        seat->cards.count = discards ? 0 : seat->cards.count;
        return true;
    }
    return equals(text, "sits out") || equals(text, "is sitting out") ||
           starts_with(text, "Table deposit ") || read_side_deal(seat, text);
}

/* What follows a name. */
static bool read_after_name(stars_reader *reader, played_seat *seat, span text) {
    money amount = 0;
    if (take(&text, ": ")) {
        return read_action(reader, seat, text);
    }
    if (take(&text, " collected ") && take_price(&text, &amount) && take(&text, " from ") &&
        (equals(text, "pot") || equals(text, "main pot") || starts_with(text, "side pot"))) {
        seat->won = add_money(seat->won, amount);
        return true;
    }
    if (take(&text, " cashed out the hand for ") && take_price(&text, &amount)) {
        seat->cashed_out = add_money(seat->cashed_out, amount); /* the fee is already taken off */
        return true;
    }
    return false;
}

static bool read_dealt_cards(stars_reader *reader, played_seat *seat, span text) {
    (void)reader;
    dealt_cards cards = {.count = 0};
    if (!is_empty(text) && !(take_bracketed_cards(&text, &cards) && is_empty(text))) {
        return false;
    }
    seat->is_dealt_in = true;
    seat->cards = cards;
    return true;
}

/* One name may begin another, so this tries each that the text starts with, the longest first. The
 * text must not be empty. */
static inline bool read_by_name(stars_reader *reader, span text,
                                bool (*read_rest)(stars_reader *, played_seat *, span)) {
    const uint32_t candidates = reader->seats_by_initial[(uint8_t)*text.at % INITIALS];
    for (size_t most = span_length(text), longest = 0;; most = longest - 1, longest = 0) {
        played_seat *found = NULL;
        for (uint32_t rest = candidates; rest != 0; rest &= rest - 1) {
            played_seat *seat = &reader->hand->seats[__builtin_ctz(rest)];
            const size_t length = span_length(seat->name);
            if (length > longest && length <= most && same_bytes(text.at, seat->name.at, length)) {
                found = seat;
                longest = length;
            }
        }
        if (found == NULL || read_rest(reader, found, (span){text.at + longest, text.end})) {
            return found != NULL;
        }
    }
}

static bool read_uncalled_bet(played_hand *hand, span text) {
    money amount = 0;
    if (take_price(&text, &amount) && take(&text, ") returned to ")) {
        for (size_t i = 0; i < hand->seat_count; i++) {
            if (spans_match(text, trimmed(hand->seats[i].name))) {
                return_bet(hand, &hand->seats[i], amount);
                return true;
            }
        }
    }
    return false;
}

/* Which run of the board, or which draw, from 0. */
static unsigned take_ordinal(span *text) {
    return take(text, "FIRST") ? 0 : take(text, "SECOND") ? 1 : take(text, "THIRD") ? 2 : 0;
}

static bool read_street(played_hand *hand, unsigned run, unsigned size, span text) {
    dealt_cards cards = {.count = 0};
    if (hand->variant.family == FAMILY_STUD && size == HR_MAX_BOARD) {
        start_round(hand, 5);
        if (is_empty(text)) {
            return true;
        }
        size = 1;
    }
    if (!take_bracketed_cards(&text, &cards) || !is_empty(text)) {
        return false;
    }
    if (size == HR_MIN_BOARD && cards.count == 4 && cards.at[0] == cards.at[1]) {
        memmove(cards.at, cards.at + 1, --cards.count); /* Courchevel may repeat its first card */
    }
    if (cards.count == size) {
        set_board(hand, run, cards);
    }
    return cards.count == size;
}

/* What follows "*** ". */
static bool read_heading(played_hand *hand, span text) {
    if (starts_with(text, "HOLE CARDS ***") || equals(text, "DEALING HANDS ***")) {
        return true;
    }
    const unsigned ordinal = take_ordinal(&text);
    take(&text, " ");
    const unsigned size = take(&text, "FLOP ***")       ? 3
                          : take(&text, "TURN ***")     ? 4
                          : take(&text, "RIVER ***")    ? 5
                          : take(&text, "PRE-FLOP ***") ? 1
                                                        : 0;
    if (size != 0) {
        return read_street(hand, ordinal, size, text);
    }
    unsigned street = 0;
    if (take_number(&text, &street)) {
        const bool is_street = street >= 3 && street <= 6 && drop_ending(&text, " STREET ***");
        start_round(hand, is_street ? street - 2 : 0);
        return is_street;
    }
    if (equals(text, "DRAW ***")) {
        start_round(hand, ordinal + 2);
        return true;
    }
    return equals(text, "SHOW DOWN ***") || equals(text, "SHOWDOWN ***");
}

/* Chat, players joining and leaving, and tournament prizes, none of which touch the pot. */
static bool moves_no_chips(span text) {
    static const char *const phrases[] = {" said, \"",
                                          " joins the table",
                                          " leaves the table",
                                          " sitting out",
                                          ": sits out",
                                          "connected",
                                          " has timed out",
                                          " has returned",
                                          " will be allowed to play",
                                          " was removed from the table",
                                          " finished the tournament",
                                          " wins the tournament",
                                          " for eliminating ",
                                          " for splitting the elimination ",
                                          " re-buys and receives ",
                                          " takes the add-on ",
                                          " wins an entry ",
                                          " wins a '"};
    for (size_t i = 0; i < HR_COUNT_OF(phrases); i++) {
        if (contains(text, phrases[i])) {
            return true;
        }
    }
    /* Without an amount or a player's colon, it is a remark such as "Betting is capped". */
    return !has_digit(text) && !contains(text, ": ") && !starts_with(text, "***");
}

static bool read_play(stars_reader *reader, span text) {
    played_hand *hand = reader->hand;
    money amount = 0;
    if (read_by_name(reader, text, read_after_name)) {
        return true;
    }
    span rest = text;
    if (take(&rest, "*** ")) {
        return read_heading(hand, rest);
    }
    if (take(&rest, "Dealt to ")) {
        return read_by_name(reader, rest, read_dealt_cards);
    }
    if (take(&rest, "Uncalled bet (")) {
        return read_uncalled_bet(hand, rest);
    }
    if (take(&rest, "Cash Drop to Pot : total ") && take_only_price(rest, &amount)) {
        hand->added = add_money(hand->added, amount);
        return true;
    }
    if (equals(text, "Hand cancelled")) {
        hand->state = HAND_CANCELLED;
    }
    return moves_no_chips(text);
}

/* "$30 Main pot $20. Side pot $9. | Rake $1 | Jackpot $0": all after a bar are fees. */
static bool read_total(played_hand *hand, span text) {
    if (!take_price(&text, &hand->total_pot) || !(is_empty(text) || *text.at == ' ')) {
        return false;
    }
    hand->rake = 0;
    for (bool has_fee = skip_past(&text, "| "); has_fee; has_fee = take(&text, " | ")) {
        money fee = 0;
        const bool is_tax = starts_with(text, "Tax ");
        while (!is_empty(text) && *text.at++ != ' ') {
        }
        if (!take_price(&text, &fee)) {
            return false;
        }
        hand->tax = is_tax ? fee : hand->tax;
        hand->rake = add_money(hand->rake, fee);
    }
    return is_empty(text) || starts_with(text, " Main pot ");
}

/* PokerStars keeps the pots of a player who cashed out: they are won, and paid to the house. */
static void read_pots_given_up(played_seat *seat, span text) {
    money amount = 0;
    if (seat->won == 0 && contains(text, "pot not awarded")) {
        while (skip_past(&text, "won (") && take_price(&text, &amount)) {
            seat->won = add_money(seat->won, amount);
            seat->cashed_out = add_money(seat->cashed_out, -amount);
        }
    }
}

/* Only here are the cards of a mucked hand shown. */
static bool read_result(played_hand *hand, span text) {
    unsigned number = 0;
    if (!take_number(&text, &number) || !take(&text, ": ")) {
        return false;
    }
    for (size_t i = 0; i < hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i];
        if (seat->number == number) {
            if ((seat->folded != 0 && text.end[-1] != ']') || !take_span(&text, seat->name)) {
                return true;
            }
            if (seat->cashed_out != 0) {
                read_pots_given_up(seat, text);
            }
            text.at = find_byte(text, '[');
            return text.at == NULL || read_shown_cards(text, seat);
        }
    }
    return false;
}

static bool read_final_board(played_hand *hand, span text) {
    dealt_cards cards = {.count = 0};
    const dealt_cards *dealt = &hand->boards[0];
    if (!take_bracketed_cards(&text, &cards)) {
        return equals(text, "") && dealt->count == 0;
    }
    if (hand->board_count <= 1 && (cards.count != dealt->count || !begins_with(&cards, dealt))) {
        refuse_hand(hand, "the summary's board is not the board that was dealt");
    }
    return true;
}

static bool read_summary_line(played_hand *hand, span text) {
    if (take(&text, "Seat ")) {
        return read_result(hand, text);
    }
    if (take(&text, "Total pot ")) {
        return hand->total_pot == NO_MONEY && read_total(hand, text);
    }
    if (take(&text, "Board ")) {
        return read_final_board(hand, text);
    }
    return starts_with(text, "FIRST") || starts_with(text, "SECOND") ||
           starts_with(text, "THIRD") || starts_with(text, "Hand was run");
}

/* The next line that has any text. False at the end, or once the hand is no longer good. */
static inline bool next_line(played_hand *hand, span *text, span *taken) {
    while (hand->state == HAND_GOOD && !is_empty(*text)) {
        *taken = take_line(text);
        if (!is_empty(*taken)) {
            return start_line(hand, *taken);
        }
    }
    return false;
}

static void read_up_to_summary(played_hand *hand, span *text) {
    stars_reader reader = {.hand = hand};
    bool is_seating = true;
    for (span next; next_line(hand, text, &next) && !equals(next, "*** SUMMARY ***");) {
        span rest = next;
        if (is_seating && hand->seat_count == 0 && take(&rest, "Table ")) {
            rest.at = find_last_byte(rest, '#');
            if (rest.at != NULL && drop_ending(&rest, " is the button") && take(&rest, "#")) {
                take_number(&rest, &hand->button);
            }
        } else if (!is_seating || !take(&rest, "Seat ") || !read_seat(&reader, rest)) {
            is_seating = hand->seat_count == 0;
            if (!read_play(&reader, next)) {
                refuse_unknown_line(hand);
            }
        }
    }
}

/* Leaves the text at what follows the hand, after an empty line or a row of stars. */
static void read_summary(played_hand *hand, span *text) {
    const char *last_end = text->at;
    for (span next; next_line(hand, text, &next); last_end = next.end) {
        if (read_summary_line(hand, next)) {
            continue;
        }
        const span gap = {last_end, next.at};
        const bool is_apart = find_byte(gap, '\n') != find_last_byte(gap, '\n');
        if ((is_apart || starts_with(next, "****")) && !starts_with(next, "Seat ")) {
            text->at = next.at;
            return;
        }
        if (!moves_no_chips(next)) {
            refuse_unknown_line(hand);
        }
    }
}

/* Text between hands, such as an e-mail's, is passed over unless it is part of a hand. */
static bool read_between_hands(span text, hand_receiver *to) {
    text = trimmed(text);
    take(&text, "\xEF\xBB\xBF");
    const bool has_start =
        starts_with(text, "PokerStars Hand #") || starts_with(text, "Poker Hand #");
    if (!has_start && !contains(text, "*** SUMMARY ***") && !contains(text, " in chips") &&
        !contains(text, "Total pot ")) {
        return true;
    }
    played_hand *hand = &to->hand;
    start_hand(hand, NULL, text.at);
    if (!has_start && contains(text, "Hand #")) {
        refuse_hand(hand, "this hand is from an unsupported site; handrank reads " HISTORY_FORMATS);
    } else {
        cut_off_hand(hand, !has_start);
    }
    return to->receive(to);
}

static bool read_hand(span text, hand_receiver *to) {
    played_hand *hand = &to->hand;
    span rest = text;
    if (!read_stars_header(hand, take_line(&rest))) {
        return read_between_hands(text, to);
    }
    read_up_to_summary(hand, &rest);
    read_summary(hand, &rest);
    const bool is_whole =
        hand->state == HAND_GOOD && hand->total_pot != NO_MONEY &&
        (!starts_with((span){hand->place, text.end}, "Total pot ") || is_space(text.end[-1]));
    const bool fails_at_end = hand->state == HAND_BAD && is_empty(trimmed(rest)) &&
                              (hand->total_pot == NO_MONEY || !is_space(text.end[-1]));
    if ((hand->state == HAND_GOOD && !is_whole) || fails_at_end) {
        cut_off_hand(hand, false);
    }
    return to->receive(to) && (!is_whole || read_between_hands(rest, to));
}

static bool recognises(span text) {
    return find_stars_hand(text, text.at) != text.end;
}

const history_format stars_format = {recognises, find_stars_hand, read_hand, NULL};
