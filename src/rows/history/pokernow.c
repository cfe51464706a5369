/* PokerNow's logs: CSV with the columns entry, at and order, and the newest line first.
 *
 * An entry is read as it stands in the file, where its quotes are doubled. The functions that read
 * one return whether they understood it. */
#include "rows/history/formats.h"
#include "rows/source/quotes.h"

#define QUOTE "\"\""

enum { MOST_TITLE_LINES = 8, LONGEST_HEADER = 256, MOST_OWN_NAMES = 16 };
enum { ENTRY, AT, ORDER, LOG_COLUMNS };

typedef struct {
    char delimiter;
    size_t places[LOG_COLUMNS];
} log_layout;

typedef struct {
    span text, time;
} log_entry;

typedef struct {
    played_hand *hand;
    span names[MAX_HISTORY_SEATS]; /* as they are written */
    dealt_cards own_cards;         /* "Your hand is" does not say whose they are */
    span own_names[MOST_OWN_NAMES];
    size_t own_name_count;
} log_reader;

static span take_cell(span *row, char delimiter) {
    while (take(row, " ")) {
    }
    span cell = *row;
    if (take(&cell, "\"")) {
        const size_t end = end_of_quotes(cell.at, span_length(cell), 0);
        cell.end = end != NOWHERE ? cell.at + end - 1 : cell.end;
        row->at = cell.end;
    }
    const char *next = find_byte(*row, delimiter);
    cell.end = cell.end == row->end && next != NULL ? next : cell.end;
    row->at = next != NULL ? next + 1 : row->end;
    return trimmed(cell);
}

/* A header has the three names, in any order. */
static bool read_header(span row, log_layout *layout) {
    static const char *const names[LOG_COLUMNS] = {"entry", "at", "order"};
    unsigned found = 0;
    for (size_t place = 0; place < LOG_COLUMNS; place++) {
        const span cell = take_cell(&row, layout->delimiter);
        for (size_t i = 0; i < LOG_COLUMNS; i++) {
            span rest = cell;
            if (take_in_any_case(&rest, names[i]) && is_empty(rest)) {
                layout->places[i] = place;
                found |= 1U << i;
            }
        }
    }
    return found == (1U << LOG_COLUMNS) - 1;
}

/* Takes the header and all above it. */
static bool take_header(span *text, log_layout *layout) {
    for (size_t i = 0; i < MOST_TITLE_LINES; i++) {
        const line next = hr_first_line_of(text->at, span_length(*text));
        text->at += next.whole;
        for (const char *delimiter = ",;\t|"; next.length < LONGEST_HEADER && *delimiter != '\0';
             delimiter++) {
            layout->delimiter = *delimiter;
            if (memchr(next.text, *delimiter, next.length) != NULL &&
                read_header((span){next.text, next.text + next.length}, layout)) {
                return true;
            }
        }
    }
    return false;
}

static bool starts_a_hand(const log_entry *entry) {
    return starts_with(entry->text, "-- starting hand #");
}

static bool lists_stacks(const log_entry *entry) {
    return starts_with(entry->text, "Player stacks: ");
}

static bool is_player(span text) {
    return starts_with(text, QUOTE);
}

/* Lists the entries, oldest first, also if a spreadsheet has already sorted them so. */
static size_t list_entries(span text, buffer *list) {
    log_layout layout = {.delimiter = ','};
    take_header(&text, &layout);
    list->length = 0;
    while (!is_empty(text)) {
        size_t open_quote = 0;
        line next = first_table_line(text.at, span_length(text), layout.delimiter, &open_quote);
        span row = {next.text, next.text + next.length};
        text.at += next.whole;
        span cells[LOG_COLUMNS];
        for (size_t i = 0; i < LOG_COLUMNS; i++) {
            cells[i] = take_cell(&row, layout.delimiter);
        }
        const log_entry entry = {cells[layout.places[ENTRY]], cells[layout.places[AT]]};
        buffer_add_bytes(list, &entry, is_empty(entry.text) ? 0 : sizeof entry);
    }
    log_entry *entries = (log_entry *)list->bytes;
    const size_t count = list->failed ? 0 : list->length / sizeof *entries;
    /* A hand's stacks come right after its first entry, and long before the next hand's. */
    size_t before_stacks = 0;
    size_t after_stacks = 0;
    for (size_t i = 1; i < count; i++) {
        before_stacks += starts_a_hand(&entries[i - 1]) && lists_stacks(&entries[i]);
        after_stacks += lists_stacks(&entries[i - 1]) && starts_a_hand(&entries[i]);
    }
    const bool is_oldest_first = before_stacks > after_stacks;
    for (size_t i = 0; !is_oldest_first && i < count / 2; i++) {
        const log_entry newer = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = newer;
    }
    return count;
}

