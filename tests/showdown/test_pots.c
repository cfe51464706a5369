/* The pots against a twin that moves one chip at a time. */
#include "support.h"

#include "lib/core/random.h"
#include "lib/showdown/seats.h"

#include <math.h>
#include <string.h>

enum { MOST_SEATS = 9, MOST_CHIPS = 40, TABLES = 30000 };

typedef struct {
    size_t count, pot_count;
    uint64_t antes, rake, mucked;
    hr_odd_chips odd_chips;
    hr_player players[MOST_SEATS];
    hr_outcome outcomes[MOST_SEATS];
    hr_pot pots[MOST_SEATS];
} table;

/* The rake stays within the pots, and at most one mucked seat has a stake above a shown hand's. */
static void add_rake_and_mucks(table *t, size_t sure_to_show, hr_random *random) {
    uint64_t total = t->antes;
    uint64_t most = 0;
    bool may_be_above = true;
    for (size_t i = 0; i < t->count; i++) {
        total += t->players[i].chips;
        most = t->players[i].chips > most ? t->players[i].chips : most;
        const bool is_above = t->players[i].chips > t->players[sure_to_show].chips;
        if (i != sure_to_show && !t->players[i].folded && (may_be_above || !is_above) &&
            hr_random_below(random, 3) == 0) {
            may_be_above &= !is_above;
            t->mucked |= hr_seat_bit(i);
            t->outcomes[i] = (hr_outcome){0};
        }
    }
    t->rake = hr_random_below(random, (uint32_t)(total - most) + 1);
}

/* Few ranks and few stakes, so that ties of both kinds are common. */
static table random_table(uint64_t seed) {
    hr_random random = hr_random_stream(5, seed);
    table t = {.count = 1 + hr_random_below(&random, MOST_SEATS)};
    const size_t sure_to_show = hr_random_below(&random, (uint32_t)t.count);
    const uint32_t stakes = 1 + hr_random_below(&random, MOST_CHIPS);
    const bool hi_lo = hr_random_below(&random, 2);
    t.antes = seed % 3 == 0 ? hr_random_below(&random, 12) : 0;
    for (size_t i = 0; i < t.count; i++) {
        t.players[i].chips = hr_random_below(&random, stakes);
        t.players[i].folded = i != sure_to_show && hr_random_below(&random, 4) == 0;
        if (!t.players[i].folded) {
            const hr_rank low = hi_lo ? (hr_rank)hr_random_below(&random, 3) : 0;
            t.outcomes[i].rank = (hr_rank)(1 + hr_random_below(&random, 3));
            t.outcomes[i].low_rank = low != 0 ? low : HR_NO_LOW;
        }
    }
    t.odd_chips = hr_random_below(&random, 2) == 0 ? HR_ODD_CHIPS_SPREAD : HR_ODD_CHIPS_FIRST;
    if (hr_random_below(&random, 2) == 0) {
        add_rake_and_mucks(&t, sure_to_show, &random);
    }
    return t;
}

static uint64_t unbeaten(const table *t, uint64_t seats, hr_side side) {
    if ((seats & ~t->mucked) == 0) {
        return side == HR_SIDE_HIGH ? seats : 0;
    }
    seats &= ~t->mucked;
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
        t->pots[t->pot_count - 1].chips += round > 0 ? payers : t->antes;
    }
}

/* The first of these seats that has had the fewest chips; among equals, the fewest odd chips. */
static size_t next_in_line(uint64_t seats, const uint64_t *had, const unsigned *odd_chips) {
    size_t best = hr_first_seat(seats);
    for (size_t i = best; i < MOST_SEATS; i++) {
        if ((seats >> i & 1) &&
            (had[i] < had[best] || (had[i] == had[best] && odd_chips[i] < odd_chips[best]))) {
            best = i;
        }
    }
    return best;
}

/* One of `parts` parts of a pot goes round its winners. Whoever ends above the exact due has had an
 * odd chip. */
