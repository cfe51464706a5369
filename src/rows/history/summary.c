#include "rows/history/summary.h"

#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const history_column columns[] = {{"player", TYPE_TEXT},         {"currency", TYPE_TEXT},
                                         {"hands", TYPE_COUNT},         {"net", TYPE_MONEY},
                                         {"adjusted", TYPE_MONEY},      {"net_bb100", TYPE_MONEY},
                                         {"adjusted_bb100", TYPE_MONEY}};

const history_columns summary_columns = {columns, HR_COUNT_OF(columns)};

/* In a list, each is followed by the player's name. */
typedef struct {
    hand_result result;
    uint64_t hand_key, player_key;
    uint32_t name_length;
    bool starts_hand;
} listed_result;

typedef struct {
    span name;
    size_t name_at, name_length; /* in the ledger's names, which move as they grow */
    char currency[4];
    uint64_t hands, hands_with_blinds;
    money net, adjusted;
    double net_blinds, adjusted_blinds;
} account;

static uint64_t hash_span(span text, uint64_t seed) {
    return XXH3_64bits_withSeed(text.at, span_length(text), seed);
}

/* The digits of "2024-03-09T20:15:00.250", with zeros for any that are missing. */
static uint64_t order_of_time(const char *time) {
    uint64_t order = 0;
    for (int digits = 0; digits < 17; digits++) {
        while (*time != '\0' && !hr_is_digit(*time)) {
            time++;
        }
        order = 10 * order + (*time != '\0' ? (uint64_t)(*time++ - '0') : 0);
    }
    return order;
}

bool list_results(const played_hand *hand, uint32_t seats, buffer *list) {
    listed_result entry = {.result = {order_of_time(hand->time), .big_blind = hand->big_blind},
                           .starts_hand = true};
    memcpy(entry.result.currency, hand->currency, sizeof hand->currency);
    entry.hand_key =
        hash_span(hand->fingerprint, hash_span(hand->id, hash_span(span_of(hand->site), 0)));
    const uint64_t currency_key = hash_span(span_of(hand->currency), 0);
    for (; seats != 0; seats &= seats - 1, entry.starts_hand = false) {
        const played_seat *seat = &hand->seats[__builtin_ctz(seats)];
        const money won = hand->states_winnings ? seat->won : seat->due;
        if (won == NO_MONEY) {
            return false;
        }
        /* A cash-out is a bet on the cards to come, so it goes with the rest of the luck. */
        entry.result.net = won + seat->cashed_out - seat->put_in;
        entry.result.adjusted =
            hand->is_adjusted ? seat->expected - seat->put_in : entry.result.net;
        entry.player_key = hash_span(seat->name, currency_key);
        entry.name_length = (uint32_t)span_length(seat->name);
        buffer_add_bytes(list, &entry, sizeof entry);
        buffer_add_bytes(list, seat->name.at, entry.name_length);
    }
    return true;
}

static account *account_for(ledger *book, const listed_result *entry, const char *name) {
    const size_t known = count_keys(&book->players);
    const size_t number = number_key(&book->players, entry->player_key);
    if (number == known) {
        account opened = {.name_at = book->names.length, .name_length = entry->name_length};
        memcpy(opened.currency, entry->result.currency, sizeof opened.currency);
        buffer_add_bytes(&book->accounts, &opened, sizeof opened);
        buffer_add_bytes(&book->names, name, entry->name_length);
    }
    const bool has_failed = number == SIZE_MAX || book->accounts.failed || book->names.failed;
    return has_failed ? NULL : (account *)book->accounts.bytes + number;
}

static bool enter_result(ledger *book, listed_result *entry, const char *name, failure *why) {
    const hand_result *result = &entry->result;
    if (book->keeps_results) {
        entry->result.hand = (uint32_t)count_keys(&book->hands);
        buffer_add_bytes(&book->results, result, sizeof *result);
        return !book->results.failed || fail_no_memory(why);
    }
    account *sums = account_for(book, entry, name);
    if (sums == NULL) {
        return fail_no_memory(why);
    }
    sums->hands++;
    sums->net += result->net;
    sums->adjusted += result->adjusted;
    if (result->big_blind > 0) {
        sums->hands_with_blinds++;
        sums->net_blinds += (double)result->net / (double)result->big_blind;
        sums->adjusted_blinds += (double)result->adjusted / (double)result->big_blind;
    }
    return (llabs(sums->net) < 10 * TOO_MUCH_MONEY &&
            llabs(sums->adjusted) < 10 * TOO_MUCH_MONEY) ||
           fail_input(why, FAILURE_DATA, HR_HINT_NONE,
                      "a player's total exceeds the limit of a hundred trillion");
}

bool enter_results(ledger *book, const buffer *list, failure *why) {
    bool is_repeat = false;
    listed_result entry;
    for (size_t at = 0; at < list->length; at += sizeof entry + entry.name_length) {
        memcpy(&entry, list->bytes + at, sizeof entry);
        if (entry.starts_hand) {
            const size_t known = count_keys(&book->hands);
            const size_t number = number_key(&book->hands, entry.hand_key);
            if (number == SIZE_MAX) {
                return fail_no_memory(why);
            }
            is_repeat = number < known;
            book->repeats += is_repeat;
        }
        if (!is_repeat && !enter_result(book, &entry, list->bytes + at + sizeof entry, why)) {
            return false;
        }
    }
    return true;
}

static int compare_accounts(const void *first, const void *second) {
    const account *one = first;
    const account *other = second;
    if (one->hands != other->hands) {
        return one->hands > other->hands ? -1 : 1;
    }
    const int by_length = (int)one->name_length - (int)other->name_length;
    const int by_name =
        memcmp(one->name.at, other->name.at, by_length < 0 ? one->name_length : other->name_length);
    return by_name != 0     ? by_name
           : by_length != 0 ? by_length
                            : strcmp(one->currency, other->currency);
}

/* To two decimals. */
static history_cell per_hundred_hands(double blinds, uint64_t hands) {
    const double rate = 100 * blinds / (double)(hands > 0 ? hands : 1);
    const bool has_value = hands > 0 && fabs(rate) < (double)TOO_MUCH_MONEY / ONE_UNIT;
    return number_cell(has_value ? llround(100 * rate) * ONE_CENT : NO_MONEY);
}

void add_summary_rows(ledger *book, table_style style, buffer *out) {
    account *accounts = (account *)book->accounts.bytes;
    const size_t count = book->accounts.length / sizeof *accounts;
    for (size_t i = 0; i < count; i++) {
        const char *name = book->names.bytes + accounts[i].name_at;
        accounts[i].name = (span){name, name + accounts[i].name_length};
    }
    if (count > 0) {
        qsort(accounts, count, sizeof *accounts, compare_accounts);
    }
    for (size_t i = 0; i < count; i++) {
        const account *sums = &accounts[i];
        const history_cell cells[HR_COUNT_OF(columns)] = {
            text_cell(sums->name),
            text_cell(span_of(sums->currency)),
            number_cell((int64_t)sums->hands),
            number_cell(sums->net),
            number_cell(sums->adjusted),
            per_hundred_hands(sums->net_blinds, sums->hands_with_blinds),
            per_hundred_hands(sums->adjusted_blinds, sums->hands_with_blinds)};
        add_table_row(&(row_group){summary_columns, style, out, .with_cents = true}, cells);
    }
}

void close_ledger(ledger *book) {
    free_key_set(&book->hands);
    free_key_set(&book->players);
    buffer_free(&book->accounts);
    buffer_free(&book->names);
    buffer_free(&book->results);
}
