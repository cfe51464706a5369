/* The calls that take ranges as numbers, and those that answer for each holding. */
#include "lib/equity/call.h"
#include "lib/equity/equity.h"
#include "lib/equity/exact/exact.h"

#include <math.h>
#include <stdlib.h>

static hr_status seat_weights(hr_spot *spot, unsigned seat, const double *weights,
                              hr_error *error) {
    for (size_t i = 0; weights != NULL && i < HR_MAX_COMBOS; i++) {
        if (weights[i] != 0 && !(weights[i] >= HR_LEAST_WEIGHT && weights[i] <= 1)) {
            return hr_mark_player(
                error, seat,
                hr_fail(error, HR_ERROR_ARGUMENT,
                        "the weight at index %zu is neither 0 nor from 0.000000001 to 1", i));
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

static void divide_sums(const hr_holding_sums *sums, double *equities, double *frequencies) {
    double total = 0;
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        total += sums->weights[i];
    }
    for (size_t i = 0; i < HR_MAX_COMBOS; i++) {
        equities[i] =
            sums->weights[i] > 0 ? fmin(fmax(sums->pots[i] / sums->weights[i], 0), 1) : NAN;
        if (frequencies != NULL) {
            frequencies[i] = sums->weights[i] / total;
        }
    }
}

/* Solves the call's spot if all is well so far, and closes the call. */
static hr_status answer_by_holding(hr_call *call, hr_status status, double *equities,
                                   double *frequencies, hr_method *method, hr_error *error) {
    hr_spot *spot = &call->spot;
    if (status != HR_OK) {
        return hr_close_call(call, status);
    }
    spot->holdings = calloc(spot->players, sizeof *spot->holdings);
    hr_equity_result whole = {.method = HR_METHOD_EXACT};
    if (spot->holdings == NULL) {
        return hr_close_call(call, hr_fail_memory(error));
    }
    status = hr_solve(spot, &call->job, &whole, error);
    for (size_t seat = 0; status == HR_OK && seat < spot->players; seat++) {
        divide_sums(&spot->holdings[seat], equities + seat * HR_MAX_COMBOS,
                    frequencies != NULL ? frequencies + seat * HR_MAX_COMBOS : NULL);
    }
    if (method != NULL) {
        *method = whole.method;
    }
    free(spot->holdings);
    return hr_close_call(call, status);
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
    return answer_by_holding(&call, status, equities, frequencies, method, error);
}

hr_status hr_holding_equities_with(const hr_kernel *kernel, hr_game game,
                                   const char *const *players, size_t player_count,
                                   const hr_equity_options *options, double *equities,
                                   double *frequencies, hr_method *method, hr_error *error) {
    hr_call call;
    hr_status status = hr_open_call(&call, kernel, game, options, error);
    status = status != HR_OK ? status : hr_check_range_game(game, error);
    status = status != HR_OK ? status : hr_read_players(&call.spot, players, player_count, error);
    return answer_by_holding(&call, status, equities, frequencies, method, error);
}

hr_status hr_holding_strengths(hr_game game, const hr_card *board, size_t board_count,
                               const double *weights, double *strengths, hr_error *error) {
    if (strengths == NULL) {
        return hr_fail_null(error);
    }
    if (board_count < HR_MIN_BOARD) {
        return hr_fail(error, HR_ERROR_COUNT, "strength needs a board of 3 to 5 cards");
    }
    const hr_equity_options options = {
        .size = sizeof options, .board = board, .board_count = board_count};
    hr_holding_sums *sums = calloc(2, sizeof *sums);
    if (sums == NULL) {
        return hr_fail_memory(error);
    }
    hr_call call;
    hr_status status = open_for_two_cards(&call, game, 2, &options, error);
    for (unsigned seat = 0; status == HR_OK && seat < 2; seat++) {
        status = seat_weights(&call.spot, seat, seat == 0 ? NULL : weights, error);
    }
    call.spot.holdings = sums;
    status = status != HR_OK ? status : hr_finish_spot(&call.spot, error);
    call.spot.board_size = call.spot.board.count; /* no more cards come */
    hr_equity_result whole;
    status = status != HR_OK ? status : hr_sweep_boards(&call.spot, &call.job, &whole, error);
    if (status == HR_OK) {
        divide_sums(sums, strengths, NULL);
    }
    free(sums);
    return hr_close_call(&call, status);
}
