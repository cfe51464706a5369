/* From lists of ranks, one list a player and one column a deal, to shares of the pot. */
#pragma once

#include "lib/equity/loops/loops.h"

#include <string.h>

/* All ones if true: what a vector comparison gives. */
static inline int16_t mask(bool condition) {
    return (int16_t)-condition;
}

static void find_best(const hr_rank *const *ranks, unsigned players, size_t deals,
                      hr_rank *restrict best) {
    for (size_t i = 0; i < deals; i++) {
        best[i] = HR_NO_LOW - 1; /* worse than any rank, and never equal to one */
    }
    for (unsigned seat = 0; seat < players; seat++) {
        const hr_rank *own = ranks[seat];
        for (size_t i = 0; i < deals; i++) {
            best[i] = own[i] < best[i] ? own[i] : best[i];
        }
    }
}

static void split_pots(const hr_rank *const *ranks, unsigned players, size_t deals, hr_shares *shares) {
    hr_rank best[HR_BATCH];
    int16_t winners[HR_BATCH];
    int16_t each[HR_BATCH];
    find_best(ranks, players, deals, best);
    memset(winners, 0, deals * sizeof *winners);
    memset(each, 0, deals * sizeof *each);
    for (unsigned seat = 0; seat < players; seat++) {
        const hr_rank *own = ranks[seat];
        for (size_t i = 0; i < deals; i++) {
            winners[i] = (int16_t)(winners[i] + (own[i] == best[i]));
        }
    }
    /* Vectors cannot divide integers. */
    for (int16_t count = 1; count <= (int16_t)players; count++) {
        const int16_t share = (int16_t)(HR_POT / count);
        for (size_t i = 0; i < deals; i++) {
            each[i] = (int16_t)(each[i] | (share & mask(winners[i] == count)));
        }
    }
    for (unsigned seat = 0; seat < players; seat++) {
        const hr_rank *own = ranks[seat];
        for (size_t i = 0; i < deals; i++) {
            shares->of[seat][i] = (int16_t)(each[i] & mask(own[i] == best[i]));
        }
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
