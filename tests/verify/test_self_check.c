/* The self-check must be able to fail: here it meets kernels with planted faults. */
#include "support.h"

#include "check/self/text_check.h"
#include "lib/eval/winners.h"

static check_result result;

/* Unlike set_of, it takes numbers that are no cards. */
static uint64_t bits_of(const hr_card *cards, size_t count) {
    uint64_t set = 0;
    for (size_t i = 0; i < count; i++) {
        set |= UINT64_C(1) << cards[i] % 64;
    }
    return set;
}

static uint64_t cursed_hand;

static size_t rows_with_one_wrong(const hr_scoring *scoring, const hr_card *cards, size_t hands,
                                  hr_rank *ranks) {
    const size_t invalid = hr_scalar_ranker.rows(scoring, cards, hands, ranks);
    for (size_t i = 0; i < hands; i++) {
        ranks[i] += bits_of(cards + 5 * i, 5) == cursed_hand;
    }
    return invalid;
}

static size_t columns_that_count_nothing(const hr_scoring *scoring, const hr_columns *columns,
                                         size_t hands, hr_rank *ranks) {
    hr_scalar_ranker.columns(scoring, columns, hands, ranks);
    return 0;
}

static size_t holdings_without_the_last(const hr_scoring *scoring, const hr_card *cards,
                                        size_t hands, const hr_card *board, hr_rank *ranks) {
    return hr_scalar_ranker.holdings(scoring, cards, hands - 1, board, ranks);
}

static void check_ranker(const hr_ranker *ranker, hr_scoring scoring, uint64_t deals,
                         unsigned threads) {
    const hr_kernel kernel = {"planted", ranker, NULL};
    const check_options options = {{hr_fastest_kernel(), &kernel}, 2, threads, 0, NULL};
    assert_int_equal(deals > 0 ? check_dealt_hands(&scoring, deals, &options, &result)
                               : check_every_hand(&scoring, &options, &result),
                     0);
}

TEST(one_wrong_hand_is_found_once_whatever_its_suits) {
    static const char *const hands[] = {"6c6d6h6s7c", "6s7s8s9sJs", "AsAhAdAcKs", "7s7hTdTcQh"};
    hr_ranker ranker = hr_scalar_ranker;
    ranker.rows = rows_with_one_wrong;
    for (size_t i = 0; i < HR_COUNT_OF(hands); i++) {
        cursed_hand = bits_of(cards_of(hands[i]).at, 5);
        check_ranker(&ranker, scoring_of(HR_GAME_SHORT_DECK, HR_SIDE_HIGH, 5, 0), 0, i + 1);
        assert_int_equal(result.hands, 376992);
        assert_int_equal(result.mismatches, 1);
        assert_string_equal(result.first.kernel, "planted");
        assert_int_equal(bits_of(result.first.cards, 5), cursed_hand);
        assert_int_equal(result.first.expected, rank_of(HR_GAME_SHORT_DECK, hands[i]));
    }
}

TEST(a_wrong_count_of_invalid_hands_is_found) {
    hr_ranker ranker = hr_scalar_ranker;
    ranker.columns = columns_that_count_nothing;
    check_ranker(&ranker, scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 5, 0), 1001, 2);
    assert_int_equal(result.hands, 1001);
    assert_true(result.mismatches > 0 && result.first.miscounted);
}

TEST(an_unwritten_rank_is_found_and_threads_do_not_change_the_example) {
    hr_ranker ranker = hr_scalar_ranker;
    ranker.holdings = holdings_without_the_last;
    check_ranker(&ranker, scoring_of(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5), 2000, 1);
    const wrong_rank alone = result.first;
    check_ranker(&ranker, scoring_of(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5), 2000, 5);
    assert_int_equal(result.mismatches, 8); /* two calls on each of four boards */
    assert_string_equal(result.first.call, "holdings");
    assert_memory_equal(result.first.cards, alone.cards, 7);
}

static size_t winners_without_ties(const hr_rank *const *ranks, size_t seats, size_t first,
                                   size_t rows, uint64_t *winners) {
    hr_find_winners(ranks, seats, rows, winners);
    for (size_t i = first; i < rows; i++) {
        winners[i] &= -winners[i];
    }
    return rows;
}

static size_t every_deal_passes(const hr_deck_check *deals, size_t first, size_t rows,
                                uint8_t *is_bad) {
    (void)deals;
    memset(is_bad + first, 0, rows - first);
    return rows;
}

TEST(a_lost_tie_and_a_card_in_two_hands_are_found) {
    hr_ranker ranker = hr_scalar_ranker;
    const hr_kernel kernel = {"planted", &ranker, NULL};
    const check_options options = {{hr_fastest_kernel(), &kernel}, 2, 2, 0, NULL};
    const hr_scoring scoring = scoring_of(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5);
    assert_int_equal(check_whole_deals(&scoring, 2000, &options, &result), 0);
    assert_true(result.hands > 0 && result.mismatches == 0);

    ranker.winners = winners_without_ties;
    assert_int_equal(check_whole_deals(&scoring, 2000, &options, &result), 0);
    assert_true(result.mismatches > 0 && result.first.misjudged);

    ranker = hr_scalar_ranker;
    ranker.find_bad_deals = every_deal_passes;
    assert_int_equal(check_whole_deals(&scoring, 2000, &options, &result), 0);
    assert_true(result.mismatches > 0 && result.first.got != 0 && result.first.expected == 0);
    assert_string_equal(result.first.kernel, "planted");
}

static size_t decode_with_a_wrong_face(const hr_line_pattern *pattern, const char *text,
                                       size_t length, size_t most, const hr_columns *columns) {
    const size_t decoded = hr_scalar_decoder.decode_lines(pattern, text, length, most, columns);
    for (size_t i = 0; i < decoded; i++) {
        columns->at[0][i] ^= HR_SUITS;
    }
    return decoded;
}

TEST(a_fault_in_reading_text_is_found) {
    hr_decoder decoder = hr_scalar_decoder;
    const hr_kernel kernel = {"planted", &hr_scalar_ranker, &decoder};
    const check_options options = {{&kernel}, 1, 2, 0, NULL};
    const hr_scoring scorings[] = {scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 5, 0),
                                   scoring_of(HR_GAME_OMAHA8, HR_SIDE_HIGH, 4, 3)};
    for (size_t i = 0; i < HR_COUNT_OF(scorings); i++) {
        text_result text;
        decoder = hr_scalar_decoder;
        assert_int_equal(check_text_path(scorings[i], 500, &options, &text), 0);
        assert_int_equal(text.lines, 500);
        assert_int_equal(text.mismatches, 0);
        decoder.decode_lines = decode_with_a_wrong_face;
        assert_int_equal(check_text_path(scorings[i], 500, &options, &text), 0);
        assert_true(text.mismatches > 0);
        assert_string_equal(text.kernel, "planted");
        assert_true(strlen(text.line) > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_hand_is_found_once_whatever_its_suits),
        cmocka_unit_test(a_wrong_count_of_invalid_hands_is_found),
        cmocka_unit_test(an_unwritten_rank_is_found_and_threads_do_not_change_the_example),
        cmocka_unit_test(a_lost_tie_and_a_card_in_two_hands_are_found),
        cmocka_unit_test(a_fault_in_reading_text_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
