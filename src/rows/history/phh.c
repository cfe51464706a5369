/* PHH, the Poker Hand History format: TOML with one hand, or in a .phhs file a table for each.
 * Blinds and calls have no amounts among its actions, so the betting is replayed. */
#include "lib/text/lines.h"
#include "rows/history/formats.h"
#include "rows/history/toml.h"

#include <stdio.h>

typedef enum {
    VARIANT,
    ANTES,
    STARTING_STACKS,
    ACTIONS, /* the last that is required */
    BLINDS,
    BRING_IN,
    SMALL_BET,
    ANTE_TRIMMING,
    HAND,
    PLAYERS,
    SEATS,
    FINISHING_STACKS,
    WINNINGS,
    CURRENCY,
    CURRENCY_SYMBOL,
    YEAR,
    MONTH,
    DAY,
    TIME,
    FIELD_COUNT
} phh_field;

static const char *const field_names[FIELD_COUNT] = {"variant",
                                                     "antes",
                                                     "starting_stacks",
                                                     "actions",
                                                     "blinds_or_straddles",
                                                     "bring_in",
                                                     "small_bet",
                                                     "ante_trimming_status",
                                                     "hand",
                                                     "players",
                                                     "seats",
                                                     "finishing_stacks",
                                                     "winnings",
                                                     "currency",
                                                     "currency_symbol",
                                                     "year",
                                                     "month",
                                                     "day",
                                                     "time"};

static const poker_variant variants[] = {
    {"NT", HR_GAME_HOLDEM, FAMILY_BOARD, 2},
    {"FT", HR_GAME_HOLDEM, FAMILY_BOARD, 2},
    {"NS", HR_GAME_SHORT_DECK, FAMILY_BOARD, 2},
    {"PO", HR_GAME_OMAHA, FAMILY_BOARD, 4},
    {"FO/8", HR_GAME_OMAHA8, FAMILY_BOARD, 4},
    {"F7S", HR_GAME_HIGH, FAMILY_STUD, 7},
    {"F7S/8", HR_GAME_STUD8, FAMILY_STUD, 7},
    {"FR", HR_GAME_RAZZ, FAMILY_STUD, 7},
    {"N2L1D", HR_GAME_DEUCE_TO_SEVEN, FAMILY_DRAW, 5},
    {"F2L3D", HR_GAME_DEUCE_TO_SEVEN, FAMILY_DRAW, 5},
    {"FB", HR_GAME_BADUGI, FAMILY_DRAW, 4},
};

typedef struct {
    played_hand *hand;
    span fields[FIELD_COUNT]; /* empty where one is absent */
    unsigned draws[MAX_HISTORY_SEATS];
    uint8_t board_at_last_bet; /* so many cards are common to all runs */
    bool has_showdown;
} phh_reader;

static bool has_field(const phh_reader *reader, phh_field field) {
    return !is_empty(reader->fields[field]);
}

static bool refuse_field(const phh_reader *reader, phh_field field, const char *wanted) {
    reader->hand->place = reader->fields[field].at;
    return refuse_hand(reader->hand, "%s must be %s", field_names[field], wanted);
}

static bool read_fields(phh_reader *reader, span text) {
    played_hand *hand = reader->hand;
    for (skip_toml_space(&text); !is_empty(text); skip_toml_space(&text)) {
        span key;
        span value;
        hand->place = text.at;
        if (!take_toml_key(&text, &key) || !take_toml_value(&text, &value)) {
            take_line(&text);
            if (is_empty(text) && !is_space(text.end[-1])) {
                cut_off_hand(hand, false);
            }
            return refuse_hand(hand,
                               "expected TOML of the form 'key = value', with a complete value");
        }
        for (size_t i = 0; i < FIELD_COUNT; i++) {
            if (!is_empty(key) && *key.at == field_names[i][0] && equals(key, field_names[i])) {
                if (!is_empty(reader->fields[i])) {
                    return refuse_hand(hand,
                                       "%s is given twice; in a file with several hands, start "
                                       "each with a table header such as [2]",
                                       field_names[i]);
                }
                reader->fields[i] = value;
            }
        }
    }
    hand->place = hand->start;
    for (phh_field field = VARIANT; field <= ACTIONS; field++) {
        if (!has_field(reader, field)) {
            return refuse_hand(hand, "this hand has no %s", field_names[field]);
        }
    }
    return true;
}

/* TOML allows 10_000. */
static bool read_amount(span text, money *amount) {
    char digits[48];
    size_t length = 0;
    for (take(&text, "+"); !is_empty(text) && length < sizeof digits; text.at++) {
        digits[length] = *text.at;
        length += *text.at != '_';
    }
    span number = {digits, digits + length};
    return take_money(&number, amount) && is_empty(number) && is_empty(text);
}

