/* Sampling: no bias, an honest error, and one result for a seed. */
#include "questions.h"

#include "check/reference/reference.h"
#include "lib/equity/range.h"
#include "lib/equity/sample/disjoint_sets.h"

#include <stdlib.h>

/* Returns the first player's miss in standard errors, or NaN if its sample never varied. */
static double check_sample(question q, const hr_equity_result *truth, uint64_t trials,
                           uint64_t seed) {
    const hr_equity_result sample = answer(&q, (hr_equity_options){.trials = trials, .seed = seed});
    assert_int_equal(sample.method, HR_METHOD_SAMPLED);
    assert_int_equal(sample.deals, trials);
    for (size_t seat = 0; seat < q.count; seat++) {
        const double unseen = 8.0 / (double)trials; /* an outcome too rare to have come up */
        assert_near(sample.players[seat].equity, truth->players[seat].equity,
                    4.5 * sample.players[seat].standard_error + unseen);
    }
    const hr_player_equity *first = &sample.players[0];
    return first->standard_error > 1e-3
               ? (first->equity - truth->players[0].equity) / first->standard_error
               : NAN;
}

static void check_against_exact(question q, uint64_t trials) {
    const hr_equity_result truth = exact(q);
    check_sample(q, &truth, trials, 1);
}

static void check_even_shares(question q, uint64_t trials) {
    hr_equity_result truth = {0};
    for (size_t seat = 0; seat < q.count; seat++) {
        truth.players[seat].equity = 1.0 / (double)q.count;
    }
    check_sample(q, &truth, trials, 1);
}

TEST(seeded_ranges_fall_within_their_error) {
    double squares = 0;
    unsigned count = 0;
    for (uint64_t seed = 1; seed < 300; seed++) {
        const question q = small_ranges(seed);
        hr_equity_result truth;
        if (q.count <= 4 &&
            ask_with(hr_fastest_kernel(), &q, (hr_equity_options){0}, &truth, NULL) == HR_OK) {
            const double miss = check_sample(q, &truth, 5000, seed);
            squares += isnan(miss) ? 0 : miss * miss;
            count += !isnan(miss);
        }
    }
    /* An error stated too large would pass the checks above. */
    assert_true(count > 100);
    assert_near(squares / count, 1, 0.35);
}

TEST(seeded_hands_fall_within_their_error) {
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        for (uint64_t seed = 0; seed < 6 && !hr_rules_of(game)->takes_ranges; seed++) {
            check_against_exact(small_hands(game, seed), 10001);
        }
    }
}

TEST(whole_decks_fall_within_their_error) {
    check_against_exact(holdem("AhAd|random", ""), 400000);
    check_against_exact(holdem("random|AK,55:0.2|7h6h", "Ah5h9c"), 200000);
    check_even_shares(same_range(10, "random"), 100000);
}

/* Dealing in turn would give the first player its aces half the time; they come in one deal of 4.
 */
TEST(blocking_brings_no_bias) {
    const question q = holdem("AsAh,5s2h|AsKs,KdKc,AhKh", "3c8d9cJd4h");
    assert_near(exact(q).players[0].equity, 0.25, 1e-15);
    check_against_exact(q, 50000);
}

/* Hardly one independent draw in a million is a deal here. */
TEST(joint_sampling_brings_no_bias) {
    check_against_exact(holdem("AA,KK:0.0001,76s:0.0002|AA,KK:0.0003,55:0.0001|AA,KQs:0.0002|AA,"
                               "QQ:0.0001,KK:0.0002|random",
                               "Qs7s5d2c"),
                        20000);
    check_even_shares(same_range(8, "JJ+,AJ+,KJ+,QJ"), 3000);
}

TEST(an_alias_table_gives_each_index_its_weight) {
    for (uint32_t size = 1; size < 60; size++) {
        hr_random random = hr_random_stream(1, size);
        double weights[60];
        double spent[60];
        double total = 0;
        for (uint32_t i = 0; i < size; i++) {
            total += spent[i] = weights[i] = pow(0.3, hr_random_below(&random, 1 + size % 7));
        }
        hr_alias_table aliases;
        assert_true(hr_fill_alias_table(spent, size, &aliases));
        double chances[60] = {0};
        for (uint32_t i = 0; i < size; i++) {
            const hr_alias_slot slot =
                aliases.slots != NULL ? aliases.slots[i] : (hr_alias_slot){0, i};
            chances[i] += slot.keep * 0x1p-32 / size;
            chances[slot.alias] += (1 - slot.keep * 0x1p-32) / size;
        }
        for (uint32_t i = 0; i < size; i++) {
            assert_near(chances[i], weights[i] / total, 1e-9);
        }
        free(aliases.slots);
    }
}

enum { LISTS = 5, SETS = 4, OUTCOMES = 1024 /* SETS to the power of LISTS */ };

/* By brute force. Digit i of an outcome is the set from list i. */
static void find_chances(uint64_t sets[LISTS][SETS], double weights[LISTS][SETS], double *chances) {
    double total = 0;
    for (unsigned outcome = 0; outcome < OUTCOMES; outcome++) {
        uint64_t dealt = 0;
        chances[outcome] = 1;
        for (unsigned list = 0, rest = outcome; list < LISTS; list++, rest /= SETS) {
            chances[outcome] *=
                (dealt & sets[list][rest % SETS]) == 0 ? weights[list][rest % SETS] : 0;
            dealt |= sets[list][rest % SETS];
        }
        total += chances[outcome];
    }
    for (unsigned outcome = 0; outcome < OUTCOMES; outcome++) {
        chances[outcome] /= total;
    }
}