static bool read_variant(played_hand *hand, span text) {
    const bool is_omaha = skip_past(&text, "Omaha");
    const unsigned cards = !is_omaha ? 2 : take(&text, " 5") ? 5 : take(&text, " 6") ? 6 : 4;
    const hr_game game = !is_omaha                 ? HR_GAME_HOLDEM
                         : contains(text, "Hi/Lo") ? HR_GAME_OMAHA8
                                                   : HR_GAME_OMAHA;
    hand->variant = (poker_variant){NULL, game, FAMILY_BOARD, cards};
    /* The oldest logs name no game. */
    return is_omaha || contains(text, "Texas Hold'em") || !contains(text, "Limit") ||
           refuse_unknown_game(hand);
}

/* "-- starting hand #7 (id: k3x)  (No Limit Texas Hold'em) (dealer: "Ann @ a1") --". Returns the
 * dealer's name. */
static span read_first_entry(played_hand *hand, const log_entry *entry) {
    span text = entry->text;
    unsigned number = 0;
    start_hand(hand, "pokernow", text.at);
    skip_past(&text, "#");
    hand->id.at = text.at;
    take_number(&text, &number);
    hand->id.end = text.at;
    if (take(&text, " (id: ") && find_byte(text, ')') != NULL) {
        hand->id = (span){text.at, find_byte(text, ')')};
    }
    hand->fingerprint = entry->time; /* every log counts from 1 */
    hand->rake = 0;
    if (span_length(entry->time) < sizeof hand->time) {
        memcpy(hand->time, entry->time.at, span_length(entry->time));
        char *gap = strchr(hand->time, ' '); /* as a spreadsheet saves it */
        if (gap != NULL) {
            *gap = 'T';
        }
    }
    span dealer = text;
    if (skip_past(&dealer, "(dealer: " QUOTE)) {
        text.end = dealer.at;
        drop_ending(&dealer, QUOTE ") --");
    }
    read_variant(hand, text);
    return dealer;
}

static span undouble_quotes(span name, char *decoded) {
    size_t length = 0;
    for (const char *at = name.at; at < name.end; at += *at == '"' && at + 1 < name.end ? 2 : 1) {
        if (length == MAX_PLAYER_BYTES) {
            return name; /* for add_seat to refuse */
        }
        decoded[length++] = *at;
    }
    return (span){decoded, decoded + length};
}

/* "#1 "Ann @ a1" (500) | #4 "Bob @ b2" (725)". */
static bool read_stacks(log_reader *reader, span text, span dealer) {
    played_hand *hand = reader->hand;
    do {
        unsigned number = 0;
        money stack = 0;
        if (!take(&text, "#") || !take_number(&text, &number) || !take(&text, " " QUOTE)) {
            return false;
        }
        span name = text;
        do {
            if (!skip_past(&text, QUOTE " (")) {
                return false;
            }
            name.end = text.at - strlen(QUOTE " (");
        } while (!take_money(&text, &stack) || !take(&text, ")") ||
                 !(is_empty(text) || starts_with(text, " | #")));
        const size_t index = hand->seat_count;
        const span decoded =
            index < MAX_HISTORY_SEATS ? undouble_quotes(name, hand->decoded_names[index]) : name;
        played_seat *seat = add_seat(hand, number, decoded, stack);
        if (seat == NULL) {
            return true;
        }
        seat->is_dealt_in = true;
        reader->names[index] = name;
        hand->button = spans_match(name, dealer) ? number : hand->button;
    } while (take(&text, " | "));
    return true;
}

static played_seat *take_player(const log_reader *reader, span *text) {
    for (size_t i = 0; i < reader->hand->seat_count; i++) {
        span rest = *text;
        if (take(&rest, QUOTE) && take_span(&rest, reader->names[i]) && take(&rest, QUOTE)) {
            *text = rest;
            return &reader->hand->seats[i];
        }
    }
    return NULL;
}

