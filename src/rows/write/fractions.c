#include "rows/write/fractions.h"

#include "lib/eval/winners.h"

#include <math.h>

bool open_solver_for(const row_format *format, const addition_list *wanted, const hr_kernel *kernel,
                     hr_solver **solver) {
    const bool has_equity = is_wanted(wanted, ADD_EQUITY);
    *solver = NULL;
    if (!has_equity && !is_wanted(wanted, ADD_STRENGTH)) {
        return true;
    }
    *solver = hr_new_solver(kernel != NULL ? kernel : hr_fastest_kernel(), format->game,
                            has_equity ? format->hands : 1, has_equity ? SIZE_MAX : 0, NULL, NULL);
    return *solver != NULL;
}

/* Appends the cards of so many places, up to the first that is missing. Returns their number. */
static unsigned copy_cards(const batch *rows, size_t place, size_t places, size_t index,
                           hr_card *to) {
    unsigned count = 0;
    while (count < places && column_at(rows, place + count)[index] != HR_NO_CARD) {
        to[count] = column_at(rows, place + count)[index];
        count++;
    }
    return count;
}

static unsigned copy_board(const batch *rows, size_t index, hr_card *to) {
    return copy_cards(rows, board_start(rows->shape), rows->shape.board, index, to);
}

static double find_strength(const hr_solver *solver, const batch *rows, size_t seat, size_t index) {
    hr_card cards[MAX_PLACES];
    if (rows->shape.hand != 2 || copy_cards(rows, 2 * seat, 2, index, cards) != 2) {
        return NAN;
    }
    return hr_solve_strength(solver, cards, copy_board(rows, index, cards + 2));
}

static hr_status find_equities(hr_solver *solver, const batch *rows, size_t index,
                               batch_fractions *out) {
    const row_shape shape = rows->shape;
    hr_card cards[MAX_PLACES] = {0};
    size_t seats[HR_SEATS];
    unsigned players = 0;
    for (size_t seat = 0; seat < shape.hands; seat++) {
        out->equity[seat][index] = NAN;
        seats[players] = seat;
        players += copy_cards(rows, seat * shape.hand, shape.hand, index,
                              cards + (size_t)players * shape.hand) > 0;
    }
    double equities[HR_SEATS] = {1}; /* which stands if all the others have folded */
    hr_status status = HR_OK;
    if (players > 1 || players == shape.hands) {
        const unsigned board = copy_board(rows, index, cards + (size_t)players * shape.hand);
        status = hr_solve_deal(solver, cards, players, shape.hand, board, equities, NULL);
    }
    for (unsigned i = 0; i < players; i++) {
        out->equity[seats[i]][index] = equities[i];
    }
    return status;
}

/* Hands of different sizes make no deal for the solver, and no cards are to come. */
static void share_among_winners(const scored_rows *part, size_t index, batch_fractions *out) {
    const size_t seats = part->rows->shape.hands;
    const hr_rank *ranks[HR_SEATS];
    for (size_t seat = 0; seat < seats; seat++) {
        ranks[seat] = &part->scores->high[seat][index];
    }
    uint64_t winners = 0;
    hr_find_winners(ranks, seats, 1, &winners);
    for (size_t seat = 0; seat < seats; seat++) {
        out->equity[seat][index] =
            *ranks[seat] == 0 ? NAN : (double)(winners >> seat & 1) / __builtin_popcountll(winners);
    }
}

hr_status find_fractions(hr_solver *solver, const addition_list *wanted, const scored_rows *part,
                         batch_fractions *out) {
    const size_t strengths = is_wanted(wanted, ADD_STRENGTH) ? part->rows->shape.hands : 0;
    const bool has_equity = is_wanted(wanted, ADD_EQUITY);
    hr_status status = HR_OK;
    for (size_t index = part->from; status == HR_OK && index < part->to; index++) {
        for (size_t seat = 0; seat < strengths; seat++) {
            out->strength[seat][index] = find_strength(solver, part->rows, seat, index);
        }
        if (has_equity && part->rows->shape.hands > 1 &&
            hr_takes_uneven_hands(&hr_games[part->game])) {
            share_among_winners(part, index, out);
        } else if (has_equity) {
            status = find_equities(solver, part->rows, index, out);
        }
    }
    return status;
}
