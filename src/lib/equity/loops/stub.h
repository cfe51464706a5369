/* A card is drawn as its place among the cards that are left, so no draw can clash. Putting the
 * earlier cards back, last first, turns places into card numbers. Every step treats all deals
 * alike, and the compiler turns each into vector code. */
#pragma once

#include "lib/equity/loops/draws.h"

/* Exactly uniform below `bound`: Lemire's multiply and reject, on 16 bits. */
static void draw_places(hr_random *random, uint16_t bound, int8_t *restrict places) {
    enum { STRETCH = 64 };
    const uint16_t unfair = (uint16_t)(0x10000U % bound);
    uint16_t bits[HR_BATCH];
    fill_with_bits(random, bits, sizeof bits[0], HR_BATCH);
    for (size_t start = 0; start < HR_BATCH; start += STRETCH) {
        uint16_t rejected = 0;
        for (size_t i = start; i < start + STRETCH; i++) {
            places[i] = (int8_t)((uint32_t)bits[i] * bound >> 16);
            rejected += (uint16_t)(bits[i] * bound) < unfair;
        }
        for (size_t i = start; rejected > 0; i++) {
            if ((uint16_t)(bits[i] * bound) < unfair) {
                places[i] = (int8_t)hr_random_below(random, bound);
                rejected--;
            }
        }
    }
}

static int8_t *column_at(hr_batch *batch, unsigned column) {
    return (int8_t *)batch->columns[column];
}

/* Where a range's card stood among the cards that the earlier ones left. */
static void find_places(const hr_stub_dealer *dealer, hr_batch *batch, unsigned which,
                        int8_t *restrict places) {
    const int8_t *cards = column_at(batch, dealer->taken[which]);
    memcpy(places, cards, HR_BATCH);
    for (unsigned earlier = 0; earlier < which; earlier++) {
        const int8_t *other = column_at(batch, dealer->taken[earlier]);
        for (size_t i = 0; i < HR_BATCH; i++) {
            places[i] = (int8_t)(places[i] - (other[i] < cards[i]));
        }
    }
    for (unsigned earlier = 0; earlier < dealer->gone_count; earlier++) {
        const int8_t other = (int8_t)dealer->gone[earlier];
        for (size_t i = 0; i < HR_BATCH; i++) {
            places[i] = (int8_t)(places[i] - (other < cards[i]));
        }
    }
}

/* Puts a card back at `places`, under the open columns from `first` on. */
static void put_back(const hr_stub_dealer *dealer, const int8_t *restrict places, unsigned first,
                     hr_batch *batch) {
    for (unsigned later = first; later < dealer->open_count; later++) {
        int8_t *restrict column = column_at(batch, dealer->open[later]);
        for (size_t i = 0; i < HR_BATCH; i++) {
            column[i] = (int8_t)(column[i] + (column[i] >= places[i]));
        }
    }
}

static void deal_stub(const hr_stub_dealer *dealer, hr_random *random, hr_batch *batch) {
    const unsigned left = dealer->deck_end - dealer->gone_count - dealer->taken_count;
    for (unsigned i = dealer->open_count; i-- > 0;) {
        int8_t *column = column_at(batch, dealer->open[i]);
        draw_places(random, (uint16_t)(left - i), column);
        put_back(dealer, column, i + 1, batch);
    }
    int8_t places[HR_BATCH];
    for (unsigned i = dealer->taken_count; i-- > 0;) {
        find_places(dealer, batch, i, places);
        put_back(dealer, places, 0, batch);
    }
    /* As if taken from the top down, so that each one's place was its own number. */
    for (unsigned i = 0; i < dealer->gone_count; i++) {
        memset(places, dealer->gone[i], HR_BATCH);
        put_back(dealer, places, 0, batch);
    }
}