/* "5♣, J♠, 5♠ [3♦]". */
static bool read_cards(span text, dealt_cards *cards) {
    *cards = (dealt_cards){.count = 0};
    while (!is_empty(text)) {
        if (*text.at != '\0' && strchr(" ,.[]", *text.at) != NULL) {
            text.at++;
        } else if (!take_card(&text, cards)) {
            return false;
        }
    }
    return cards->count > 0;
}

/* A player may show one card at a time. */
static bool read_shown_cards(played_seat *seat, span text) {
    dealt_cards shown;
    const bool is_read = read_cards(text, &shown);
    dealt_cards *known = &seat->cards;
    for (size_t i = 0; is_read && i < shown.count && known->count < HR_MAX_HAND; i++) {
        if (memchr(known->at, shown.at[i], known->count) == NULL) {
            known->at[known->count++] = shown.at[i];
        }
    }
    return is_read;
}

/* Every bet is given as the player's total for the round, a call too. */
static bool read_bet(played_hand *hand, played_seat *seat, span text) {
    static const char *const bets[] = {"calls ",
                                       "bets ",
                                       "raises to ",
                                       "posts a small blind of ",
                                       "posts a missed big blind of ",
                                       "posts a straddle of ",
                                       "posts a bet of "};
    const bool is_ante = take(&text, "posts an ante of ");
    const bool is_dead = take(&text, "posts a missing small blind of ");
    const bool is_big_blind = take(&text, "posts a big blind of ");
    bool is_known = is_ante || is_dead || is_big_blind;
    for (size_t i = 0; !is_known && i < HR_COUNT_OF(bets); i++) {
        is_known = take(&text, bets[i]);
    }
    money amount = 0;
    if (!is_known || !take_money(&text, &amount)) {
        return false;
    }
    (is_ante ? post_ante : is_dead ? post_dead_blind : bet_to)(hand, seat, amount);
    take(&text, " (bomb pot bet)");
    const bool is_all_in = take(&text, " and go all in");
    take(&text, " (bomb pot bet)");
    if (is_big_blind && !is_all_in) {
        hand->big_blind = amount;
    }
    return is_empty(text);
}

static bool read_action(played_hand *hand, played_seat *seat, span text) {
    money amount = 0;
    if (equals(text, "folds")) {
        fold(hand, seat);
    } else if (equals(text, "checks")) {
        bet_to(hand, seat, seat->in_round);
    } else if (take(&text, "shows a ")) {
        return read_shown_cards(seat, text);
    } else if (take(&text, "collected ") && take_money(&text, &amount) &&
               take(&text, " from pot")) {
        seat->won = add_money(seat->won, amount);
    } else {
        return read_bet(hand, seat, text) || starts_with(text, "chooses to ") ||
               starts_with(text, "will be playing on table ");
    }
    return true;
}

static bool read_street(played_hand *hand, span text) {
    const unsigned size = take_in_any_case(&text, "flop")    ? 3
                          : take_in_any_case(&text, "turn")  ? 4
                          : take_in_any_case(&text, "river") ? 5
                                                             : 0;
    const bool is_second = take(&text, " (second run)") || take(&text, " (second board)");
    dealt_cards cards;
    if (size == 0 || !take(&text, ":") || !read_cards(text, &cards) || cards.count != size) {
        return false;
    }
    set_board(hand, is_second, cards);
    return true;
}

/* Seating, settings and the cards that would have come. A stack changes only between hands. */
static bool moves_no_chips(span text) {
    static const char *const openings[] = {"The player ",   "The admin ",   "The game's ",
                                           "WARNING: the ", "Game Config ", "Game entering ",
                                           "Undealt cards"};
    for (size_t i = 0; i < HR_COUNT_OF(openings); i++) {
        if (starts_with(text, openings[i])) {
            return true;
        }
    }
    return !has_digit(text) && !is_player(text);
}

static bool read_entry(log_reader *reader, span text, span dealer) {
    played_hand *hand = reader->hand;
    span rest = text;
    played_seat *seat = take_player(reader, &rest);
    money amount = 0;
    if (seat != NULL) {
        return take(&rest, " ") && read_action(hand, seat, rest);
    }
    if (take(&rest, "Player stacks: ")) {
        return read_stacks(reader, rest, dealer);
    }
    if (take(&rest, "Your hand is ")) {
        return read_cards(rest, &reader->own_cards);
    }
    if (take(&rest, "Uncalled bet of ") && take_money(&rest, &amount) &&
        take(&rest, " returned to ") && (seat = take_player(reader, &rest)) != NULL) {
        return_bet(hand, seat, amount);
        return true;
    }
    return read_street(hand, text) || moves_no_chips(text) ||
           contains(text, QUOTE " will be playing on table ");
}