static void pay_part(table *t, uint64_t chips, uint64_t winners, uint64_t pot, uint64_t parts,
                     unsigned *odd_chips) {
    uint64_t had[MOST_SEATS] = {0};
    for (; chips > 0; chips--) {
        had[next_in_line(winners, had, odd_chips)]++;
    }
    for (size_t i = 0; i < t->count; i++) {
        t->outcomes[i].payout += had[i];
        odd_chips[i] +=
            t->odd_chips == HR_ODD_CHIPS_SPREAD && had[i] * parts * hr_count_seats(winners) > pot;
    }
}

/* The high's chips, and then the low's, on one of the boards of a pot of `whole` chips. */
static void pay_chip_by_chip(table *t, const hr_pot *part, uint64_t whole, uint64_t boards,
                             unsigned *odd_chips) {
    const uint64_t halves = part->low_winners != 0 ? 2 : 1;
    const uint64_t low_chips = part->low_winners != 0 ? part->chips / 2 : 0;
    pay_part(t, part->chips - low_chips, part->winners, whole, boards * halves, odd_chips);
    pay_part(t, low_chips, part->low_winners, whole, boards * halves, odd_chips);
}

/* Each chip of the rake comes from the pot that is furthest below its exact proportion. */
static void rake_chip_by_chip(table *t) {
    int64_t total = 0;
    int64_t owed[MOST_SEATS] = {0}; /* times the total */
    for (size_t i = 0; i < t->pot_count; i++) {
        total += (int64_t)t->pots[i].chips;
        owed[i] = (int64_t)(t->pots[i].chips * t->rake);
    }
    for (uint64_t chip = 0; chip < t->rake; chip++) {
        size_t next = 0;
        for (size_t i = 0; i < t->pot_count; i++) {
            next = owed[i] > owed[next] ? i : next;
        }
        owed[next] -= total;
        t->pots[next].chips--;
        t->pots[next].rake++;
    }
}

static void pay(table *t) {
    t->pot_count = hr_pay_seating(&(hr_seating){.players = t->players,
                                                .player_count = t->count,
                                                .antes = t->antes,
                                                .rake = t->rake,
                                                .mucked = t->mucked,
                                                .odd_chips = t->odd_chips},
                                  t->outcomes, t->pots);
}

