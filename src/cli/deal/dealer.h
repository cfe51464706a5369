/* Makes and writes the rows that `deal` was asked for. */
#ifndef HANDRANK_CLI_DEAL_DEALER_H
#define HANDRANK_CLI_DEAL_DEALER_H

#include "lib/core/games.h"

typedef struct {
    hr_game game;
    size_t width; /* cards in a row */
    bool as_npy;
    unsigned threads;
    bool every_hand;      /* in place of all the rows below */
    const hr_card *given; /* these rows come first */
    size_t given_rows;
    uint64_t seed, random_rows;
} deal_order;

/* Exits if the output fails. */
void write_deals(const deal_order *order);

#endif