/* Reads the entries from a hand's first to the next hand's. Cards are still shown after its end. */
static void read_entries(log_reader *reader, const log_entry *entries, size_t count) {
    played_hand *hand = reader->hand;
    const span dealer = read_first_entry(hand, entries);
    reader->own_cards.count = 0;
    size_t bytes = 0;
    bool has_ended = false;
    for (size_t i = 1; i < count && hand->state == HAND_GOOD; i++) {
        const span text = entries[i].text;
        bytes += has_ended ? 0 : span_length(text);
        if (starts_with(text, "-- ending hand #")) {
            has_ended = true;
        } else if (has_ended && !is_player(text)) {
            continue; /* table events between hands */
        } else if (start_line(hand, text) && !read_entry(reader, text, dealer)) {
            refuse_unknown_line(hand);
        } else if (bytes > MAX_HAND_BYTES) {
            refuse_long_hand(hand);
        }
    }
    if (hand->state == HAND_GOOD && !has_ended) {
        cut_off_hand(hand, false);
    }
}

static bool is_own_name(const log_reader *reader, span name) {
    for (size_t i = 0; i < reader->own_name_count; i++) {
        if (spans_match(reader->own_names[i], name)) {
            return true;
        }
    }
    return false;
}

/* The log's owner is the player who shows one of the cards of "Your hand is". */
static void learn_own_name(log_reader *reader) {
    const dealt_cards *own = &reader->own_cards;
    for (size_t i = 0; i < reader->hand->seat_count; i++) {
        const dealt_cards *shown = &reader->hand->seats[i].cards;
        if (shown->count > 0 && memchr(own->at, shown->at[0], own->count) != NULL &&
            !is_own_name(reader, reader->names[i]) && reader->own_name_count < MOST_OWN_NAMES) {
            reader->own_names[reader->own_name_count++] = reader->names[i];
        }
    }
}

static void deal_own_cards(const log_reader *reader) {
    played_seat *owner = NULL;
    size_t found = 0;
    for (size_t i = 0; i < reader->hand->seat_count; i++) {
        if (is_own_name(reader, reader->names[i])) {
            owner = &reader->hand->seats[i];
            found++;
        }
    }
    if (found == 1 && owner->cards.count < reader->own_cards.count) {
        owner->cards = reader->own_cards;
    }
}

static size_t next_hand(const log_entry *entries, size_t count, size_t from) {
    while (from < count && !starts_a_hand(&entries[from])) {
        from++;
    }
    return from;
}

static void read_file(span text, hand_receiver *to) {
    const size_t count = list_entries(text, &to->scratch);
    const log_entry *entries = (const log_entry *)to->scratch.bytes;
    const size_t first = next_hand(entries, count, 0);
    log_reader reader = {.hand = &to->hand};
    bool goes_on = true;
    for (size_t i = 0; i < first; i++) {
        if (starts_with(entries[i].text, "-- ending hand #")) {
            start_hand(reader.hand, "pokernow", entries[i].text.at);
            cut_off_hand(reader.hand, true);
            goes_on = goes_on && to->receive(to);
        }
    }
    for (size_t at = first, end = 0; at < count; at = end) {
        end = next_hand(entries, count, at + 1);
        read_entries(&reader, entries + at, end - at);
        learn_own_name(&reader);
    }
    money big_blind = NO_MONEY; /* a bomb pot has no blinds, and a short stack posts less */
    for (size_t at = first, end = 0; goes_on && at < count; at = end) {
        end = next_hand(entries, count, at + 1);
        read_entries(&reader, entries + at, end - at);
        deal_own_cards(&reader);
        big_blind = reader.hand->big_blind != NO_MONEY ? reader.hand->big_blind : big_blind;
        reader.hand->big_blind = big_blind;
        goes_on = to->receive(to);
    }
}

static bool recognises(span text) {
    log_layout layout;
    return take_header(&text, &layout);
}

const history_format pokernow_format = {recognises, NULL, NULL, read_file};
