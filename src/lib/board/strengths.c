/* hr_holding_strengths: one sweep through the tiles of a board. */
#include "lib/board/sweeper.h"

#include "lib/core/cards.h"
#include "lib/core/error.h"
#include "lib/equity/range.h"

#include <math.h>

/* Copies the weights, with 0 for the holdings that have a card which is out. */
static hr_status take_weights(const hr_sweeper *sweeper, const double *weights, uint64_t out,
                              double *taken, hr_error *error) {
    if (!sweeper->are_weights(weights)) {
        size_t i = 0;
        while (hr_is_weight(weights[i])) {
            i++;
        }
        return hr_mark_player(
            error, 1,
            hr_fail(error, HR_ERROR_ARGUMENT,
                    "the weight at index %zu is %g, but must be finite and not negative", i,
                    weights[i]));
    }
    memcpy(taken, weights, HR_MAX_COMBOS * sizeof *taken);
    for (; out != 0; out &= out - 1) {
        const size_t card = hr_bottom_card(out);
        memset(taken + card * (card - 1) / 2, 0, card * sizeof *taken);
        for (size_t higher = card + 1; higher < HR_DECK; higher++) {
            taken[higher * (higher - 1) / 2 + card] = 0;
        }
    }
    return HR_OK;
}

static hr_rank rank_with(const hr_order *order, hr_tally board, size_t board_count,
                         uint64_t cards) {
    const hr_tally own =
        hr_tally_join(hr_tally_card(hr_bottom_card(cards)), hr_tally_card(hr_top_card(cards)));
    return hr_tally_rank(order, hr_tally_join(board, own), board_count + 2);
}

typedef struct {
    double weights[HR_MAX_COMBOS];
    hr_units units[HR_PADDED_COMBOS];
    hr_units halves[HR_PADDED_COMBOS], totals[HR_PADDED_COMBOS];
} strength_sums;

/* A holding may block all the large weights, and meet only those that rounding has spoilt. It is
 * then compared with one holding at a time. */
static hr_status redo_small_totals(const hr_order *order, hr_tally board, size_t board_count,
                                   const strength_sums *sums, hr_units enough, double *strengths,
                                   hr_error *error) {
    hr_range range;
    if (hr_collect_range(sums->weights, 2, &range, error) != HR_OK) {
        return HR_ERROR_RESOURCES;
    }
    hr_rank ranks[HR_MAX_COMBOS];
    for (size_t i = 0; i < range.count; i++) {
        ranks[i] = rank_with(order, board, board_count, range.at[i].cards);
    }
    uint64_t cards = 3;
    for (size_t combo = 0; combo < HR_MAX_COMBOS; combo++, cards = hr_next_subset(cards)) {
        const hr_rank own =
            sums->totals[combo] < enough ? rank_with(order, board, board_count, cards) : 0;
        if (own == 0) {
            continue;
        }
        double wins = 0;
        double ties = 0;
        double total = 0;
        for (size_t i = 0; i < range.count; i++) {
            const double weight = (range.at[i].cards & cards) == 0 ? range.at[i].weight : 0;
            wins += own < ranks[i] ? weight : 0;
            ties += own == ranks[i] ? weight : 0;
            total += weight;
        }
        strengths[combo] = total > 0 ? fmin(wins / total + ties / total / 2, 1) : NAN;
    }
    hr_free_range(&range);
    return HR_OK;
}

static hr_status check_question(hr_game game, const hr_card *board, size_t board_count,
                                uint64_t *out, hr_error *error) {
    if (board_count < HR_MIN_BOARD || board_count > HR_MAX_BOARD) {
        return hr_fail(error, HR_ERROR_COUNT, "strength needs a board of 3 to 5 cards");
    }
    if (board == NULL) {
        return hr_fail_null(error);
    }
    const hr_status status = hr_check_range_game(game, error);
    if (status != HR_OK) {
        return status;
    }
    *out = hr_card_bit(hr_lowest_card(&hr_games[game])) - 1;
    return hr_take_cards(&hr_games[game], board, board_count, "board", out, error);
}

hr_status hr_holding_strengths(hr_game game, const hr_card *board, size_t board_count,
                               const double *weights, double *strengths, hr_error *error) {
    const hr_sweeper *sweeper = hr_sweeper_of(hr_fastest_kernel());
    uint64_t out = 0;
    strength_sums sums;
    if (strengths == NULL) {
        return hr_fail_null(error);
    }
    hr_status status = check_question(game, board, board_count, &out, error);
    if (status == HR_OK && weights != NULL) {
        status = take_weights(sweeper, weights, out, sums.weights, error);
    }
    if (status != HR_OK) {
        return status;
    }
    for (size_t i = weights != NULL ? HR_MAX_COMBOS : 0; i < HR_PADDED_COMBOS; i++) {
        sums.units[i] = 1;
    }
    const size_t coarse = weights != NULL ? sweeper->convert(sums.weights, sums.units) : 0;

    hr_tiles tiles;
    hr_find_tiles(game, board, board_count, NULL, &tiles);
    memset(sums.halves, 0, sizeof sums.halves);
    memset(sums.totals, 0, sizeof sums.totals);
    sweeper->add_tiles(&tiles, sums.units, (hr_unit_values){sums.halves, NULL, sums.totals});
    sweeper->divide(sums.halves, sums.totals, strengths);
    return coarse == 0 ? HR_OK
                       : redo_small_totals(&hr_orders[hr_games[game].order],
                                           hr_tally_cards(board, board_count), board_count, &sums,
                                           coarse * HR_ENOUGH_UNITS, strengths, error);
}
