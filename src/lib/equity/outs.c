#include "lib/equity/outs.h"

#include "lib/equity/methods.h"
#include "lib/equity/sample/sample.h"

#include <string.h>

/* The share of the one-second budget for the current board; the next cards get the rest. */
#define TIME_BEFORE_OUTS 0.3

/* An extra budget, in rough nanoseconds, for the cards that a sample never drew. */
#define COST_FOR_RARE_CARDS 3e8

/* Leaves the result without deals if it fails. Adds the most that it can have cost to `spent`. */
static hr_status solve_after(const hr_spot *spot, hr_card card, hr_job *job,
                             hr_equity_result *result, double *spent, hr_error *error) {
    const unsigned others = hr_deck_size(spot->rules) - spot->board.count - 1;
    hr_spot next = *spot;
    next.categories = NULL;
    next.outs = NULL;
    next.setup_cost = 0;
    next.time_share = (1 - TIME_BEFORE_OUTS) / others;
    next.board.cards[next.board.count++] = card;
    next.out |= hr_card_bit(card);
    memset(next.ranges, 0, sizeof next.ranges);
    hr_status status = HR_OK;
    for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
        status = hr_copy_range(&spot->ranges[seat], &next.ranges[seat], error);
    }
    status = status != HR_OK ? status : hr_finish_spot(&next, error);
    *spent += (double)next.setup_cost;
    if (status == HR_OK) {
        *spent += (double)next.setup_cost + next.time_share * HR_COST_OF_A_SECOND;
        status = hr_solve(&next, job, result, error);
    }
    hr_close_spot(&next);
    if (status != HR_OK) {
        *result = (hr_equity_result){0};
    }
    return status;
}

hr_status hr_solve_with_outs(hr_spot *spot, hr_job *job, hr_equity_result *result,
                             hr_error *error) {
    if (!hr_has_outs(spot->board.count)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "outs need a board of three or four cards");
    }
    memset(spot->outs, 0, sizeof *spot->outs);
    spot->time_share = job->part = TIME_BEFORE_OUTS;
    hr_status status = hr_solve(spot, job, result, error);
    /* Such a sample has answered for every card that it drew. The others cannot come or are rare,
     * and are left out once that extra budget is spent. */
    const bool only_rare_remain =
        status == HR_OK && result->method == HR_METHOD_SAMPLED && hr_has_a_budget(job->options);
    double spent = 0;
    for (uint64_t rest = hr_stub(spot); status == HR_OK && rest != 0; rest &= rest - 1) {
        job->before += job->part;
        job->part = (1 - job->before) / hr_count_cards(rest);
        hr_equity_result *after = &spot->outs->after[hr_bottom_card(rest)];
        if (after->deals > 0 || (only_rare_remain && spent > COST_FOR_RARE_CARDS)) {
            continue;
        }
        hr_error why;
        const hr_status found = solve_after(spot, hr_bottom_card(rest), job, after, &spent, &why);
        if (found != HR_OK && found != HR_ERROR_NO_DEAL &&
            !(found == HR_ERROR_TOO_LARGE && only_rare_remain)) {
            status = hr_fail(error, why.status, "%s", why.message);
        }
    }
    return status;
}
