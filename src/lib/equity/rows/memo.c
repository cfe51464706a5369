#include "lib/equity/rows/memo.h"

#include "lib/core/random.h"
#include "lib/core/tally.h"
#include "lib/equity/rows/starting_hands.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SLOTS = 1 << 18, PROBES = 8 };

/* The same for a hand in any suits. */
static uint64_t suitless_mark(uint64_t set) {
    uint64_t mark = 0;
    for (unsigned suit = 0; suit < HR_SUITS; suit++) {
        mark += hr_mix(hr_suit_faces(set, suit));
    }
    return mark;
}

static void sort_seats(const hr_known_deal *deal, uint64_t *hands, unsigned *seats) {
    uint64_t marks[HR_SEATS];
    for (unsigned seat = 0; seat < deal->players; seat++) {
        const hr_card *cards = deal->hands + (size_t)seat * deal->hand_size;
        const uint64_t hand = deal->hand_size == 2 && hr_is_starting_hand(cards)
                                  ? hr_set_of_starting_hand(cards)
                                  : hr_tally_cards(cards, deal->hand_size).bits;
        marks[seat] = suitless_mark(hand);
        unsigned place = seat;
        for (; place > 0 && marks[seats[place - 1]] > marks[seat]; place--) {
            seats[place] = seats[place - 1];
            hands[place] = hands[place - 1];
        }
        seats[place] = seat;
        hands[place] = hand;
    }
}

/* Two suits that no set tells apart keep their order. */
static bool comes_before(const uint64_t *sets, unsigned count, unsigned one, unsigned other) {
    for (unsigned i = 0; i < count; i++) {
        if (hr_suit_faces(sets[i], one) != hr_suit_faces(sets[i], other)) {
            return hr_suit_faces(sets[i], one) > hr_suit_faces(sets[i], other);
        }
    }
    return true;
}

void hr_standardize(const hr_known_deal *deal, uint64_t dead, bool keeps_suits,
                    hr_standard_deal *standard) {
    const unsigned count = HR_FIRST_HAND_SET + deal->players;
    uint64_t sets[HR_COUNT_OF(standard->sets)] = {
        [HR_DEAD_SET] = dead, [HR_BOARD_SET] = hr_tally_cards(deal->board, deal->board_size).bits};
    *standard =
        (hr_standard_deal){.players = deal->players, .random_opponents = deal->random_opponents};
    sort_seats(deal, sets + HR_FIRST_HAND_SET, standard->seats);
    unsigned places[HR_SUITS] = {0};
    for (unsigned other = 1; other < HR_SUITS; other++) {
        for (unsigned one = 0; one < other; one++) {
            places[keeps_suits || comes_before(sets, count, one, other) ? other : one]++;
        }
    }
    for (unsigned i = 0; i < count; i++) {
        standard->sets[i] = sets[i] & (hr_tally_bit(HR_JOKER) | hr_tally_bit(HR_JOKER + 1));
        for (unsigned suit = 0; suit < HR_SUITS; suit++) {
            standard->sets[i] |= (uint64_t)hr_suit_faces(sets[i], suit) << 16 * places[suit];
        }
        standard->hash = hr_mix(standard->hash + HR_GOLDEN_RATIO + standard->sets[i]);
    }
}

static size_t count_sets(const hr_memo *memo) {
    return HR_FIRST_HAND_SET + memo->players;
}

static size_t key_words(const hr_memo *memo) {
    return count_sets(memo) + 1;
}

bool hr_open_memo(hr_memo *memo, unsigned players, size_t deals) {
    *memo = (hr_memo){PTHREAD_MUTEX_INITIALIZER, players, PROBES, NULL};
    while (memo->slots < MOST_SLOTS && memo->slots / 4 < deals) {
        memo->slots *= 2;
    }
    memo->words = calloc(memo->slots * (key_words(memo) + players), sizeof *memo->words);
    return memo->words != NULL;
}

void hr_close_memo(hr_memo *memo) {
    pthread_mutex_destroy(&memo->lock);
    free(memo->words);
}

static bool holds(const hr_memo *memo, const uint64_t *slot, const hr_standard_deal *deal) {
    return memcmp(slot, deal->sets, count_sets(memo) * sizeof *slot) == 0 &&
           slot[count_sets(memo)] == deal->random_opponents;
}

/* The deal's own slot, or else an empty one, or else the one that must make room. */
static uint64_t *find_slot(const hr_memo *memo, const hr_standard_deal *deal) {
    uint64_t *slot = NULL;
    for (size_t probe = 0; probe < PROBES; probe++) {
        slot = memo->words + ((deal->hash + (size_t)PROBES * deal->random_opponents + probe) &
                              (memo->slots - 1)) *
                                 (key_words(memo) + memo->players);
        if (slot[HR_FIRST_HAND_SET] == 0 || holds(memo, slot, deal)) {
            break;
        }
    }
    return slot;
}

bool hr_recall(hr_memo *memo, const hr_standard_deal *deal, double *equities) {
    pthread_mutex_lock(&memo->lock);
    const uint64_t *slot = find_slot(memo, deal);
    const bool is_known = holds(memo, slot, deal);
    if (is_known) {
        memcpy(equities, slot + key_words(memo), deal->players * sizeof *equities);
    }
    pthread_mutex_unlock(&memo->lock);
    return is_known;
}

void hr_remember(hr_memo *memo, const hr_standard_deal *deal, const double *equities) {
    pthread_mutex_lock(&memo->lock);
    uint64_t *slot = find_slot(memo, deal);
    memcpy(slot, deal->sets, count_sets(memo) * sizeof *slot);
    slot[count_sets(memo)] = deal->random_opponents;
    memcpy(slot + key_words(memo), equities, deal->players * sizeof *equities);
    pthread_mutex_unlock(&memo->lock);
}
