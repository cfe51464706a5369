#include "lib/equity/outs.h"

#include "lib/equity/methods.h"

#include <string.h>

/* The part of the second in which the board as it is may be counted exactly. */
#define TIME_BEFORE_OUTS 0.3

/* Leaves the result alone if some player must hold the card. */
static hr_status solve_after(const hr_spot *spot, hr_card card, hr_job *job,
                             hr_equity_result *result, hr_error *error) {
    const unsigned others = hr_deck_size(spot->rules) - spot->board.count - 1;
    hr_spot next = *spot;
    next.categories = NULL;
    next.outs = NULL;
    next.time_share = (1 - TIME_BEFORE_OUTS) / others;
    next.board.cards[next.board.count++] = card;
    next.out |= hr_card_bit(card);
    memset(next.ranges, 0, sizeof next.ranges);
    hr_status status = HR_OK;
    for (unsigned seat = 0; status == HR_OK && seat < spot->players; seat++) {
        status = hr_copy_range(&spot->ranges[seat], &next.ranges[seat], error);
    }
    status = status != HR_OK ? status : hr_finish_spot(&next, error);
    status = status != HR_OK ? status : hr_solve(&next, job, result, error);
    hr_close_spot(&next);
    return status == HR_ERROR_NO_DEAL ? HR_OK : status;
}

hr_status hr_solve_with_outs(hr_spot *spot, hr_job *job, hr_equity_result *result,
                             hr_error *error) {
    if (!hr_has_outs(spot->board.count)) {
        return hr_fail(error, HR_ERROR_ARGUMENT, "outs needs a board of three or four cards");
    }
    memset(spot->outs, 0, sizeof *spot->outs);
    spot->time_share = job->part = TIME_BEFORE_OUTS;
    hr_status status = hr_solve(spot, job, result, error);
    for (uint64_t rest = hr_stub(spot); status == HR_OK && rest != 0; rest &= rest - 1) {
        job->before += job->part;
        job->part = (1 - job->before) / hr_count_cards(rest);
        hr_equity_result *after = &spot->outs->after[hr_bottom_card(rest)];
        /* A card that the first sample had, if there was one, needs no question of its own. */
        hr_error why;
        if (after->deals == 0 &&
            solve_after(spot, hr_bottom_card(rest), job, after, &why) != HR_OK) {
            status = hr_fail(error, why.status, "%s", why.message);
        }
    }
    return status;
}
