/* Prepared boards and strengths, against the reference evaluator one pair of holdings at a time. */
#include "../equity/questions.h"

#include "check/reference/reference.h"
#include "lib/board/prepared.h"

#include <float.h>
#include <stdlib.h>

enum { MOST = 1400, MOST_VECTORS = 13, OUTPUTS = 3 };

typedef struct {
    hr_game game;
    size_t hand, board_count;
    hr_card board[HR_MAX_BOARD];
    size_t counts[2];
    hr_card cards[2][4 * MOST];
} lists;

static uint64_t set_of(const hr_card *cards, size_t count) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= UINT64_C(1) << cards[i];
    }
    return set;
}

/* The set is 0 for a holding that the board blocks. */
typedef struct {
    uint64_t set;
    reference_score score;
} judged;

static judged judge(const lists *on, unsigned side, size_t place) {
    hr_card cards[HR_MAX_CARDS];
    memcpy(cards, on->cards[side] + place * on->hand, on->hand);
    memcpy(cards + on->hand, on->board, on->board_count);
    if ((set_of(cards, on->hand) & set_of(on->board, on->board_count)) != 0) {
        return (judged){0};
    }
    return (judged){set_of(cards, on->hand),
                    reference_score_best(on->game, HR_SIDE_HIGH, cards, on->hand, on->board_count)};
}

static void judge_theirs(const lists *on, judged *theirs) {
    for (size_t i = 0; i < on->counts[1]; i++) {
        theirs[i] = judge(on, 1, i);
    }
}

static void add_up(judged own, const judged *theirs, const double *weights, size_t count,
                   long double sums[OUTPUTS]) {
    sums[0] = sums[1] = sums[2] = 0;
    for (size_t i = 0; own.set != 0 && i < count; i++) {
        const double weight = theirs[i].set != 0 && (theirs[i].set & own.set) == 0 ? weights[i] : 0;
        sums[0] += own.score > theirs[i].score ? weight : 0;
        sums[1] += own.score == theirs[i].score ? weight : 0;
        sums[2] += weight;
    }
}

static hr_board *prepare(const lists *on, const hr_kernel *kernel) {
    const hr_holding_list both[] = {{on->counts[0], on->cards[0]}, {on->counts[1], on->cards[1]}};
    hr_board *board = NULL;
    assert_int_equal(hr_board_create_with(kernel, on->game, on->board, on->board_count, on->hand,
                                          both, &board, NULL),
                     HR_OK);
    return board;
}

static void list_all_pairs(lists *on, unsigned side) {
    on->counts[side] = 0;
    for (hr_card higher = 1; higher < (hr_card)HR_DECK; higher++) {
        for (hr_card lower = hr_lowest_card(hr_rules_of(on->game)); lower < higher; lower++) {
            memcpy(on->cards[side] + 2 * on->counts[side]++, (const hr_card[]){lower, higher}, 2);
        }
    }
}

/* Holdings from the start of a biased deck, so that they block one another, tie and make flushes.
 */
static void list_some(lists *on, unsigned side, const card_list *deck, bool may_repeat,
                      hr_random *random) {
    const uint32_t reach = 9 + hr_random_below(random, (uint32_t)deck->count - 8);
    const size_t tries =
        hr_random_below(random, 8) == 0 ? hr_random_below(random, 3) : hr_random_below(random, 150);
    on->counts[side] = 0;
    for (size_t i = 0; i < tries; i++) {
        hr_card *cards = on->cards[side] + on->counts[side] * on->hand;
        for (size_t card = 0; card < on->hand; card++) {
            cards[card] = deck->at[hr_random_below(random, reach)];
        }
        bool is_kept = hr_count_cards(set_of(cards, on->hand)) == on->hand;
        for (const hr_card *earlier = on->cards[side]; !may_repeat && earlier < cards;
             earlier += on->hand) {
            is_kept &= set_of(earlier, on->hand) != set_of(cards, on->hand);
        }
        on->counts[side] += is_kept;
    }
}

static void make_lists(uint64_t seed, hr_game game, hr_random *random, lists *on) {
    const card_list deck = shuffled_deck(game, random);
    on->game = game;
    on->hand = game == HR_GAME_OMAHA ? 4 : 2;
    on->board_count = 3 + hr_random_below(random, 3);
    memcpy(on->board, deck.at, sizeof on->board);
    for (unsigned side = 0; side < 2; side++) {
        if (on->hand == 2 && hr_random_below(random, 12) == 0) {
            list_all_pairs(on, side);
        } else {
            list_some(on, side, &deck, seed % 5 == 0, random);
        }
    }
}

