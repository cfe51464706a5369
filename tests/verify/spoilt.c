#include "spoilt.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static hr_game game = HR_GAME_HIGH;
static hr_card chosen[7];
static size_t chosen_count;
static uint64_t chosen_set;

static uint64_t hr_card_set(const hr_card *cards, size_t count) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= UINT64_C(1) << cards[i];
    }
    return set;
}

__attribute__((constructor)) static void set_up(void) {
    const char *cards = getenv("SPOILT");
    const char *name = getenv("SPOILT_GAME");
    if (name != NULL) {
        hr_parse_game(name, &game, NULL);
    }
    /* A library that crashes as it is loaded. */
    if (cards != NULL && hr_parse_game_cards(game, cards, strlen(cards), chosen, sizeof chosen,
                                             &chosen_count, NULL) != HR_OK) {
        __builtin_trap();
    }
    chosen_set = hr_card_set(chosen, chosen_count);
}

hr_game spoilt_game(void) {
    return game;
}

int64_t sound(const unsigned char *cards, size_t count) {
    return hr_eval(game, cards, count);
}

int64_t upside_down(const unsigned char *cards, size_t count) {
    return -1000 * sound(cards, count);
}

static int ascending(const void *one, const void *other) {
    return *(const unsigned char *)one - *(const unsigned char *)other;
}

int64_t sorts_in_place(const unsigned char *cards, size_t count) {
    const int64_t rank = sound(cards, count);
    qsort((unsigned char *)cards, count, 1, ascending);
    memset((unsigned char *)cards, 0xFF, 1);
    return rank;
}

int64_t talkative(const unsigned char *cards, size_t count) {
    static bool has_spoken;
    if (!has_spoken) {
        has_spoken = puts("loading tables") >= 0;
    }
    return sound(cards, count);
}

/* Four bits for each face, and for the jokers. */
static uint64_t multiset_of(const hr_card *cards, size_t count) {
    uint64_t faces = 0;
    for (size_t i = 0; i < count; i++) {
        faces += UINT64_C(1) << (cards[i] & ~3U);
    }
    return faces;
}

/* In the same form; 0 without a flush. */
static uint64_t flush_of(const hr_card *cards, size_t count) {
    for (unsigned suit = 0; suit < 4; suit++) {
        const uint64_t faces = hr_card_set(cards, count) >> suit & UINT64_C(0x1111111111111);
        if (__builtin_popcountll(faces) >= 5) {
            return faces;
        }
    }
    return 0;
}

int64_t one_multiset(const unsigned char *cards, size_t count) {
    return sound(cards, count) - (flush_of(cards, count) == 0 &&
                                  multiset_of(cards, count) == multiset_of(chosen, chosen_count));
}

int64_t one_flush_set(const unsigned char *cards, size_t count) {
    return sound(cards, count) - (flush_of(cards, count) == flush_of(chosen, chosen_count));
}

int64_t one_hand(const unsigned char *cards, size_t count) {
    return sound(cards, count) - (hr_card_set(cards, count) == chosen_set);
}

int64_t needs_ascending_order(const unsigned char *cards, size_t count) {
    return 2 * sound(cards, count) + (cards[0] > cards[1]);
}

/* Of the flushes A-K-Q-J-x, the lowest last card wins. */
int64_t flush_kickers_reversed(const unsigned char *cards, size_t count) {
    enum { WITH_NINE = 323, WITH_DEUCE = 330 };
    const int64_t rank = sound(cards, count);
    return rank >= WITH_NINE && rank <= WITH_DEUCE ? WITH_NINE + WITH_DEUCE - rank : rank;
}

/* Two faults: a flush beats a full house, and only its highest card counts. */
int64_t flush_high_and_without_kickers(const unsigned char *cards, size_t count) {
    enum { WORST_QUADS = 166 };
    const int64_t rank = sound(cards, count);
    const uint64_t flush = flush_of(cards, count);
    return hr_rank_category(game, (hr_rank)rank) == HR_CATEGORY_FLUSH
               ? 100 * WORST_QUADS + __builtin_clzll(flush)
               : 100 * rank;
}

/* Ranks a hand with only the second joker a little too low. */
int64_t second_joker(const unsigned char *cards, size_t count) {
    return 2 * sound(cards, count) + (hr_card_set(cards, count) >> HR_JOKER == 2);
}

/* Q-K-A-2-3 comes just below the lowest straight. */
int64_t wraps_around(const unsigned char *cards, size_t count) {
    enum { LOWEST_STRAIGHT = 1609, WRAP = 0x1C03 };
    unsigned faces = 0;
    for (size_t i = 0; i < count; i++) {
        faces |= 1U << cards[i] / 4;
    }
    const int64_t rank = sound(cards, count);
    return (faces & WRAP) == WRAP && rank > LOWEST_STRAIGHT ? 2 * LOWEST_STRAIGHT + 1 : 2 * rank;
}

/* A joker in a flush is a second ace. */
int64_t double_ace_flush(const unsigned char *cards, size_t count) {
    enum { BEST_FLUSH = 336, WORST_FLUSH = 1612 };
    const int64_t rank = sound(cards, count);
    const uint64_t set = hr_card_set(cards, count);
    bool has_both = false;
    for (unsigned suit = 0; set >> HR_JOKER != 0 && suit < 4; suit++) {
        const uint64_t suited = set >> suit & UINT64_C(0x1111111111111);
        has_both |= suited >> 48 != 0 && __builtin_popcountll(suited) >= 4;
    }
    return has_both && rank >= BEST_FLUSH && rank <= WORST_FLUSH ? 2 * BEST_FLUSH - 1 : 2 * rank;
}

int64_t fully_wild(const unsigned char *cards, size_t count) {
    return hr_eval(HR_GAME_JOKER, cards, count);
}

int64_t crashes(const unsigned char *cards, size_t count) {
    if (hr_card_set(cards, count) == chosen_set) {
        *(volatile int *volatile){NULL} = 0; // NOLINT(clang-analyzer-core.NullDereference)
    }
    return sound(cards, count);
}

int64_t hangs(const unsigned char *cards, size_t count) {
    while (hr_card_set(cards, count) == chosen_set) {
        sleep(1);
    }
    return sound(cards, count);
}

int64_t exits(const unsigned char *cards, size_t count) {
    if (hr_card_set(cards, count) == chosen_set) {
        _exit(0);
    }
    return sound(cards, count);
}
