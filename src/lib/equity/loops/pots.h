/* From lists of ranks, one list a player and one column a deal, to shares of the pot. */
#pragma once

#include "lib/equity/loops/lanes.h"
#include "lib/equity/loops/loops.h"

/* All ones if true: what a vector comparison gives. */
static inline int16_t mask(bool condition) {
    return (int16_t)-condition;
}

enum { RANK_LANES = LANE_BYTES / sizeof(hr_rank) };

/* Shifted, so that signed comparisons put HR_NO_LOW last. */
HR_INLINE rank_lanes load_standings(const hr_rank *ranks) {
    return *(const rank_lanes *)ranks ^ INT16_MIN;
}

HR_INLINE rank_lanes lesser(rank_lanes a, rank_lanes b) {
    const rank_lanes is_less = (rank_lanes)(a < b);
    return (a & is_less) | (b & ~is_less);
}

/* For one vector of deals, from column `first` of the shares on. */
HR_INLINE void split_some(const hr_rank *const *ranks, size_t from, unsigned players, size_t first,
                          hr_shares *shares) {
    static const int16_t share_of[HR_SEATS + 1] = {0,          HR_POT,     HR_POT / 2, HR_POT / 3,
                                                   HR_POT / 4, HR_POT / 5, HR_POT / 6, HR_POT / 7,
                                                   HR_POT / 8, HR_POT / 9, HR_POT / 10};
    rank_lanes best =
        (rank_lanes){0} + (INT16_MAX - 1); /* worse than any rank, and equal to none */
    for (unsigned seat = 0; seat < players; seat++) {
        best = lesser(best, load_standings(ranks[seat] + from));
    }
    rank_lanes winners = {0};
    for (unsigned seat = 0; seat < players; seat++) {
        winners -= (rank_lanes)(load_standings(ranks[seat] + from) == best);
    }
    rank_lanes each = {0};
    for (int16_t count = 1; count <= (int16_t)players; count++) { /* vectors cannot divide */
        each |= share_of[count] & (rank_lanes)(winners == count);
    }
    for (unsigned seat = 0; seat < players; seat++) {
        *(rank_lanes *)(shares->of[seat] + first) =
            each & (rank_lanes)(load_standings(ranks[seat] + from) == best);
    }
}

static void split_pots(const hr_rank *const *ranks, unsigned players, size_t deals,
                       hr_shares *shares) {
    size_t first = 0;
    for (; first + RANK_LANES <= deals; first += RANK_LANES) {
        split_some(ranks, first, players, first, shares);
    }
    if (first < deals) {
        hr_rank padded[HR_SEATS][RANK_LANES] = {{0}};
        const hr_rank *rest[HR_SEATS];
        for (unsigned seat = 0; seat < players; seat++) {
            rest[seat] =
                memcpy(padded[seat], ranks[seat] + first, (deals - first) * sizeof(hr_rank));
        }
        split_some(rest, 0, players, first, shares);
    }
}

static void count_shares(const int16_t *shares, size_t deals, int16_t pot, uint64_t scale,
                         hr_count *count) {
    enum { STRETCH = 64 }; /* this many squares fit 31 bits */
    uint16_t wins = 0;
    uint16_t paid = 0;
    int32_t total = 0;
    for (size_t i = 0; i < deals; i++) {
        wins += shares[i] == pot;
        paid += shares[i] > 0;
        total += shares[i];
    }
    count->wins += wins;
    count->ties += (uint64_t)(paid - wins);
    count->shares += (uint64_t)total * scale;
    for (size_t start = 0; start < deals; start += STRETCH) {
        const size_t end = start + STRETCH < deals ? start + STRETCH : deals;
        int32_t squares = 0;
        for (size_t i = start; i < end; i++) {
            squares += shares[i] * shares[i];
        }
        count->squares += (uint64_t)squares * scale * scale;
    }
}

static void score_batch(const hr_rank *const *ranks, unsigned players, const int16_t *ways,
                        size_t columns, int64_t sign, hr_score *scores) {
    hr_shares shares;
    split_pots(ranks, players, columns, &shares);
    for (unsigned seat = 0; seat < players; seat++) {
        const int16_t *share = shares.of[seat];
        int32_t wins = 0;
        int32_t paid = 0;
        int32_t total = 0;
        for (size_t i = 0; i < columns; i++) {
            wins += ways[i] * mask(share[i] == HR_POT);
            paid += ways[i] * mask(share[i] > 0);
            total += ways[i] * share[i];
        }
        scores[seat].wins -= sign * wins;
        scores[seat].ties -= sign * (paid - wins);
        scores[seat].shares += sign * total;
    }
}

/* Two players need no pots: one comparison settles a column. */
static void score_heads_up(const int16_t *first, const int16_t *second, const int16_t *ways,
                           size_t columns, int64_t sign, hr_score *scores) {
    int32_t first_wins = 0;
    int32_t second_wins = 0;
    int32_t ties = 0;
    for (size_t i = 0; i < columns; i++) {
        first_wins += ways[i] * mask(first[i] < second[i]);
        second_wins += ways[i] * mask(second[i] < first[i]);
        ties += ways[i] * mask(first[i] == second[i]);
    }
    const int64_t wins[2] = {first_wins, second_wins};
    for (unsigned seat = 0; seat < 2; seat++) {
        scores[seat].wins -= sign * wins[seat];
        scores[seat].ties -= sign * ties;
        scores[seat].shares -= sign * (2 * wins[seat] + ties) * (HR_POT / 2);
    }
}

static void score_columns(const hr_rank *const *ranks, unsigned players, const int16_t *ways,
                          size_t columns, int64_t sign, hr_score *scores) {
    if (players == 2) {
        score_heads_up((const int16_t *)ranks[0], (const int16_t *)ranks[1], ways, columns, sign,
                       scores);
        return;
    }
    for (size_t done = 0; done < columns; done += HR_BATCH) {
        const hr_rank *rest[HR_SEATS] = {NULL};
        for (unsigned seat = 0; seat < players; seat++) {
            rest[seat] = ranks[seat] + done;
        }
        const size_t count = columns - done < HR_BATCH ? columns - done : HR_BATCH;
        score_batch(rest, players, ways + done, count, sign, scores);
    }
}
