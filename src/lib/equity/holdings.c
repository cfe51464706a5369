/* The calls that take ranges as numbers, and those that answer for each holding. */
#include "lib/equity/call.h"
#include "lib/equity/equity.h"

#include <math.h>
#include <stdlib.h>

enum { COST_OF_AN_ANSWER = 200 }; /* rough nanoseconds to list one holding's */

static hr_status seat_weights(hr_spot *spot, unsigned seat, const double *weights,
                              hr_error *error) {
    for (size_t i = 0; weights != NULL && i < HR_MAX_COMBOS; i++) {
        if (weights[i] != 0 && !(weights[i] >= HR_LEAST_WEIGHT && weights[i] <= 1)) {
            return hr_mark_player(
                error, seat,
                hr_fail(error, HR_ERROR_ARGUMENT,
                        "the weight at index %zu must be 0, or from 0.000000001 to 1", i));
        }
    }
    return hr_collect_range(weights, 2, &spot->ranges[seat], error);
}

static hr_status seat_combos(hr_spot *spot, unsigned seat, const hr_combo *combos, size_t count,
                             hr_error *error) {
    double weights[HR_MAX_COMBOS] = {0};
    if (combos == NULL && count > 0) {
        return hr_fail_null(error);
    }
    for (size_t i = 0; i < count; i++) {
        const hr_card *cards = combos[i].cards;
        const size_t index = hr_combo_index(cards[0], cards[1]);
        if (index == HR_MAX_COMBOS) {
            return hr_mark_player(
                error, seat,
                hr_fail(error, cards[0] == cards[1] ? HR_ERROR_REPEAT : HR_ERROR_CARD,
                        "the combination at index %zu is not two different cards", i));
        }
        weights[index] = combos[i].weight;
    }
    return seat_weights(spot, seat, weights, error);
}

static hr_status open_for_two_cards(hr_call *call, hr_game game, size_t players,
                                    const hr_equity_options *options, hr_error *error) {
    hr_status status = hr_open_call(call, hr_fastest_kernel(), game, options, error);
    call->spot.hand_size = 2;
    status = status != HR_OK ? status : hr_check_range_game(game, error);
    return status != HR_OK ? status : hr_seat_players(&call->spot, players, error);
}

hr_status hr_equity_of_combos(hr_game game, const hr_combo *const *ranges, const size_t *counts,
                              size_t player_count, const hr_equity_options *options,
                              hr_equity_result *result, hr_error *error) {
    if (ranges == NULL || counts == NULL) {
        return hr_fail_null(error);
    }
    hr_call call;
    hr_status status = open_for_two_cards(&call, game, player_count, options, error);
    for (unsigned seat = 0; status == HR_OK && seat < player_count; seat++) {
        status = seat_combos(&call.spot, seat, ranges[seat], counts[seat], error);
    }
    status = status != HR_OK ? status : hr_finish_spot(&call.spot, error);
    return hr_answer_call(&call, status, result, error);
}

/* The spot gets sums for its holdings, which the caller frees. */
static hr_status solve_by_holding(hr_call *call, hr_method *method, hr_error *error) {
    hr_spot *spot = &call->spot;
    spot->holdings = calloc(hr_first_holding(spot, spot->players), sizeof *spot->holdings);
    if (spot->holdings == NULL) {
        return hr_fail_memory(error);
    }
    spot->setup_cost += COST_OF_AN_ANSWER * hr_first_holding(spot, spot->players);
    hr_equity_result whole = {.method = HR_METHOD_EXACT};
    const hr_status status = hr_solve(spot, &call->job, &whole, error);
    if (method != NULL) {
        *method = whole.method;
    }
    return status;
}

static double equity_of(hr_holding_sum sum) {
    return sum.weight > 0 ? fmin(fmax(sum.pots / sum.weight, 0), 1) : NAN;
}

static double weight_of_deals(const hr_spot *spot, unsigned seat) {
    const size_t end = hr_first_holding(spot, seat + 1);
    double total = 0;
    for (size_t i = hr_first_holding(spot, seat); i < end; i++) {
        total += spot->holdings[i].weight;
    }
    return total;
}

hr_status hr_holding_equities(hr_game game, const double *weights, size_t player_count,
                              const hr_equity_options *options, double *equities,
                              double *frequencies, hr_method *method, hr_error *error) {
    if (weights == NULL || equities == NULL) {
        return hr_fail_null(error);
    }
    hr_call call;
    hr_status status = open_for_two_cards(&call, game, player_count, options, error);
    for (unsigned seat = 0; status == HR_OK && seat < player_count; seat++) {
        status = seat_weights(&call.spot, seat, weights + (size_t)seat * HR_MAX_COMBOS, error);
    }
    status = status != HR_OK ? status : hr_finish_spot(&call.spot, error);
    status = status != HR_OK ? status : solve_by_holding(&call, method, error);
    for (unsigned seat = 0; status == HR_OK && seat < player_count; seat++) {
        const double total = weight_of_deals(&call.spot, seat);
        for (size_t i = (size_t)seat * HR_MAX_COMBOS; i < (seat + 1U) * HR_MAX_COMBOS; i++) {
            equities[i] = equity_of(call.spot.holdings[i]);
            if (frequencies != NULL) {
                frequencies[i] = call.spot.holdings[i].weight / total;
            }
        }
    }
    free(call.spot.holdings);
    return hr_close_call(&call, status);
}

static hr_status list_answers(const hr_spot *spot, hr_holding_answers *answers, hr_error *error) {
    answers->at = calloc(hr_first_holding(spot, spot->players), sizeof *answers->at);
    if (answers->at == NULL) {
        return hr_fail_memory(error);
    }
    for (unsigned seat = 0; seat < spot->players; seat++) {
        const hr_range *range = &spot->ranges[seat];
        const hr_holding_sum *sums = spot->holdings + hr_first_holding(spot, seat);
        const double total = weight_of_deals(spot, seat);
        for (size_t i = 0; i < range->count; i++) {
            const hr_holding_sum sum =
                sums[hr_has_two_cards(spot) ? hr_two_card_index(range->at[i].cards) : i];
            if (sum.weight > 0 || answers->method != HR_METHOD_EXACT) {
                answers->at[answers->count++] =
                    (hr_holding_answer){seat, range->at[i], equity_of(sum), sum.weight / total};
            }
        }
    }
    return HR_OK;
}

hr_status hr_answer_by_holding(const hr_kernel *kernel, hr_game game, const char *const *players,
                               size_t player_count, const hr_equity_options *options,
                               hr_holding_answers *answers, hr_error *error) {
    *answers = (hr_holding_answers){0};
    hr_call call;
    hr_status status = hr_open_call(&call, kernel, game, options, error);
    if (status == HR_OK && !hr_has_ranges(call.spot.rules)) {
        status = hr_fail(error, HR_ERROR_ARGUMENT,
                         "equities by holding work only in holdem, short deck and Omaha, not in %s",
                         call.spot.rules->name);
    }
    status = status != HR_OK ? status : hr_read_players(&call.spot, players, player_count, error);
    status = status != HR_OK ? status : hr_list_hands_as_ranges(&call.spot, error);
    status = status != HR_OK ? status : hr_finish_spot(&call.spot, error);
    status = status != HR_OK ? status : solve_by_holding(&call, &answers->method, error);
    status = status != HR_OK ? status : list_answers(&call.spot, answers, error);
    free(call.spot.holdings);
    return hr_close_call(&call, status);
}
