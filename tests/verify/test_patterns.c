#include "support.h"

#include "check/cases/questions.h"

static int ascending(const void *a, const void *b) {
    const uint64_t one = *(const uint64_t *)a;
    const uint64_t other = *(const uint64_t *)b;
    return (one > other) - (one < other);
}

#define FLUSH_MARK (UINT64_C(1) << 63)

/* The entry that an evaluator with a flush table and a table of faces would look up. */
static uint64_t entry_of(hr_scoring scoring, const hr_card *cards) {
    uint64_t in_suit[HR_SUITS] = {0};
    uint64_t wilds = 0;
    for (size_t i = 0; i < hand_width(scoring); i++) {
        const bool is_wild = hr_is_wild(rules_in(scoring), cards[i]);
        wilds += is_wild;
        in_suit[hr_suit(cards[i])] += (uint64_t)!is_wild << 4 * hr_face(cards[i]);
    }
    uint64_t longest = 0;
    for (size_t suit = 0; suit < HR_SUITS; suit++) {
        longest = hr_count_cards(in_suit[suit]) > hr_count_cards(longest) ? in_suit[suit] : longest;
    }
    const bool is_flush = wilds < 4 && hr_count_cards(longest) + wilds >= 5;
    return wilds << HR_DECK |
           (is_flush ? longest | FLUSH_MARK : in_suit[0] + in_suit[1] + in_suit[2] + in_suit[3]);
}

static void assert_covers(hr_scoring scoring, size_t hands, size_t multisets, size_t flush_sets) {
    question_series series = {.scoring = scoring, .hands = hands};
    assert_true(choose_questions(&series, false, 0));
    const size_t rows = series.counts.total;
    uint64_t *entries = calloc(rows, sizeof *entries);
    for (size_t i = 0; i < rows; i++) {
        hr_card row[HR_MAX_PAIR_CARDS + ROW_SLACK];
        const size_t width = hands * scoring.hand + scoring.board;
        next_questions(&series, row, 1);
        assert_int_equal(hr_count_cards(hr_card_set(row, width) & hr_deck_cards(rules_in(scoring))),
                         width);
        memmove(row + scoring.hand, row + hands * scoring.hand, scoring.board);
        entries[i] = entry_of(scoring, row);
    }
    qsort(entries, rows, sizeof *entries, ascending);
    size_t different[2] = {0, 0};
    for (size_t i = 0; i < rows; i++) {
        different[(entries[i] & FLUSH_MARK) != 0] += i == 0 || entries[i] != entries[i - 1];
    }
    assert_int_equal(different[0], multisets);
    assert_int_equal(different[1], flush_sets);
    assert_int_equal(series.counts.face_multisets, multisets);
    assert_int_equal(series.counts.flush_sets, flush_sets);
    free(entries);
    free_questions(&series);
}

TEST(both_protocols_reach_every_entry) {
    for (size_t hands = 1; hands <= 2; hands++) {
        assert_covers(scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0), hands, 49205, 4719);
        assert_covers(scoring_of(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5), hands, 49205, 4719);
        assert_covers(scoring_of(HR_GAME_RAZZ, HR_SIDE_HIGH, 6, 0), hands, 18395, 3003);
        assert_covers(scoring_of(HR_GAME_SHORT_DECK, HR_SIDE_HIGH, 7, 0), hands, 6030, 246);
    }
    /* Sums over the number of wild cards. */
    assert_covers(scoring_of(HR_GAME_JOKER, HR_SIDE_HIGH, 7, 0), 1, 49205 + 18395 + 6175,
                  4719 + 3718 + 2288);
    assert_covers(scoring_of(HR_GAME_DEUCES_WILD, HR_SIDE_HIGH, 6, 0), 2,
                  12232 + 4356 + 1365 + 364 + 78, 1716 + 1287 + 715 + 286);
}

/* How many entries the pairs would not catch if they were `error` ranks out. */
static size_t count_missed(hr_scoring scoring, int error) {
    const pattern_list list = list_patterns(scoring, 0);
    size_t missed = 0;
    for (size_t i = 0; i < list.count; i++) {
        hr_random random = hr_random_stream(0, i);
        const rivals found = find_rivals(&list, list.sorted[i].cards, true, &random);
        const int rank = list.sorted[i].rank;
        bool shows = rank + error < 1 || rank + error > scoring.order->ranks;
        for (size_t pair = 0; pair < found.count; pair++) {
            hr_card white[HR_MAX_CARDS];
            copy_hand(scoring, found.pairs[pair], 1, white);
            const int lead = rank_on(hr_fastest_kernel(), &scoring, white) - rank;
            shows |= entry_of(scoring, white) != entry_of(scoring, list.sorted[i].cards) &&
                     (lead == 0 || (lead * error > 0 && abs(lead) <= abs(error)));
        }
        missed += !shows;
    }
    free(list.sorted);
    return missed;
}

TEST(rivals_show_small_errors) {
    enum { WITH_THREE_OF_A_FACE = 21463 }; /* one deck cannot tie those without a board */
    const hr_scoring stud = scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0);
    const hr_scoring holdem = scoring_of(HR_GAME_HOLDEM, HR_SIDE_HIGH, 2, 5);
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_true(count_missed(stud, sign) <= WITH_THREE_OF_A_FACE);
        assert_int_equal(count_missed(stud, sign * 256), 0);
        assert_true(count_missed(holdem, sign * 4) < 300);
    }
}

TEST(every_hand_comes_once_and_in_many_orders) {
    enum { HANDS = 376992, PIECE = 1000 };
    question_series series = {.scoring = scoring_of(HR_GAME_SHORT_DECK, HR_SIDE_HIGH, 5, 0),
                              .hands = 1};
    assert_true(choose_questions(&series, true, 0));
    assert_int_equal(series.counts.total, HANDS);
    question_series one_by_one = series;
    uint64_t *sets = calloc(HANDS, sizeof *sets);
    bool orders[1 << 10] = {false};
    for (size_t first = 0; first < HANDS; first += PIECE) {
        const size_t count = HANDS - first < PIECE ? HANDS - first : PIECE;
        hr_card rows[5 * PIECE + ROW_SLACK];
        next_questions(&series, rows, count);
        for (size_t i = 0; i < count; i++) {
            hr_card row[5 + ROW_SLACK];
            next_questions(&one_by_one, row, 1);
            assert_memory_equal(row, rows + 5 * i, 5);
            sets[first + i] = hr_card_set(row, 5) & cards_from(hr_make_card(HR_SIX, 0));
            unsigned order = 0;
            for (size_t one = 0; one < 5; one++) {
                for (size_t other = 0; other < one; other++) {
                    order = 2 * order + (row[one] < row[other]);
                }
            }
            orders[order] = true;
        }
    }
    qsort(sets, HANDS, sizeof *sets, ascending);
    for (size_t i = 0; i < HANDS; i++) {
        assert_true(hr_count_cards(sets[i]) == 5 && (i == 0 || sets[i] != sets[i - 1]));
    }
    size_t order_count = 0;
    for (size_t i = 0; i < HR_COUNT_OF(orders); i++) {
        order_count += orders[i];
    }
    assert_int_equal(order_count, 120);
    free(sets);
    free_questions(&series);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_protocols_reach_every_entry),
        cmocka_unit_test(rivals_show_small_errors),
        cmocka_unit_test(every_hand_comes_once_and_in_many_orders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