/* By `kind`: whole numbers, ordinary, mostly zero, tiny, huge, subnormal, and all sizes at once. */
enum { WHOLE_NUMBERS, KINDS = 7 };

static double some_weight(unsigned kind, hr_random *random) {
    static const double sizes[KINDS] = {0, 1, 1, 1e-30, 1e35, 1e-42, 1};
    const double fraction = hr_random_below(random, 1000) / 999.0;
    if (kind == WHOLE_NUMBERS) {
        return hr_random_below(random, 4);
    }
    if (kind == 2 && hr_random_below(random, 10) != 0) {
        return hr_random_below(random, 2) == 0 ? 0.0 : -0.0;
    }
    return fraction *
           (kind == KINDS - 1 ? pow(10, (int)hr_random_below(random, 40) - 30) : sizes[kind]);
}

typedef struct {
    float *of[OUTPUTS];
    size_t bytes;
} outputs;

/* The memory ends where the numbers do, and starts as NaNs. */
static outputs find_values(const hr_board *board, size_t count, const float *weights,
                           size_t vectors, unsigned wanted) {
    outputs found = {.bytes = count * vectors * sizeof(float)};
    for (unsigned i = 0; i < OUTPUTS; i++) {
        found.of[i] =
            wanted >> i & 1 ? memset(guarded_alloc(found.bytes), 0xFF, found.bytes) : NULL;
    }
    assert_int_equal(
        hr_board_values(board, weights, vectors, found.of[0], found.of[1], found.of[2]), HR_OK);
    return found;
}

static void free_outputs(outputs found) {
    for (unsigned i = 0; i < OUTPUTS; i++) {
        if (found.of[i] != NULL) {
            guarded_free(found.of[i], found.bytes);
        }
    }
}

/* The bound is the one that handrank/board.h states. */
static void check_vector(const lists *on, const float *weights, size_t vectors, size_t vector,
                         bool is_exact, outputs found) {
    static judged theirs[MOST];
    static double own_weights[MOST];
    judge_theirs(on, theirs);
    double sum = 0;
    for (size_t i = 0; i < on->counts[1]; i++) {
        own_weights[i] = weights[i * vectors + vector];
        sum += theirs[i].set != 0 ? own_weights[i] : 0;
    }
    const double slack =
        (double)on->counts[1] * (on->hand == 2 ? 0x1p-30 : 0x1p-51) * sum + FLT_TRUE_MIN;
    for (size_t i = 0; i<on->counts[0]; i += on->counts[0]> 200 && on->counts[1] > 200 ? 7 : 1) {
        long double sums[OUTPUTS];
        add_up(judge(on, 0, i), theirs, own_weights, on->counts[1], sums);
        for (unsigned output = 0; output < OUTPUTS; output++) {
            const double wanted = (double)sums[output];
            assert_near(found.of[output][i * vectors + vector], wanted,
                        is_exact || wanted == 0 ? 0 : 0x1p-22 * wanted + slack);
        }
    }
}

static void check_against_one_vector(const lists *on, const hr_board *board, const float *weights,
                                     size_t vectors, size_t vector, outputs found) {
    static float own[MOST];
    for (size_t i = 0; i < on->counts[1]; i++) {
        own[i] = weights[i * vectors + vector];
    }
    const outputs alone = find_values(board, on->counts[0], own, 1, 7);
    for (size_t i = 0; i < on->counts[0] * OUTPUTS; i++) {
        assert_true(alone.of[i % OUTPUTS][i / OUTPUTS] ==
                    found.of[i % OUTPUTS][i / OUTPUTS * vectors + vector]);
    }
    free_outputs(alone);
}

static void check_other_kernels(const lists *on, const float *weights, size_t vectors,
                                unsigned wanted, outputs found) {
    for (size_t k = 0; hr_kernel_at(k) != NULL; k++) {
        hr_board *board = prepare(on, hr_kernel_at(k));
        const outputs other = find_values(board, on->counts[0], weights, vectors, wanted);
        for (unsigned i = 0; i < OUTPUTS; i++) {
            assert_true(other.of[i] == NULL || memcmp(other.of[i], found.of[i], found.bytes) == 0);
        }
        free_outputs(other);
        hr_board_free(board);
    }
}