/* Pearson's statistic for each degree of freedom, which should be near 1. */
static double misfit(const hr_disjoint_plan *plan, uint64_t most_cost, const double *chances) {
    enum { DRAWS = 60000 };
    static hr_disjoint_draws drawn;
    const hr_equity_options options = {0};
    hr_job job;
    hr_open_job(&options, &job);
    unsigned counts[OUTCOMES] = {0};
    unsigned total = 0;
    for (uint64_t stream = 0; total < DRAWS; stream++) {
        hr_random random = hr_random_stream(most_cost, stream);
        hr_draw_disjoint_sets(plan, &job, &random, HR_BATCH, most_cost, &drawn);
        assert_int_equal(drawn.count == HR_BATCH, most_cost == UINT64_MAX);
        for (size_t i = 0; i < drawn.count; i++, total++) {
            unsigned outcome = 0;
            for (unsigned list = LISTS; list-- > 0;) {
                outcome = outcome * SETS + drawn.indexes[list][i];
            }
            counts[outcome]++;
        }
    }
    hr_close_job(&job);
    double sum = 0;
    unsigned possible = 0;
    for (unsigned outcome = 0; outcome < OUTCOMES; outcome++) {
        const double expected = chances[outcome] * total;
        assert_true(expected > 0 || counts[outcome] == 0);
        sum += expected > 0 ? pow(counts[outcome] - expected, 2) / expected : 0;
        possible += expected > 0;
    }
    assert_in_range(possible, 100, OUTCOMES / 2);
    return sum / (possible - 1);
}

TEST(disjoint_sets_come_by_their_weights_even_if_cut_short) {
    uint64_t sets[LISTS][SETS];
    double weights[LISTS][SETS];
    hr_card_sets lists[LISTS];
    const hr_card_sets *all[LISTS];
    for (unsigned list = 0; list < LISTS; list++) {
        double spent[SETS];
        for (unsigned i = 0; i < SETS; i++) {
            sets[list][i] = hr_card_bit((list * 3 + i * (1 + list % 2)) % 7);
            spent[i] = weights[list][i] = list % 2 == 0 ? 1 + i : 1;
        }
        lists[list].sets = sets[list];
        assert_true(hr_fill_alias_table(spent, SETS, &lists[list].aliases));
        all[list] = &lists[list];
    }
    double chances[OUTCOMES];
    find_chances(sets, weights, chances);
    hr_disjoint_plan plan;
    hr_plan_disjoint_sets(hr_fastest_kernel(), all, LISTS, &plan);
    assert_near(misfit(&plan, UINT64_MAX, chances), 1, 0.4);
    assert_near(misfit(&plan, 5000, chances), 1, 0.4);
    for (unsigned list = 0; list < LISTS; list++) {
        free(lists[list].aliases.slots);
    }
}

TEST(it_stops_soon_after_the_target) {
    const question q = holdem("AK|QQ+,76s:0.5", "");
    const hr_equity_result r = answer(&q, (hr_equity_options){.target_error = 0.001});
    assert_near(r.players[0].standard_error, 0.00095, 0.00005);
    const hr_equity_options capped = {.target_error = 0.0001, .trials = 40001};
    assert_int_equal(answer(&q, capped).deals, 40001);
}

TEST(a_seed_gives_one_result) {
    const question q = holdem("AK:0.3,JJ|QQ+,76s|random", "");
    const hr_equity_result wanted =
        answer(&q, (hr_equity_options){.threads = 1, .target_error = 0.0015, .seed = 9});
    for (unsigned i = 0; hr_kernel_at(i) != NULL; i++) {
        hr_equity_result found;
        const hr_equity_options options = {.threads = 2 + 5 * i, .target_error = 0.0015, .seed = 9};
        assert_int_equal(ask_with(hr_kernel_at(i), &q, options, &found, NULL), HR_OK);
        assert_identical(&found, &wanted);
    }
    hr_equity_options few = {.trials = 3000, .seed = 9};
    const hr_equity_result fast = answer(&q, few);
    hr_equity_result slow;
    assert_int_equal(ask_with(&reference_kernel, &q, few, &slow, NULL), HR_OK);
    assert_identical(&slow, &fast);
    few.seed++;
    assert_true(answer(&q, few).players[0].equity != fast.players[0].equity);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_ranges_fall_within_their_error),
        cmocka_unit_test(seeded_hands_fall_within_their_error),
        cmocka_unit_test(whole_decks_fall_within_their_error),
        cmocka_unit_test(blocking_brings_no_bias),
        cmocka_unit_test(joint_sampling_brings_no_bias),
        cmocka_unit_test(an_alias_table_gives_each_index_its_weight),
        cmocka_unit_test(disjoint_sets_come_by_their_weights_even_if_cut_short),
        cmocka_unit_test(it_stops_soon_after_the_target),
        cmocka_unit_test(a_seed_gives_one_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
