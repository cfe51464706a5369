#include "support.h"

#include "check/cases/classes.h"
#include "check/cases/edge_cases.h"

#include <stdlib.h>

typedef struct {
    hr_rank black, white;
} rank_pair;

static hr_scoring usual_scoring(hr_game game) {
    const hr_rules *rules = &hr_games[game];
    return rules->alone.most != 0
               ? scoring_of(game, HR_SIDE_HIGH, rules->alone.least, 0)
               : scoring_of(game, HR_SIDE_HIGH, rules->with_board.least, HR_MAX_BOARD);
}

static rank_pair ranks_in_row(const edge_cases *cases, size_t row, hr_side side) {
    const hr_scoring scoring = cases->scoring;
    const hr_card *pair = cases->cards + row * pair_width(scoring);
    const hr_card *board = pair + 2 * scoring.hand;
    hr_rank ranks[2];
    for (size_t seat = 0; seat < 2; seat++) {
        ranks[seat] = (side == HR_SIDE_LOW ? hr_eval_low : hr_eval_board)(
            scoring.game, pair + seat * scoring.hand, scoring.hand, board, scoring.board);
    }
    return (rank_pair){ranks[0], ranks[1]};
}

static bool has_pair(const edge_cases *cases, hr_side side, hr_rank black, hr_rank white) {
    for (size_t row = 0; row < cases->rows; row++) {
        const rank_pair ranks = ranks_in_row(cases, row, side);
        if (ranks.black == black && ranks.white == white) {
            return true;
        }
    }
    return false;
}

static bool one_deck_holds(const hr_class *one, const hr_class *other) {
    unsigned copies[HR_FACES] = {0};
    bool holds = true;
    for (size_t i = 0; i < 10; i++) {
        holds &= ++copies[(i < 5 ? one : other)->faces[i % 5]] <= 4;
    }
    return holds;
}

static size_t count_classes(hr_scoring scoring) {
    const edge_cases cases = make_edge_cases(scoring);
    bool seen[HR_MOST_RANKS + 1] = {false};
    size_t classes = 0;
    for (size_t row = 0; row < cases.rows; row++) {
        const hr_rank rank = ranks_in_row(&cases, row, HR_SIDE_HIGH).black;
        classes += !seen[rank];
        seen[rank] = true;
    }
    free(cases.cards);
    return classes;
}

TEST(every_row_of_every_game_comes_from_one_deck) {
    for (unsigned game = 0; game < HR_GAME_COUNT; game++) {
        const edge_cases cases = make_edge_cases(usual_scoring((hr_game)game));
        const size_t width = pair_width(cases.scoring);
        assert_true(cases.rows > (game == HR_GAME_PARTIAL ? 13 : hr_rank_count((hr_game)game)));
        for (size_t row = 0; row < cases.rows; row++) {
            uint64_t dealt = 0;
            for (size_t i = 0; i < width; i++) {
                dealt |= UINT64_C(1) << cases.cards[row * width + i];
            }
            assert_int_equal(__builtin_popcountll(dealt), width);
            assert_int_not_equal(ranks_in_row(&cases, row, HR_SIDE_HIGH).black, 0);
        }
        free(cases.cards);
    }
}

static void assert_all_neighbours_and_ties(hr_game game) {
    enum { BEATS_NEXT = 1, LOSES_TO_PREVIOUS = 2, TIES = 4 };
    const edge_cases cases = make_edge_cases(usual_scoring(game));
    uint8_t seen[HR_MOST_RANKS + 1] = {0};
    for (size_t row = 0; row < cases.rows; row++) {
        const rank_pair ranks = ranks_in_row(&cases, row, HR_SIDE_HIGH);
        const int step = ranks.white - ranks.black;
        seen[ranks.black] |=
            (step == 1) * BEATS_NEXT | (step == -1) * LOSES_TO_PREVIOUS | (step == 0) * TIES;
    }
    const hr_class *classes = hr_orders[hr_games[game].order].classes;
    for (hr_rank rank = 1; rank < hr_rank_count(game); rank++) {
        const bool possible = one_deck_holds(&classes[rank], &classes[rank + 1]);
        assert_int_equal((seen[rank] & BEATS_NEXT) != 0, possible);
        assert_int_equal((seen[rank + 1] & LOSES_TO_PREVIOUS) != 0, possible);
        assert_int_equal((seen[rank] & TIES) != 0, one_deck_holds(&classes[rank], &classes[rank]));
    }
    free(cases.cards);
}

TEST(five_card_games_have_every_neighbour_and_tie_that_a_deck_allows) {
    static const hr_game games[] = {HR_GAME_HIGH,       HR_GAME_CONTEST,
                                    HR_GAME_RAZZ,       HR_GAME_DEUCE_TO_SEVEN,
                                    HR_GAME_SHORT_DECK, HR_GAME_SHORT_DECK_TRIPS};
    for (size_t i = 0; i < HR_COUNT_OF(games); i++) {
        assert_all_neighbours_and_ties(games[i]);
        assert_int_equal(count_classes(usual_scoring(games[i])), hr_rank_count(games[i]));
    }
}

TEST(larger_hands_reach_every_class_that_they_can_have) {
    assert_int_equal(count_classes(scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 6, 0)), 6075);
    assert_int_equal(count_classes(scoring_of(HR_GAME_HIGH, HR_SIDE_HIGH, 7, 0)), 4824);
    assert_int_equal(count_classes(usual_scoring(HR_GAME_HOLDEM)), 4824);
}

TEST(wheels_wrap_arounds_and_last_kickers_are_there) {
    static const char *const pairs[][2] = {
        {"Ah2d3c4s5h", "2c2s3d4c5d"}, {"Ah2h3h4h5h", "7c5d4d3d2d"}, {"QhKdAc2s3h", "2c2d3d4c5h"},
        {"KhAd2c3s4h", "2h2d3d4c5h"}, {"JhQdKcAs2h", "2c2d3d4c5h"}, {"AhAdKcQsJh", "AcAsKdQc2h"}};
    const edge_cases cases = make_edge_cases(usual_scoring(HR_GAME_HIGH));
    for (size_t i = 0; i < HR_COUNT_OF(pairs); i++) {
        const hr_rank one = rank_of(HR_GAME_HIGH, pairs[i][0]);
        const hr_rank other = rank_of(HR_GAME_HIGH, pairs[i][1]);
        assert_true(has_pair(&cases, HR_SIDE_HIGH, one, other));
        assert_true(has_pair(&cases, HR_SIDE_HIGH, other, one));
    }
    free(cases.cards);
}

TEST(hi_lo_games_try_their_lows) {
    const edge_cases cases = make_edge_cases(usual_scoring(HR_GAME_STUD8));
    for (unsigned low = 1; low < HR_WORST_EIGHT_LOW; low++) {
        assert_true(has_pair(&cases, HR_SIDE_LOW, low + 1, low));
    }
    assert_true(has_pair(&cases, HR_SIDE_LOW, HR_WORST_EIGHT_LOW, HR_NO_LOW));
    free(cases.cards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_of_every_game_comes_from_one_deck),
        cmocka_unit_test(five_card_games_have_every_neighbour_and_tie_that_a_deck_allows),
        cmocka_unit_test(larger_hands_reach_every_class_that_they_can_have),
        cmocka_unit_test(wheels_wrap_arounds_and_last_kickers_are_there),
        cmocka_unit_test(hi_lo_games_try_their_lows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