TEST(values_are_right_and_the_same_in_every_kernel_and_width) {
    static const hr_game games[] = {HR_GAME_HOLDEM,          HR_GAME_HOLDEM, HR_GAME_OMAHA,
                                    HR_GAME_SHORT_DECK,      HR_GAME_OMAHA,  HR_GAME_HOLDEM,
                                    HR_GAME_SHORT_DECK_TRIPS};
    static lists on;
    for (uint64_t seed = 0; seed < rounds(900); seed++) {
        hr_random random = hr_random_stream(23, seed);
        make_lists(seed, games[seed % HR_COUNT_OF(games)], &random, &on);
        const size_t vectors = 1 + hr_random_below(&random, MOST_VECTORS);
        const unsigned first_kind = hr_random_below(&random, KINDS);
        const size_t bytes = on.counts[1] * vectors * sizeof(float);
        float *weights = guarded_alloc(bytes);
        for (size_t i = 0; i < on.counts[1] * vectors; i++) {
            const bool is_blocked = (set_of(on.cards[1] + i / vectors * on.hand, on.hand) &
                                     set_of(on.board, on.board_count)) != 0;
            weights[i] = is_blocked && seed % 2 == 0
                             ? FLT_MAX
                             : (float)some_weight((first_kind + i % vectors) % KINDS, &random);
        }
        hr_board *board = prepare(&on, hr_fastest_kernel());
        const outputs found = find_values(board, on.counts[0], weights, vectors, 7);
        const size_t judged_vector = hr_random_below(&random, (uint32_t)vectors);
        check_vector(&on, weights, vectors, judged_vector,
                     (first_kind + judged_vector) % KINDS == WHOLE_NUMBERS, found);
        for (size_t vector = 0; vector < vectors; vector++) {
            check_against_one_vector(&on, board, weights, vectors, vector, found);
        }
        check_other_kernels(&on, weights, vectors, seed % 3 == 0 ? hr_random_below(&random, 8) : 7,
                            found);
        free_outputs(found);
        hr_board_free(board);
        guarded_free(weights, bytes);
    }
}

static lists all_pairs_on(hr_game game, const char *board) {
    const card_list cards = cards_of(board);
    lists on = {.game = game, .hand = 2, .board_count = cards.count};
    memcpy(on.board, cards.at, sizeof on.board);
    list_all_pairs(&on, 0);
    list_all_pairs(&on, 1);
    return on;
}

TEST(boards_with_the_most_tiles_and_with_one_level) {
    static const char *const boards[] = {"2s5s9sKs3d", "5s6s7s8s", "2s3s4s6s7s", "AsKsQsJsTs",
                                         "7s7d7h7cAd"};
    static float weights[HR_MAX_COMBOS * 8];
    for (size_t i = 0; i < HR_COUNT_OF(weights); i++) {
        weights[i] = (float)(i % 11);
    }
    for (size_t i = 0; i < 2 * HR_COUNT_OF(boards); i++) {
        const lists on = all_pairs_on(HR_GAME_HOLDEM, boards[i / 2]);
        const size_t vectors = i % 2 == 0 ? 1 : 8;
        hr_board *board = prepare(&on, hr_fastest_kernel());
        const outputs found = find_values(board, on.counts[0], weights, vectors, 7);
        check_vector(&on, weights, vectors, 0, true, found);
        free_outputs(found);
        hr_board_free(board);
    }
}

TEST(weights_whose_sum_outgrows_a_float_spoil_only_the_results_that_do) {
    const card_list board = cards_of("2c7d9hJs3c");
    const card_list ours = cards_of("AsKs QsQd");
    const card_list theirs = cards_of("AsAd KhKd");
    hr_board *prepared = NULL;
    assert_int_equal(
        hr_board_create(HR_GAME_HOLDEM, board.at, 5, 2, ours.at, 2, theirs.at, 2, &prepared, NULL),
        HR_OK);
    float totals[2];
    assert_int_equal(
        hr_board_values(prepared, (const float[]){0x1p127F, 0x1p127F}, 1, NULL, NULL, totals),
        HR_OK);
    assert_true(totals[0] == 0x1p127F && isinf(totals[1]));
    hr_board_free(prepared);
}

/* A sum in floats loses each tiny weight, and so stays below 1 where the true sum is above it. */
TEST(weights_that_a_float_sum_loses_do_not_overflow_the_units) {
    enum { THEIRS = 47 * 46 / 2, LANES = 8 };
    static hr_card theirs[THEIRS][2];
    static float weights[THEIRS];
    const card_list board = cards_of("2c2d2h");
    const card_list ours = cards_of("2s3c");
    size_t count = 0;
    double total = 0;
    for (unsigned higher = 6; higher < HR_DECK; higher++) {
        for (unsigned lower = 5; lower < higher; lower++, count++) {
            theirs[count][0] = (hr_card)lower;
            theirs[count][1] = (hr_card)higher;
            weights[count] = count == 0 ? 1 - 0x1p-24F : count % LANES == 0 ? 0x1p-26F : 0;
            total += weights[count];
        }
    }
    hr_board *prepared = NULL;
    assert_int_equal(hr_board_create(HR_GAME_HOLDEM, board.at, 3, 2, ours.at, 1, theirs[0], count,
                                     &prepared, NULL),
                     HR_OK);
    float wins = 0;
    assert_int_equal(hr_board_values(prepared, weights, 1, &wins, NULL, NULL), HR_OK);
    assert_true(total > 1 && fabs(wins - total) < 1e-6);
    hr_board_free(prepared);
}

