/* A card is drawn as its place among the cards that are left, so no draw can clash. Putting the
 * earlier cards back, last first, turns places into card numbers. */
#pragma once

#include "lib/equity/loops/draws.h"
#include "lib/equity/loops/lanes.h"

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

/* One card, or its place, in as many deals as stay in registers. */
enum { VECTORS = 4, DEALS_A_STEP = VECTORS * LANE_BYTES };
typedef struct {
    card_lanes at[VECTORS];
} card_block;

HR_INLINE card_lanes *block_at(hr_batch *batch, unsigned column, size_t first) {
    return (card_lanes *)(batch->columns[column] + first);
}

/* Where a range's card stood among the cards that the earlier ones left. */
HR_INLINE card_block find_place(const hr_stub_dealer *dealer, hr_batch *batch, unsigned which,
                                size_t first) {
    const card_lanes *card = block_at(batch, dealer->taken[which], first);
    card_block place;
    HR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        place.at[i] = card[i];
    }
    for (unsigned earlier = 0; earlier < which; earlier++) {
        const card_lanes *other = block_at(batch, dealer->taken[earlier], first);
        HR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            place.at[i] += (card_lanes)(other[i] < card[i]);
        }
    }
    for (unsigned earlier = 0; earlier < dealer->gone_count; earlier++) {
        HR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            place.at[i] += (card_lanes)((int8_t)dealer->gone[earlier] < card[i]);
        }
    }
    return place;
}

/* Turns a place into a card. `below` has each earlier card's place less one, as vectors have no
 * "at least". */
HR_INLINE void put_back(const card_block *below, unsigned count, card_lanes *place) {
    card_block card;
    HR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        card.at[i] = place[i];
    }
    while (count-- > 0) {
        HR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            card.at[i] -= (card_lanes)(card.at[i] > below[count].at[i]);
        }
    }
    HR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        place[i] = card.at[i];
    }
}

HR_INLINE void store_less_one(const card_lanes *place, card_block *below) {
    HR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        below->at[i] = place[i] - 1;
    }
}

static void deal_stub(const hr_stub_dealer *dealer, hr_random *random, hr_batch *batch) {
    const unsigned left = dealer->deck_end - dealer->gone_count - dealer->taken_count;
    for (unsigned i = dealer->open_count; i-- > 0;) {
        draw_places(random, (uint16_t)(left - i), (int8_t *)batch->columns[dealer->open[i]]);
    }
    _Alignas(LANE_BYTES) card_block below[HR_LARGEST_DECK];
    /* As if taken from the top down, so that each one's place was its own number. */
    for (unsigned i = 0; i < dealer->gone_count; i++) {
        memset(&below[dealer->gone_count - 1 - i], dealer->gone[i] - 1, sizeof below[0]);
    }
    for (size_t first = 0; first < HR_BATCH; first += DEALS_A_STEP) {
        unsigned count = dealer->gone_count;
        for (unsigned i = 0; i < dealer->taken_count; i++) {
            const card_block place = find_place(dealer, batch, i, first);
            store_less_one(place.at, &below[count++]);
        }
        for (unsigned i = 0; i < dealer->open_count; i++) {
            card_lanes *place = block_at(batch, dealer->open[i], first);
            store_less_one(place, &below[count]);
            put_back(below, count++, place);
        }
    }
}