/* Returns how many there are, or SIZE_MAX if one is no amount. */
static size_t read_amounts(const phh_reader *reader, phh_field field, money *amounts) {
    span array = reader->fields[field];
    size_t count = 0;
    for (span item; count <= MAX_HISTORY_SEATS && take_toml_item(&array, &item); count++) {
        if (field == BLINDS) {
            take(&item, "-"); /* marks the blind of a player who has just sat down */
        }
        amounts[count] = NO_MONEY;
        const bool is_stack = field == STARTING_STACKS || field == FINISHING_STACKS;
        if (!(is_stack && equals(item, "inf")) && !read_amount(item, &amounts[count])) {
            return SIZE_MAX;
        }
    }
    return count;
}

typedef money seat_amounts[MAX_HISTORY_SEATS + 1];

/* An absent field gives zeros. */
static bool read_seat_amounts(const phh_reader *reader, phh_field field, money *amounts) {
    memset(amounts, 0, sizeof(seat_amounts));
    return !has_field(reader, field) ||
           read_amounts(reader, field, amounts) == reader->hand->seat_count ||
           refuse_field(reader, field, "an amount for each player");
}

static bool read_seats(const phh_reader *reader) {
    played_hand *hand = reader->hand;
    seat_amounts stacks;
    const size_t count = read_amounts(reader, STARTING_STACKS, stacks);
    if (count < 2 || count > MAX_HISTORY_SEATS) {
        return refuse_field(reader, STARTING_STACKS, "2 to 23 amounts");
    }
    span names = reader->fields[PLAYERS];
    span numbers = reader->fields[SEATS];
    for (unsigned i = 0; i < count; i++) {
        span name;
        span item;
        unsigned number = i + 1;
        char *room = hand->decoded_names[i];
        if (has_field(reader, PLAYERS) && !take_toml_item(&names, &name)) {
            return refuse_field(reader, PLAYERS, "a name for each player");
        }
        if (has_field(reader, SEATS) &&
            !(take_toml_item(&numbers, &item) && take_number(&item, &number))) {
            return refuse_field(reader, SEATS, "a number for each player");
        }
        if (!has_field(reader, PLAYERS) || is_empty(toml_content(name))) {
            name = (span){room, room + snprintf(room, MAX_PLAYER_BYTES, "p%u", i + 1)};
        }
        if (add_seat(hand, number, decode_toml_string(name, room, MAX_PLAYER_BYTES), stacks[i]) ==
            NULL) {
            return false;
        }
    }
    return true;
}

static bool read_variant(const phh_reader *reader) {
    for (size_t i = 0; i < HR_COUNT_OF(variants); i++) {
        if (equals(toml_content(reader->fields[VARIANT]), variants[i].name)) {
            reader->hand->variant = variants[i];
            return true;
        }
    }
    reader->hand->place = reader->fields[VARIANT].at;
    return refuse_unknown_game(reader->hand);
}

/* The date goes as far as it is given: "2019", "2019-07" or "2019-07-31T20:15:00". */
static void read_time(const phh_reader *reader) {
    hr_text iso = hr_text_in(reader->hand->time, sizeof reader->hand->time);
    for (phh_field field = YEAR; field <= TIME && has_field(reader, field); field++) {
        const span part = toml_content(reader->fields[field]);
        hr_text_add(&iso, field == YEAR ? "" : field == TIME ? "T" : "-");
        hr_text_add(&iso, span_length(part) == 1 ? "0" : "");
        hr_text_add_bytes(&iso, part.at, span_length(part));
    }
}

static void read_labels(const phh_reader *reader) {
    played_hand *hand = reader->hand;
    hand->id = has_field(reader, HAND) ? toml_content(reader->fields[HAND]) : hand->id;
    read_time(reader);
    const span code = toml_content(reader->fields[CURRENCY]);
    const char *currency = span_length(code) == 3
                               ? code.at
                               : currency_of_sign(toml_content(reader->fields[CURRENCY_SYMBOL]));
    if (currency != NULL) {
        memcpy(hand->currency, currency, 3);
    }
}

/* A player who is short puts in what is left. */
static money within_stack(const played_seat *seat, money amount) {
    const money left = seat->stack == NO_MONEY ? amount : seat->stack - seat->put_in;
    return amount < left ? amount : left;
}