TEST(a_bad_weight_is_found_in_any_place_and_named) {
    static const float bad[] = {-1, -FLT_TRUE_MIN, NAN, -NAN, INFINITY, -INFINITY};
    static float weights[MOST * MOST_VECTORS];
    static lists on;
    for (uint64_t seed = 0; seed < rounds(1200); seed++) {
        hr_random random = hr_random_stream(24, seed);
        make_lists(seed, seed % 3 == 0 ? HR_GAME_OMAHA : HR_GAME_HOLDEM, &random, &on);
        const size_t vectors = 1 + hr_random_below(&random, MOST_VECTORS);
        if (on.counts[1] == 0) {
            continue;
        }
        hr_board *board = prepare(&on, hr_fastest_kernel());
        hr_error error;
        assert_int_equal(hr_board_check_weights(board, weights, vectors, &error), HR_OK);
        const size_t size = on.counts[1] * vectors;
        const size_t place = seed % 4 == 0 ? size - 1 : hr_random_below(&random, (uint32_t)size);
        weights[place] = bad[seed % HR_COUNT_OF(bad)];
        assert_int_equal(hr_board_values(board, weights, vectors, NULL, NULL, NULL),
                         HR_ERROR_ARGUMENT);
        assert_int_equal(hr_board_check_weights(board, weights, vectors, &error),
                         HR_ERROR_ARGUMENT);
        char wanted[64];
        hr_text text = hr_text_in(wanted, sizeof wanted);
        hr_text_format(&text, "(holding %zu, vector %zu)", place / vectors, place % vectors);
        assert_non_null(strstr(error.message, wanted));
        weights[place] = 0;
        hr_board_free(board);
    }
}

static hr_error refusal(hr_game game, const char *board, size_t hand, const char *ours,
                        const char *theirs) {
    const card_list cards[] = {cards_of(board), cards_of(ours), cards_of(theirs)};
    hr_error error = {0};
    hr_board *created = (hr_board *)&error;
    const hr_status status =
        hr_board_create(game, cards[0].at, cards[0].count, hand, cards[1].at, cards[1].count / hand,
                        cards[2].at, cards[2].count / hand, &created, &error);
    assert_int_equal(status, error.status);
    assert_null(created);
    return error;
}

TEST(every_card_and_size_is_checked) {
    assert_int_equal(refusal(HR_GAME_HIGH, "2c3c4c", 2, "", "").status, HR_ERROR_ARGUMENT);
    assert_int_equal(refusal(HR_GAME_OMAHA8, "2c3c4c", 4, "", "").status, HR_ERROR_ARGUMENT);
    assert_int_equal(refusal((hr_game)99, "2c3c4c", 2, "", "").status, HR_ERROR_ARGUMENT);
    assert_int_equal(refusal(HR_GAME_HOLDEM, "2c3c", 2, "", "").status, HR_ERROR_COUNT);
    assert_int_equal(refusal(HR_GAME_HOLDEM, "2c3c4c5c6c7c", 2, "", "").status, HR_ERROR_COUNT);
    assert_int_equal(refusal(HR_GAME_OMAHA, "2c3c4c", 5, "", "").status, HR_ERROR_COUNT);
    assert_int_equal(refusal(HR_GAME_SHORT_DECK, "2c7c8c", 2, "", "").status, HR_ERROR_CARD);
    const hr_error low = refusal(HR_GAME_SHORT_DECK, "6c7c8c", 2, "AsKs", "AdKd Qd5d");
    assert_true(low.status == HR_ERROR_CARD && low.player == 2);
    assert_non_null(strstr(low.message, "their holding at index 1"));

    const hr_card cards[] = {0, 4, 8, 8, 52};
    hr_board *created = NULL;
    assert_int_equal(
        hr_board_create(HR_GAME_HOLDEM, cards + 1, 3, 2, NULL, 0, NULL, 0, &created, NULL),
        HR_ERROR_REPEAT);
    assert_int_equal(
        hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, cards + 2, 1, NULL, 0, &created, NULL),
        HR_ERROR_REPEAT);
    assert_int_equal(
        hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, cards + 3, 1, NULL, 0, &created, NULL),
        HR_ERROR_CARD);
    assert_int_equal(hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, NULL, 1, NULL, 0, &created, NULL),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, cards, HR_MAX_BOARD_HOLDINGS + 1,
                                     NULL, 0, &created, NULL),
                     HR_ERROR_COUNT);
    assert_int_equal(hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, NULL, 0, NULL, 0, NULL, NULL),
                     HR_ERROR_ARGUMENT);
    assert_int_equal(hr_board_values(NULL, NULL, 1, NULL, NULL, NULL), HR_ERROR_ARGUMENT);
    assert_int_equal(
        hr_board_create(HR_GAME_HOLDEM, cards, 3, 2, cards, 1, NULL, 0, &created, NULL), HR_OK);
    float wins = 1;
    assert_int_equal(hr_board_values(created, NULL, 1, &wins, NULL, NULL), HR_OK);
    assert_true(wins == 0);
    hr_board_free(created);
    hr_board_free(NULL);
}

