/* The pots against a twin that moves one chip at a time. */
#include "support.h"

#include "lib/core/random.h"
#include "lib/showdown/seats.h"

#include <string.h>

enum { MOST_SEATS = 9, MOST_CHIPS = 40, TABLES = 30000 };

typedef struct {
    size_t count, pot_count;
    hr_player players[MOST_SEATS];
    hr_outcome outcomes[MOST_SEATS];
    hr_pot pots[MOST_SEATS];
} table;

/* Few ranks and few stakes, so that ties of both kinds are common. */
static table random_table(uint64_t seed) {
    hr_random random = hr_random_stream(5, seed);
    table t = {.count = 1 + hr_random_below(&random, MOST_SEATS)};
    const size_t sure_to_show = hr_random_below(&random, (uint32_t)t.count);
    const uint32_t stakes = 1 + hr_random_below(&random, MOST_CHIPS);
    const bool hi_lo = hr_random_below(&random, 2);
    for (size_t i = 0; i < t.count; i++) {
        t.players[i].chips = hr_random_below(&random, stakes);
        t.players[i].folded = i != sure_to_show && hr_random_below(&random, 4) == 0;
        if (!t.players[i].folded) {
            const hr_rank low = hi_lo ? (hr_rank)hr_random_below(&random, 3) : 0;
            t.outcomes[i].rank = (hr_rank)(1 + hr_random_below(&random, 3));
            t.outcomes[i].low_rank = low != 0 ? low : HR_NO_LOW;
        }
    }
    return t;
}

static uint64_t unbeaten(const table *t, uint64_t seats, hr_side side) {
    uint64_t winners = 0;
    for (size_t i = 0; i < t->count; i++) {
        const hr_rank rank = hr_side_rank(&t->outcomes[i], side);
        bool wins = (seats >> i & 1) && rank != HR_NO_LOW;
        for (size_t j = 0; j < t->count; j++) {
            wins &= !(seats >> j & 1) || hr_side_rank(&t->outcomes[j], side) >= rank;
        }
        winners |= (uint64_t)wins << i;
    }
    return winners;
}

static void open_pot(table *t, uint64_t seats) {
    t->pots[t->pot_count++] = (hr_pot){.seats = seats,
                                       .winners = unbeaten(t, seats, HR_SIDE_HIGH),
                                       .low_winners = unbeaten(t, seats, HR_SIDE_LOW)};
}

/* Round n takes everyone's n-th chip. Round 0 takes none, and opens the main pot. */
static void collect_chip_by_chip(table *t) {
    for (uint64_t round = 0; round <= MOST_CHIPS; round++) {
        uint64_t live = 0;
        size_t payers = 0;
        size_t payer = 0;
        for (size_t i = 0; i < t->count; i++) {
            if (t->players[i].chips >= round) {
                live |= (uint64_t)!t->players[i].folded << i;
                payers++;
                payer = i;
            }
        }
        if (round > 0 && payers == 1) {
            t->outcomes[payer].returned++;
            t->outcomes[payer].payout++;
            continue;
        }
        if (round == 0 || (live != 0 && live != t->pots[t->pot_count - 1].seats)) {
            open_pot(t, live);
        }
        t->pots[t->pot_count - 1].chips += round > 0 ? payers : 0;
    }
}

/* Chips go to the high and the low by turns, and round the winners of each. */
static void pay_chip_by_chip(table *t, const hr_pot *pot) {
    size_t next[2] = {0, 0};
    for (uint64_t chip = 0; chip < pot->chips; chip++) {
        const bool low = pot->low_winners != 0 && chip % 2 == 1;
        while (!((low ? pot->low_winners : pot->winners) >> (next[low] % t->count) & 1)) {
            next[low]++;
        }
        t->outcomes[next[low]++ % t->count].payout++;
    }
}

static void pay(table *t) {
    t->pot_count = hr_pay_pots(t->players, t->count, t->outcomes, t->pots);
}

TEST(pots_agree_with_the_chip_by_chip_twin) {
    size_t most_pots = 0;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        table fast = random_table(seed);
        table slow = fast;
        pay(&fast);
        collect_chip_by_chip(&slow);
        assert_int_equal(fast.pot_count, slow.pot_count);
        assert_memory_equal(fast.pots, slow.pots, sizeof fast.pots);
        for (size_t pot = 0; pot < slow.pot_count; pot++) {
            pay_chip_by_chip(&slow, &slow.pots[pot]);
        }
        for (size_t i = 0; i < fast.count; i++) {
            assert_int_equal(fast.outcomes[i].payout, slow.outcomes[i].payout);
            assert_int_equal(fast.outcomes[i].returned, slow.outcomes[i].returned);
        }
        most_pots = fast.pot_count > most_pots ? fast.pot_count : most_pots;
    }
    assert_true(most_pots >= 7);
}

TEST(payouts_sum_to_the_stakes_up_to_64_bits) {
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        table t = random_table(seed);
        hr_random random = hr_random_stream(6, seed);
        uint64_t left = UINT64_MAX;
        for (size_t i = 0; i < t.count; i++) {
            t.players[i].chips = i + 1 == t.count ? left : hr_random_next(&random) % (left / 2 + 1);
            left -= t.players[i].chips;
        }
        pay(&t);
        uint64_t paid = 0;
        for (size_t i = 0; i < t.count; i++) {
            assert_false(__builtin_add_overflow(paid, t.outcomes[i].payout, &paid));
            assert_true(!t.players[i].folded || t.outcomes[i].payout == t.outcomes[i].returned);
        }
        assert_int_equal(paid, UINT64_MAX);
    }
}

/* 5040 chips a unit divide evenly in every way that nine seats can split a half. */
TEST(shares_are_the_main_pots_payouts_without_rounding) {
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        table t = random_table(seed);
        for (size_t i = 0; i < t.count; i++) {
            t.players[i].chips = 5040;
        }
        pay(&t);
        for (size_t i = 0; t.count > 1 && i < t.count; i++) {
            const double paid = (double)t.outcomes[i].payout / (double)t.pots[0].chips;
            assert_float_equal(t.outcomes[i].share, paid, 1e-6);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pots_agree_with_the_chip_by_chip_twin),
        cmocka_unit_test(payouts_sum_to_the_stakes_up_to_64_bits),
        cmocka_unit_test(shares_are_the_main_pots_payouts_without_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