static bool post_forced_bets(const phh_reader *reader) {
    played_hand *hand = reader->hand;
    seat_amounts antes;
    seat_amounts blinds;
    if (!read_seat_amounts(reader, ANTES, antes) || !read_seat_amounts(reader, BLINDS, blinds)) {
        return false;
    }
    money largest = 0;
    for (size_t i = 0; i < hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i];
        const size_t place = hand->seat_count == 2 ? 1 - i : i; /* heads-up, they are reversed */
        post_ante(hand, seat, within_stack(seat, antes[place]));
        bet_to(hand, seat, within_stack(seat, blinds[place]));
        largest = blinds[i] > largest ? blinds[i] : largest;
    }
    hand->big_blind = blinds[1] > 0 ? blinds[1] : largest > 0 ? largest : NO_MONEY;
    if (hand->big_blind == NO_MONEY) {
        read_amount(reader->fields[SMALL_BET], &hand->big_blind);
    }
    hand->antes_are_dead = !equals(reader->fields[ANTE_TRIMMING], "true");
    return true;
}

static span take_word(span *text) {
    *text = trimmed(*text);
    span word = {text->at, text->at};
    while (word.end < text->end && !is_space(*word.end) && *word.end != '#') {
        word.end++;
    }
    text->at = word.end;
    return word;
}

static played_seat *seat_named(played_hand *hand, span word) {
    unsigned number = 0;
    const bool is_seat = take(&word, "p") && take_number(&word, &number) && is_empty(word) &&
                         number >= 1 && number <= hand->seat_count;
    return is_seat ? &hand->seats[number - 1] : NULL;
}

static bool append_cards(span word, dealt_cards *cards) {
    while (take_card(&word, cards)) {
    }
    return is_empty(word);
}

static bool deal_to_board(const phh_reader *reader, span word) {
    played_hand *hand = reader->hand;
    size_t run = hand->board_count > 0 ? hand->board_count - 1 : 0;
    dealt_cards cards = hand->boards[run];
    if (cards.count == HR_MAX_BOARD) {
        cards.count = reader->board_at_last_bet;
        run++;
    }
    const bool is_read = append_cards(word, &cards);
    if (is_read) {
        set_board(hand, run, cards);
    }
    return is_read;
}

static bool deal_to_player(played_hand *hand, played_seat *seat, span word) {
    if (seat == NULL || !append_cards(word, &seat->cards)) {
        return false;
    }
    if (hand->variant.family == FAMILY_STUD && seat->cards.count > 3) {
        start_round(hand, seat->cards.count - 2U);
    }
    if (hr_games[hand->variant.game].play == HR_PLAY_TWO_AND_THREE && seat->cards.count <= 6 &&
        seat->cards.count > hand->variant.cards) {
        hand->variant.cards = seat->cards.count; /* one code serves every size of Omaha */
    }
    return true;
}

static bool discard(played_seat *seat, span word) {
    dealt_cards *held = &seat->cards;
    dealt_cards gone = {.count = 0};
    const bool is_read = append_cards(word, &gone);
    for (size_t i = 0; is_read && i < gone.count; i++) {
        hr_card *found = memchr(held->at, gone.at[i], held->count);
        found = found != NULL ? found : memchr(held->at, UNKNOWN_CARD, held->count);
        if (found == NULL) {
            return false;
        }
        memmove(found, found + 1, (size_t)(held->at + --held->count - found));
    }
    return is_read;
}

static bool show_or_muck(played_seat *seat, span word) {
    dealt_cards shown = {.count = 0};
    seat->has_mucked = seat->has_forfeited = is_empty(word);
    if (!equals(word, "-") && !append_cards(word, &shown)) {
        return false;
    }
    if (shown.count > 0 && memchr(shown.at, UNKNOWN_CARD, shown.count) == NULL) {
        seat->cards = shown;
    }
    return true;
}

static money largest_bet(const played_hand *hand) {
    money largest = 0;
    for (size_t i = 0; i < hand->seat_count; i++) {
        largest = hand->seats[i].in_round > largest ? hand->seats[i].in_round : largest;
    }
    return largest;
}

static bool read_player_action(phh_reader *reader, played_seat *seat, span verb, span argument) {
    played_hand *hand = reader->hand;
    money amount = 0;
    if (equals(verb, "sm")) {
        reader->has_showdown = true;
        return show_or_muck(seat, argument);
    }
    if (equals(verb, "sd")) {
        start_round(hand, 1 + ++reader->draws[seat - hand->seats]);
        return discard(seat, argument);
    }
    reader->board_at_last_bet = hand->boards[0].count;
    if (equals(verb, "cbr") && read_amount(argument, &amount)) {
        bet_to(hand, seat, amount);
        return true;
    }
    if (equals(verb, "f")) {
        fold(hand, seat);
    } else if (equals(verb, "cc")) {
        bet_to(hand, seat, seat->in_round + within_stack(seat, largest_bet(hand) - seat->in_round));
    } else if (equals(verb, "pb") && read_amount(reader->fields[BRING_IN], &amount)) {
        bet_to(hand, seat, within_stack(seat, amount));
    } else {
        return false;
    }
    return is_empty(argument);
}