/* `weights` are in the order of the lists, and the call's by hr_combo_index. */
static void check_strengths(const lists *on, const double *weights, size_t first, size_t step) {
    static judged theirs[MOST];
    double by_combo[HR_MAX_COMBOS] = {0};
    double strengths[HR_MAX_COMBOS];
    judge_theirs(on, theirs);
    for (size_t i = 0; i < on->counts[1]; i++) {
        by_combo[hr_combo_index(on->cards[1][2 * i], on->cards[1][2 * i + 1])] = weights[i];
    }
    assert_int_equal(
        hr_holding_strengths(on->game, on->board, on->board_count, by_combo, strengths, NULL),
        HR_OK);
    for (size_t i = first; i < on->counts[0]; i += step) {
        long double sums[OUTPUTS];
        add_up(judge(on, 0, i), theirs, weights, on->counts[1], sums);
        const double found =
            strengths[hr_combo_index(on->cards[0][2 * i], on->cards[0][2 * i + 1])];
        assert_int_equal(isnan(found) != 0, sums[2] == 0);
        if (sums[2] > 0) {
            assert_near(found, (double)((sums[0] + sums[1] / 2) / sums[2]), 2e-12);
        }
    }
}

TEST(strengths_are_right_for_weights_of_any_size) {
    static lists on;
    static double weights[MOST];
    for (uint64_t seed = 1; seed < rounds(300); seed += seed % 5 == 4 ? 2 : 1) { /* no repeats */
        hr_random random = hr_random_stream(25, seed);
        make_lists(seed, seed % 3 == 0 ? HR_GAME_SHORT_DECK : HR_GAME_HOLDEM, &random, &on);
        list_all_pairs(&on, 0);
        const double size = seed % 11 == 0 ? 1e270 : seed % 11 == 1 ? 1e-270 : 1;
        for (size_t i = 0; i < on.counts[1]; i++) {
            weights[i] = size * some_weight(seed % KINDS, &random);
        }
        check_strengths(&on, weights, seed % 13, 13);
    }
}

TEST(a_holding_that_blocks_the_large_weights_meets_the_tiny_ones) {
    static double weights[MOST];
    const lists on = all_pairs_on(HR_GAME_HOLDEM, "2c7d9hJs3c");
    check_strengths(&on, weights, 0, 5); /* all NaN */
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        weights[i] = i >= hr_combo_index(51, 0) ? 1 : 1e-30;
    }
    check_strengths(&on, weights, hr_combo_index(50, 0), 1);
    double strengths[HR_MAX_COMBOS];
    hr_error error;
    weights[77] = -1e-30;
    assert_int_equal(hr_holding_strengths(on.game, on.board, 5, weights, strengths, &error),
                     HR_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "index 77 "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_right_and_the_same_in_every_kernel_and_width),
        cmocka_unit_test(boards_with_the_most_tiles_and_with_one_level),
        cmocka_unit_test(weights_whose_sum_outgrows_a_float_spoil_only_the_results_that_do),
        cmocka_unit_test(weights_that_a_float_sum_loses_do_not_overflow_the_units),
        cmocka_unit_test(a_bad_weight_is_found_in_any_place_and_named),
        cmocka_unit_test(every_card_and_size_is_checked),
        cmocka_unit_test(strengths_are_right_for_weights_of_any_size),
        cmocka_unit_test(a_holding_that_blocks_the_large_weights_meets_the_tiny_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
