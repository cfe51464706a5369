/* Incremental ranking, for the caller's own loops: a hand is a small value, built card by card.
 *
 * All of it is inline and needs no set-up. Ranks are those of HR_GAME_HIGH. Build a board's hand
 * once, and add each player's cards to a copy of it. */
#ifndef HANDRANK_HAND_H
#define HANDRANK_HAND_H

#include <handrank/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The fields are private, and their values may differ between releases: store cards, not hands.
 * All zeros is the empty hand. */
typedef struct {
    uint64_t key;      /* the sum of the cards' keys */
    uint64_t cards;    /* a bit for each card number */
    uint64_t repeated; /* a separate field, so that unchecked code can optimise it away */
} hr_hand;

static inline hr_hand hr_hand_empty(void);

/* Adds a card, or all the cards of another hand. These two accept duplicates and numbers that are
 * not cards; hr_hand_rank then returns 0. */
static inline hr_hand hr_hand_add(hr_hand hand, hr_card card);
static inline hr_hand hr_hand_join(hr_hand one, hr_hand other);

/* The hand's rank, or 0 unless it has 5 to 7 different cards. */
static inline hr_rank hr_hand_rank(hr_hand hand);

/* The same for a hand that you know to be valid. An invalid hand gives a meaningless rank, but
 * never an out-of-bounds read. */
static inline hr_rank hr_hand_rank_unchecked(hr_hand hand);

/* ---- The rest is private ----
 *
 * Compiled programs depend on this layout and the arithmetic below, so neither can change. A new
 * layout would need a new symbol name. The tables' contents can change. From its lowest bit, a key
 * has a column (16 bits), a row (14 bits), the number of cards (10 bits, where a non-card counts 8)
 * and 7 for each card of a suit (6 bits a suit). The count's lowest two bits serve as part of the
 * row. */
struct hr_hand_layout_v1 {
    uint64_t keys[256];
    hr_rank flushes[8192];
    hr_rank ranks[147456]; /* 0 for fewer than five cards */
    uint32_t rows[65536];  /* where each starts in `ranks`, less its own part of the key */
};
extern HR_API const struct hr_hand_layout_v1 hr_hand_tables_v1;

#define HR_HAND_FLUSH_ UINT64_C(0x8208200000000000)
#define HR_HAND_TOO_MANY_ UINT64_C(0xFE00000000)

#ifdef __cplusplus
#define HR_HAND_LOW_HALF_(word) static_cast<uint32_t>(word)
#else
#define HR_HAND_LOW_HALF_(word) ((uint32_t)(word))
#endif

/* With a higher probability, compilers replace the branch with slower branch-free code. */
#ifdef __has_builtin
#if __has_builtin(__builtin_expect_with_probability)
#define HR_HAND_RARELY_(condition) __builtin_expect_with_probability(!!(condition), 1, 0.001)
#endif
#endif
#ifndef HR_HAND_RARELY_
#define HR_HAND_RARELY_(condition) (condition)
#endif

static inline hr_hand hr_hand_empty(void) {
    const hr_hand empty = {0, 0, 0};
    return empty;
}

static inline hr_hand hr_hand_join(hr_hand one, hr_hand other) {
    hr_hand both = {one.key + other.key, one.cards | other.cards, one.repeated | other.repeated};
    if (HR_HAND_RARELY_(one.cards & other.cards)) {
        both.repeated = 1;
    }
    return both;
}

/* Sets the card's bit, and tells whether it was set before. One x86 instruction does both, but GCC
 * finds it only for a number that it knows to be below 64. */
static inline int hr_hand_test_and_set_(uint64_t *cards, uint64_t card) {
#if defined(__x86_64__) && defined(__GCC_ASM_FLAG_OUTPUTS__) && !defined(__clang__)
    if (!__builtin_constant_p(card < 64)) {
        int was_set;
        __asm__("bts {%2, %0|%0, %2}" : "+r"(*cards), "=@ccc"(was_set) : "r"(card));
        return was_set;
    }
#endif
    const uint64_t before = *cards;
    *cards |= UINT64_C(1) << (card & 63);
    return *cards == before;
}

static inline hr_hand hr_hand_add(hr_hand hand, hr_card card) {
    const uint64_t number = card; /* widened once, for both uses */
    if (HR_HAND_RARELY_(hr_hand_test_and_set_(&hand.cards, number))) {
        hand.repeated = 1;
    }
    hand.key += hr_hand_tables_v1.keys[number];
    return hand;
}

/* One product turns the suit's mark into its number. The other folds that suit's cards, every
 * fourth bit, into 13 bits. */
static inline hr_rank hr_hand_flush_(hr_hand hand) {
    const uint32_t mark = HR_HAND_LOW_HALF_(hand.key >> 45) & 0x41041;
    const uint64_t suited = hand.cards >> (mark * 0x1083000 >> 30) & UINT64_C(0x1111111111111);
    return hr_hand_tables_v1.flushes[suited * UINT64_C(0x8004002001000) >> 51];
}

static inline hr_rank hr_hand_plain_(hr_hand hand) {
    const uint32_t place = HR_HAND_LOW_HALF_(hand.key);
    return hr_hand_tables_v1.ranks[hr_hand_tables_v1.rows[place >> 16] + place];
}

static inline hr_rank hr_hand_rank_unchecked(hr_hand hand) {
    if (HR_HAND_RARELY_(hand.key & HR_HAND_FLUSH_)) {
        return hr_hand_flush_(hand);
    }
    return hr_hand_plain_(hand);
}

static inline hr_rank hr_hand_rank(hr_hand hand) {
    if (HR_HAND_RARELY_(hand.repeated)) {
        return 0;
    }
    if (HR_HAND_RARELY_(hand.key & (HR_HAND_FLUSH_ | HR_HAND_TOO_MANY_))) {
        return HR_HAND_RARELY_(hand.key & HR_HAND_TOO_MANY_) ? 0 : hr_hand_flush_(hand);
    }
    return hr_hand_plain_(hand);
}

#ifdef __cplusplus
}
#endif

#endif