static bool read_action(phh_reader *reader, span text) {
    played_hand *hand = reader->hand;
    const span actor = take_word(&text);
    const span verb = take_word(&text);
    const span argument = take_word(&text);
    if (equals(actor, "d")) {
        return equals(verb, "db")
                   ? deal_to_board(reader, argument)
                   : equals(verb, "dh") &&
                         deal_to_player(hand, seat_named(hand, argument), take_word(&text));
    }
    played_seat *seat = seat_named(hand, actor);
    return is_empty(actor) || (seat != NULL && read_player_action(reader, seat, verb, argument));
}

static bool read_actions(phh_reader *reader) {
    played_hand *hand = reader->hand;
    span actions = reader->fields[ACTIONS];
    for (span item; hand->state == HAND_GOOD && take_toml_item(&actions, &item);) {
        hand->place = item.at;
        if (!read_action(reader, toml_content(item))) {
            refuse_hand(hand, "this action is not understood, and skipping it could make the "
                              "hand's amounts wrong");
        }
    }
    if (hand->state != HAND_GOOD) {
        return false;
    }
    size_t still_in = 0;
    for (size_t i = 0; i < hand->seat_count; i++) {
        still_in += hand->seats[i].folded == 0;
    }
    hand->is_unfinished = still_in > 1 && !reader->has_showdown;
    return equals(actions, "]") || refuse_field(reader, ACTIONS, "an array of strings");
}

/* Winnings that are all zero are as good as absent. */
static void read_winnings(const phh_reader *reader) {
    played_hand *hand = reader->hand;
    seat_amounts amounts;
    bool has_stacks =
        has_field(reader, FINISHING_STACKS) && read_seat_amounts(reader, FINISHING_STACKS, amounts);
    for (size_t i = 0; has_stacks && i < hand->seat_count; i++) {
        has_stacks = amounts[i] != NO_MONEY && hand->seats[i].stack != NO_MONEY;
    }
    if (hand->state != HAND_GOOD ||
        (!has_stacks && !read_seat_amounts(reader, WINNINGS, amounts))) {
        return;
    }
    played_seat *bettor = NULL;
    const money uncalled = uncalled_bet(hand, &bettor);
    if (has_stacks && amounts[bettor - hand->seats] >= bettor->stack - bettor->put_in + uncalled) {
        return_bet(hand, bettor, uncalled);
    }
    hand->states_winnings = false;
    for (size_t i = 0; i < hand->seat_count; i++) {
        played_seat *seat = &hand->seats[i];
        seat->won = has_stacks ? amounts[i] - (seat->stack - seat->put_in) : amounts[i];
        hand->states_winnings |= seat->won > 0;
        if (seat->won < 0) {
            refuse_field(reader, FINISHING_STACKS,
                         "at least each player's starting stack minus their bets");
        }
    }
    hand->is_unfinished &= !hand->states_winnings;
}

static bool has_long_line(played_hand *hand, span text) {
    while (span_length(text) > MAX_LINE_BYTES) {
        if (!start_line(hand, take_line(&text))) {
            return true;
        }
    }
    return false;
}

static bool read_hand(span text, hand_receiver *to) {
    skip_toml_space(&text);
    if (is_empty(text)) {
        return true;
    }
    played_hand *hand = &to->hand;
    start_hand(hand, "phh", text.at);
    span table;
    if (take_toml_table(&text, &table)) {
        hand->id = table;
    }
    hand->fingerprint = trimmed(text); /* ids count from 1 in every session */
    phh_reader reader = {.hand = hand};
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        reader.fields[i] = (span){text.at, text.at};
    }
    if (!has_long_line(hand, text) && read_fields(&reader, text)) {
        read_labels(&reader);
        if (read_variant(&reader) && read_seats(&reader) && post_forced_bets(&reader) &&
            read_actions(&reader)) {
            read_winnings(&reader);
        }
    }
    return to->receive(to);
}

static const char *find_hand(span text, const char *from) {
    for (span rest = {from, text.end}; (rest.at = find_byte(rest, '[')) != NULL; rest.at++) {
        span name;
        if ((rest.at == text.at || hr_ends_line(rest.at[-1])) &&
            take_toml_table(&(span){rest.at, rest.end}, &name)) {
            return rest.at;
        }
    }
    return text.end;
}

/* The first thing in the file is a table or a key, and the variant is among the keys. */
static bool recognises(span text) {
    span name;
    skip_toml_space(&text);
    span first = text;
    if (!take_toml_table(&first, &name) && !take_toml_key(&first, &name)) {
        return false;
    }
    for (span rest = text; skip_past(&rest, "variant");) {
        take(&rest, "\"");
        if (starts_with(trimmed(rest), "=")) {
            return true;
        }
    }
    return false;
}

const history_format phh_format = {recognises, find_hand, read_hand, NULL};
