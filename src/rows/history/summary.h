/* Players' winnings over many hands. Workers list each hand's results, and a ledger takes those
 * lists in order, so that its sums never depend on the threads. */
#pragma once

#include "rows/history/key_set.h"
#include "rows/history/table.h"
#include "rows/source/failure.h"

extern const history_columns summary_columns;

/* One player's result in one hand. */
typedef struct {
    uint64_t time; /* a key that sorts in time order */
    money net, adjusted, big_blind;
    char currency[4];
    uint32_t hand; /* its number in the input, which the ledger sets */
} hand_result;

/* Lists the results of the seats whose bits are set. False if the hand's winnings are not known. */
bool list_results(const played_hand *hand, uint32_t seats, buffer *list);

/* Starts as zeros, but for the first field. */
typedef struct {
    bool keeps_results; /* for the picture, in place of the sums */
    key_set hands, players;
    uint64_t repeats;
    buffer accounts, names;
    buffer results; /* of hand_result */
} ledger;

bool enter_results(ledger *book, const buffer *list, failure *why);

/* Writes a row for each player and currency, those with the most hands first. No results may be
 * entered afterwards. */
void add_summary_rows(ledger *book, table_style style, buffer *out);

void close_ledger(ledger *book);