TEST(pots_agree_with_the_chip_by_chip_twin) {
    size_t most_pots = 0;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        table fast = random_table(seed);
        table slow = fast;
        pay(&fast);
        collect_chip_by_chip(&slow);
        rake_chip_by_chip(&slow);
        assert_int_equal(fast.pot_count, slow.pot_count);
        assert_memory_equal(fast.pots, slow.pots, sizeof fast.pots);
        for (size_t pot = 0; pot < slow.pot_count; pot++) {
            pay_chip_by_chip(&slow, &slow.pots[pot], slow.pots[pot].chips, 1,
                             (unsigned[MOST_SEATS]){0});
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
        uint64_t left = UINT64_MAX - t.antes;
        for (size_t i = 0; i < t.count; i++) {
            t.players[i].chips = i + 1 == t.count ? left : hr_random_next(&random) % (left / 2 + 1);
            left -= t.players[i].chips;
        }
        uint64_t most = 1;
        for (size_t i = 0; i < t.count; i++) {
            most = t.players[i].chips > most ? t.players[i].chips : most;
        }
        t.rake =
            seed % 2 == 0 && t.count > 1 ? hr_random_next(&random) % (UINT64_MAX - most + 1) : 0;
        pay(&t);
        uint64_t paid = t.rake;
        uint64_t raked = 0;
        double in_pots = 0;
        for (size_t i = 0; i < t.pot_count; i++) {
            raked += t.pots[i].rake;
            in_pots += (double)(t.pots[i].chips + t.pots[i].rake);
        }
        assert_int_equal(raked, t.rake);
        for (size_t i = 0; t.rake > 0 && i < t.pot_count; i++) {
            const double size = (double)(t.pots[i].chips + t.pots[i].rake);
            assert_true(fabs((double)t.pots[i].rake - (double)t.rake * size / in_pots) < 1e5);
        }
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
        t.antes *= 5040;
        t.rake = 0;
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

TEST(equal_hands_are_never_two_chips_apart) {
    static const uint64_t equal[HR_MAX_BOARDS * MOST_SEATS];
    static const hr_player players[MOST_SEATS];
    static hr_outcome outcomes[(1 + HR_MAX_BOARDS) * MOST_SEATS];
    static hr_pot pots[(1 + HR_MAX_BOARDS) * MOST_SEATS];
    for (size_t count = 2; count <= MOST_SEATS; count++) {
        for (size_t kind = 0; kind < (size_t)2 * HR_MAX_BOARDS; kind++) {
            hr_pot_options options = {.size = sizeof options, .boards = 1 + kind / 2};
            for (; options.antes < 4 * count * options.boards; options.antes++) {
                size_t pot_count = 0;
                assert_int_equal(hr_pay_pots(players, count, equal, kind % 2 == 1 ? equal : NULL,
                                             &options, outcomes, pots, &pot_count, NULL),
                                 HR_OK);
                for (size_t i = 0; i < count; i++) {
                    assert_int_equal(outcomes[i].payout,
                                     options.antes / count + (i < options.antes % count));
                }
            }
        }
    }
}

/* The caller's ranks are far apart, and the seats' ranks turn by one from board to board. */
TEST(each_board_pays_its_part_of_every_pot_as_a_single_board_would) {
    enum { BLOCKS = 1 + HR_MAX_BOARDS };
    for (uint64_t seed = 0; seed < TABLES / 5; seed++) {
        table whole = random_table(seed);
        const size_t count = whole.count;
        const hr_pot_options options = {.size = sizeof options,
                                        .antes = whole.antes,
                                        .boards = 1 + seed % HR_MAX_BOARDS,
                                        .odd_chips = whole.odd_chips,
                                        .rake = whole.rake,
                                        .mucked = whole.mucked};
        static table boards[HR_MAX_BOARDS];
        uint64_t highs[HR_MAX_BOARDS * MOST_SEATS];
        uint64_t lows[HR_MAX_BOARDS * MOST_SEATS];
        for (size_t at = 0; at < options.boards * count; at++) {
            const size_t board = at / count;
            boards[board] = at % count == 0 ? whole : boards[board];
            hr_outcome *own = &boards[board].outcomes[at % count];
            own->rank = (hr_rank)(1 + (own->rank + at % count * board) % 3);
            own->low_rank = board % 3 == 2 ? HR_NO_LOW : own->low_rank;
            highs[at] = (uint64_t)own->rank << 60;
            lows[at] = own->low_rank == HR_NO_LOW ? HR_NO_OWN_LOW : own->low_rank - 1U;
        }
        hr_outcome outcomes[BLOCKS * MOST_SEATS];
        hr_pot pots[BLOCKS * MOST_SEATS];
        size_t pot_count = 0;
        assert_int_equal(hr_pay_pots(whole.players, count, highs, lows, &options, outcomes, pots,
                                     &pot_count, NULL),
                         HR_OK);

        collect_chip_by_chip(&whole);
        rake_chip_by_chip(&whole);
        assert_int_equal(pot_count, whole.pot_count);
        for (size_t i = 0; i < pot_count; i++) {
            assert_int_equal(pots[i].chips, whole.pots[i].chips);
            uint64_t winners = 0;
            uint64_t low_winners = 0;
            unsigned odd_chips[MOST_SEATS] = {0};
            for (size_t board = 0; board < options.boards; board++) {
                const uint64_t seats = whole.pots[i].seats;
                const hr_pot part = {.chips = (pots[i].chips + options.boards - 1 - board) /
                                              options.boards,
                                     .seats = seats,
                                     .rake = options.boards == 1 ? whole.pots[i].rake : 0,
                                     .winners = unbeaten(&boards[board], seats, HR_SIDE_HIGH),
                                     .low_winners = unbeaten(&boards[board], seats, HR_SIDE_LOW)};
                assert_memory_equal(&pots[(options.boards > 1 ? board + 1 : 0) * count + i], &part,
                                    sizeof part);
                pay_chip_by_chip(&whole, &part, pots[i].chips, options.boards, odd_chips);
                winners |= part.winners;
                low_winners |= part.low_winners;
            }
            assert_int_equal(pots[i].winners, winners);
            assert_int_equal(pots[i].low_winners, low_winners);
        }
        uint64_t unpaid = whole.antes - whole.rake;
        double shares = 0;
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(outcomes[i].payout, whole.outcomes[i].payout);
            unpaid += whole.players[i].chips - outcomes[i].payout;
            shares += outcomes[i].share;
        }
        assert_int_equal(unpaid, 0);
        assert_float_equal(shares, 1, 1e-6);
    }
}

static hr_status pay_two(hr_player player, const uint64_t *ranks, hr_pot_options options) {
    table t = {.players = {player, player}};
    return hr_pay_pots(t.players, 2, ranks, NULL, &options, t.outcomes, t.pots, &t.pot_count, NULL);
}

TEST(own_ranks_are_refused_as_showdowns_are) {
    const uint64_t ranks[] = {7, 9};
    const hr_player player = {.chips = 1};
    const size_t size = sizeof(hr_pot_options);
    assert_int_equal(
        pay_two(player, ranks, (hr_pot_options){.size = size, .antes = UINT64_MAX - 2}), HR_OK);
    assert_int_equal(
        pay_two(player, ranks, (hr_pot_options){.size = size, .antes = UINT64_MAX - 1}),
        HR_ERROR_TOO_LARGE);
    assert_int_equal(
        pay_two(player, ranks, (hr_pot_options){.size = size, .boards = HR_MAX_BOARDS + 1}),
        HR_ERROR_COUNT);
    assert_int_equal(pay_two((hr_player){.folded = true}, ranks, (hr_pot_options){.size = size}),
                     HR_ERROR_COUNT);
    assert_int_equal(pay_two(player, ranks, (hr_pot_options){0}), HR_ERROR_ARGUMENT);
    assert_int_equal(pay_two(player, ranks, (hr_pot_options){.size = size, .rake = 2}), HR_OK);
    assert_int_equal(pay_two(player, ranks, (hr_pot_options){.size = size, .rake = 3}),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(pay_two(player, ranks, (hr_pot_options){.size = size, .mucked = 3}),
                     HR_ERROR_COUNT);
    assert_int_equal(pay_two(player, ranks, (hr_pot_options){.size = size, .mucked = 4}),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(
        pay_two(player, ranks, (hr_pot_options){.size = size, .odd_chips = HR_ODD_CHIPS_FIRST + 1}),
        HR_ERROR_ARGUMENT);
    assert_int_equal(pay_two(player, NULL, (hr_pot_options){.size = size}), HR_ERROR_ARGUMENT);
}

TEST(a_hand_that_is_run_twice_is_ranked_on_each_board) {
    const hr_card boards[] = {0, 21, 30, 39, 4, 0, 21, 30, 45, 11}; /* 2c7d9hJs3c, 2c7d9hKd4s */
    const hr_player players[] = {{.cards = (hr_card[]){51, 50}, .card_count = 2, .chips = 100},
                                 {.cards = (hr_card[]){47, 46}, .card_count = 2, .chips = 100}};
    const hr_pot_options options = {.size = sizeof options, .antes = 1, .boards = 2};
    table t = {0};
    assert_int_equal(hr_showdown_with(HR_GAME_HOLDEM, players, 2, boards, 5, &options, t.outcomes,
                                      t.pots, &t.pot_count, NULL),
                     HR_OK);
    assert_int_equal(t.outcomes[0].payout, 101);
    assert_int_equal(t.outcomes[1].payout, 100);
    char reason[HR_REASON_SIZE];
    hr_explain_pot(HR_GAME_HOLDEM, t.outcomes + 4, 2, t.pots + 4, reason, sizeof reason);
    assert_string_equal(reason, "three of a kind beats a pair");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pots_agree_with_the_chip_by_chip_twin),
        cmocka_unit_test(payouts_sum_to_the_stakes_up_to_64_bits),
        cmocka_unit_test(shares_are_the_main_pots_payouts_without_rounding),
        cmocka_unit_test(equal_hands_are_never_two_chips_apart),
        cmocka_unit_test(each_board_pays_its_part_of_every_pot_as_a_single_board_would),
        cmocka_unit_test(own_ranks_are_refused_as_showdowns_are),
        cmocka_unit_test(a_hand_that_is_run_twice_is_ranked_on_each_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
